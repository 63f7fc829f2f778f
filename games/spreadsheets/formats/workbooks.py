"""XLSX, XLS and ODS, read by a child process that can run out of memory or time without harm."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import orjson
import psutil

from games.spreadsheets.formats.budget import stop_if_abandoned
from games.spreadsheets.formats.faults import unreadable
from games.spreadsheets.formats.limits import MAX_MEMORY
from games.spreadsheets.formats.tabs import DateCell, Row, Tab
from games.spreadsheets.formats.text import clean
from games.spreadsheets.formats.workbook_xml import DATE_MARK

_COMMAND = [sys.executable, "-P", "-m", "games.spreadsheets.formats.workbook_process"]
_WATCH_SECONDS = 0.01


class Unpacked(bytes):
    """What the process made of a workbook. It stands for the file, which then needn't be read again."""

    __slots__ = ()


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0"))


def unpack(workbook: bytes) -> Unpacked:
    with TemporaryFile() as source, TemporaryFile() as output, TemporaryDirectory() as folder:
        source.write(workbook)
        source.seek(0)
        paths = os.pathsep.join(map(os.path.abspath, sys.path))
        environment = os.environ | {"PYTHONPATH": paths, "RUST_BACKTRACE": "0"}
        with subprocess.Popen(
            _COMMAND, stdin=source, stdout=output, stderr=subprocess.DEVNULL, env=environment, cwd=folder
        ) as process:
            try:
                fault = _watch(process)
            finally:
                process.kill()
        output.seek(0)
        return Unpacked(orjson.dumps({"fault": fault}) if fault else output.read())


def _watch(process: subprocess.Popen[bytes]) -> str | None:
    """Wait for the process to end, and name the limit that ended it, if one did."""
    while process.poll() is None:
        stop_if_abandoned()
        with suppress(subprocess.TimeoutExpired, psutil.NoSuchProcess):
            if psutil.Process(process.pid).memory_info().rss > MAX_MEMORY:
                return "memory"
            process.wait(_WATCH_SECONDS)
    if process.returncode == -signal.SIGXCPU:
        return "time"
    if process.returncode in (-signal.SIGABRT, -signal.SIGKILL, -signal.SIGSEGV):
        return "memory"
    if process.returncode:  # not the file's fault
        raise subprocess.CalledProcessError(process.returncode, _COMMAND)
    return None


def tabs_of(unpacked: Unpacked) -> list[Tab]:
    answer = orjson.loads(memoryview(unpacked))
    if "fault" in answer:
        raise unreadable(answer["fault"])
    return [_tab(**tab) for tab in answer["tabs"]]


def _tab(name: str, rows: list[Any], **flags: Any) -> Tab:
    cell_of = cache(_cell)  # equal cells then share their memory too
    filled = []
    for number, columns, texts in rows:
        if cells := {at: cell for at, cell in zip(columns, map(cell_of, texts), strict=True) if cell}:
            filled.append(Row(number, cells))
    return Tab(clean(name), filled, **flags)


def _cell(text: str) -> str:
    return DateCell(text.removeprefix(DATE_MARK)) if text.startswith(DATE_MARK) else clean(text)
