"""Importing results with the real command: time by number of rows, and the cost of refusing a huge file.

Run as `python -m benchmarks.imports [--rows N]`. It exits 1 if a target is missed. Times are those of the
whole command, on a running Postgres that syncs its writes; CPU and peak memory are the command's own,
or its reader's. Then twelve costly files are previewed at once, while another club's page is timed.
It needs LibreOffice, to write the ODS and XLS files.
"""

import argparse
import io
import os
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from itertools import count, islice, product, repeat
from pathlib import Path
from typing import NamedTuple

import httpx
import openpyxl

from tests.support import costly_files
from tests.support.costly_files import cell, ods_of, row
from tests.support.servers import Server, throwaway_postgres

IMPORT_SECONDS, REFUSAL_SECONDS, REFUSAL_MEGABYTES = 10, 5, 500
NEIGHBOUR_SECONDS = 1
MOST_GROWTH = 1.25  # of the time a row, from a fifth of the rows to all of them
MEGABYTE = 1024 * 1024
HEADER = ["Date", "Partie", "Table", "Joueur", "Manche 1", "Manche 2", "Manche 3", "Manche 4", "Cœurs"]
SYLLABLES = ["".join(letters) for letters in product("bcdflmnprstv", ["a", "é", "i", "ou"])]
SHEET = "xl/worksheets/sheet1.xml"


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    status: int
    output: str


def season(rows: int, players: int = 500) -> Iterator[list[object]]:
    """Made-up meetings of 3 games at 25 tables of four, by round."""
    chance = random.Random(1)
    words = ["".join(chance.choices(SYLLABLES, k=3)).title() for _ in range(2 * players)]
    names = [f"{first} {last}" for first, last in zip(words[::2], words[1::2], strict=True)]
    games = ((date(2015, 1, 1) + timedelta(7 * week), game) for week in count() for game in (1, 2, 3))
    seats = (
        (*game, seat // 4 + 1, name) for game in games for seat, name in enumerate(chance.sample(names, 100))
    )
    yield list(HEADER)
    for seat in islice(seats, rows - rows % 4):
        hearts = chance.choices([0, 0, 2, 3, 4], k=4)
        yield [*seat, *hearts, sum(hearts)]


def as_csv(rows: int) -> bytes:
    return "".join(";".join(map(str, line)) + "\r\n" for line in season(rows)).encode()


def as_xlsx(rows: int) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for line in season(rows):
        sheet.append(line)
    book.save(output := io.BytesIO())
    return output.getvalue()


def by_libreoffice(kind: str, rows: int) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        (source := Path(folder, "season.xlsx")).write_bytes(as_xlsx(rows))
        profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, str(source)]
        subprocess.run(command, check=True, capture_output=True)
        return source.with_suffix(f".{kind}").read_bytes()


def a_row_a_table(rows: int) -> bytes:
    _header, *lines = season(rows)
    table: list[list[object]] = [
        [*HEADER[:3], *(f"{word} {n}" for n in range(1, 5) for word in ("Joueur", "Score"))]
    ]
    for at in range(0, len(lines), 4):
        table.append([*lines[at][:3], *(cell for line in lines[at : at + 4] for cell in (line[3], line[-1]))])
    return "".join(";".join(map(str, line)) + "\n" for line in table).encode()


def round_meaning_the_game(rows: int) -> bytes:
    return (
        "".join(";".join(map(str, [*line[:4], line[-1]])) + "\n" for line in season(rows))
        .replace("Partie", "Round", 1)
        .encode()
    )


def with_few_equal_cells(rows: int) -> bytes:
    """As a large club's form gives it: 2,000 players, names in two columns, and a time beside each date."""
    _header, *lines = season(rows, players=2000)
    table: list[list[object]] = [[*HEADER[:3], "Prénom", "Nom", *HEADER[4:]]]
    for index, (day, game, number, name, *hearts) in enumerate(lines):
        moment = f"{day:%d/%m/%Y} 20:{index // 60 % 60:02}:{index % 60:02}"
        table.append([moment, game, number, *str(name).split(), *hearts])
    return "".join(";".join(map(str, line)) + "\r\n" for line in table).encode("cp1252")


def long_ods() -> bytes:
    return ods_of(*(row(cell(str(number), 3)) for number in range(250_000)))


def ods_bomb(megabytes: int) -> bytes:
    return ods_of("<c/>" * (megabytes * MEGABYTE // 4))


def stuffed(chunks: Iterable[bytes]) -> bytes:
    """A sound workbook, with these bytes after its last row."""
    source, output = zipfile.ZipFile(io.BytesIO(as_xlsx(4))), io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as target:
        for name in set(source.namelist()) - {SHEET}:
            target.writestr(name, source.read(name))
        before, end, after = source.read(SHEET).partition(b"</sheetData>")
        with target.open(SHEET, "w") as part:
            part.write(before)
            part.writelines(chunks)
            part.write(end + after)
    return output.getvalue()


def bomb(megabytes: int) -> bytes:
    return stuffed(repeat(b"<c/>" * (MEGABYTE // 4), megabytes))


def lying_bomb() -> bytes:
    data = bomb(1000)
    entry = data.rindex(b"PK\x01\x02")
    return data[: entry + 24] + (1000).to_bytes(4, "little") + data[entry + 28 :]


def long_workbook() -> bytes:
    cells = b"".join(b'<c r="%c%%(row)d"><v>4</v></c>' % letter for letter in b"ABCDEFGHI")
    return stuffed((b'<row r="%(row)d">' + cells + b"</row>") % {b"row": n} for n in range(6, 250_002))


def full_xlsx_tabs() -> bytes:
    """Its numbers vary, so that it doesn't pack like a zip bomb."""
    digits = random.Random(1).choices(range(10), k=300_000)
    cells = [b"<c><v>%d</v></c>" % digit for digit in digits]
    return costly_files.tabs_of(
        b"".join(b"<row>%s</row>" % b"".join(cells[n::1000]) for n in range(1000)), 42
    )


TOO_LARGE: dict[str, Callable[[], bytes]] = {
    "CSV past 20 MB": partial(as_csv, 520_000),
    "CSV of 250,000 rows": partial(as_csv, 250_000),
    "XLSX of 250,000 rows": long_workbook,
    "zip bomb of 1,000 MB": partial(bomb, 1000),
    "zip bomb of 190 MB": partial(bomb, 190),
    "zip bomb that declares 1 kB": lying_bomb,
    "ODS zip bomb of 190 MB": partial(ods_bomb, 190),
    "ODS of 250,000 rows": long_ods,
    "ODS of one cell, repeated": partial(ods_of, row(cell("4", 16_384), times=199_000)),
    "ODS of a long name, repeated": costly_files.repeated_long_name,
    "50,000 rows of one long name": costly_files.shared_long_name,
    "The same, under the limit": partial(costly_files.shared_long_name, name="Léa " * 95),
    "39 tabs of empty rows": costly_files.empty_rows,
    "39 tabs with a low cell": costly_files.empty_rows_above_a_cell,
    "42 ODS tabs of 1,000 by 300": costly_files.full_tabs,
    "42 XLSX tabs of the same": full_xlsx_tabs,
    "A far cell in 1,500 rows": costly_files.far_cell,
    "CSV of 999 players by 9,000": costly_files.players_across,
    "The same, by 1,900": partial(costly_files.players_across, 1900),
}
# Measured at full size only. LibreOffice writes the first two.
OTHERS: dict[str, Callable[[int], bytes]] = {
    "ODS": partial(by_libreoffice, "ods"),
    "XLS": partial(by_libreoffice, "xls"),
    "A row a table": a_row_a_table,
    "Round as game": round_meaning_the_game,
    "Few equal cells": with_few_equal_cells,
}


def save(path: Path, make: Callable[[], bytes]) -> None:
    path.write_bytes(make())


def run_import(server: Server, make: Callable[[], bytes] | None, club: str) -> Run:
    """With no `make`, the last file again."""
    path = server.folder / "file"
    if make:
        # Made elsewhere, since a child starts with its parent's peak memory.
        with ProcessPoolExecutor(1) as maker:
            maker.submit(save, path, make).result()
    command = [*server.program, "import_results", str(path), "--club", club, "--league", "L", "--create"]
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen([*command, "--language=en"], env=server.env, stdout=output, stderr=output)
        _pid, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        peak = usage.ru_maxrss / (MEGABYTE if sys.platform == "darwin" else 1024)
        return Run(
            seconds, usage.ru_utime + usage.ru_stime, peak, os.waitstatus_to_exitcode(status), output.read()
        )


def show(label: str, run: Run, is_met: bool, remark: str = "") -> bool:
    cost = f"{run.seconds:6.2f} s ({run.cpu_seconds:5.2f} of CPU) {run.megabytes:4.0f} MB"
    print(f"{label:28} {cost}  {'' if is_met else 'MISSED '}{remark}", flush=True)
    return is_met


def is_imported_in_time(run: Run, rows: int) -> bool:
    return f"Sheets added: {rows // 4}\n" in run.output and run.seconds < IMPORT_SECONDS


def measure_imports(server: Server, rows: int, start_up: float) -> Iterator[bool]:
    for kind, make in (("CSV", as_csv), ("XLSX", as_xlsx)):
        pace = []
        for size in (rows // 5, rows // 2, rows):
            run = run_import(server, partial(make, size), f"{kind} {size}")
            pace.append((run.seconds - start_up) / size)
            is_met = is_imported_in_time(run, size)
            remark = f"{pace[-1] * 1e6:.0f} µs a row, {pace[-1] / pace[0]:.2f} times the first"
            yield show(f"{kind}, {size:,} rows", run, is_met and 0 < pace[-1] < MOST_GROWTH * pace[0], remark)
        run = run_import(server, None, f"{kind} {rows}")
        yield show(f"{kind}, the same file again", run, f"Sheets unchanged: {rows // 4}\n" in run.output)
    for kind, other in OTHERS.items():
        run = run_import(server, partial(other, rows), kind)
        yield show(f"{kind}, {rows:,} rows", run, is_imported_in_time(run, rows))
    export = ["--club", f"CSV {rows}", "--league", "L", "--format", "xlsx"]
    server.run("export_results", *export, "--output", str(server.folder / "file"))
    run = run_import(server, None, "Export")
    yield show(f"Our export, {rows:,} rows", run, is_imported_in_time(run, rows))


def measure_refusals(server: Server) -> Iterator[bool]:
    for label, make in TOO_LARGE.items():
        run = run_import(server, make, "Refused")
        is_met = run.status == 1 and run.seconds < REFUSAL_SECONDS and run.megabytes < REFUSAL_MEGABYTES
        cause = next((line for line in run.output.splitlines() if line.startswith("Error: ")), "")
        yield show(label, run, is_met and bool(cause), cause.split(".")[0][:70])


def signed_in(server: Server, name: str) -> httpx.Client:
    password = "a long password for a benchmark"
    server.run(
        "createsuperuser", "--noinput", "--username", name, env={"DJANGO_SUPERUSER_PASSWORD": password}
    )
    client = httpx.Client(base_url=server.url, timeout=120, follow_redirects=True, trust_env=False)
    token = client.get("/admin/login/").cookies["csrftoken"]
    client.post("/admin/login/", data={"username": name, "password": password, "csrfmiddlewaretoken": token})
    client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
    return client


def measure_neighbour(server: Server) -> bool:
    server.start()
    (own,), (other,) = server.sql("SELECT id FROM games_league ORDER BY created_at LIMIT 2")
    file = {"file": ("season.ods", costly_files.repeated_long_name())}
    with (
        closing(signed_in(server, "sender")) as sender,
        closing(signed_in(server, "neighbour")) as neighbour,
        ThreadPoolExecutor(12) as threads,
    ):

        def page_seconds() -> float:
            return neighbour.get(f"/admin/leagues/{other}/").raise_for_status().elapsed.total_seconds()

        idle = min(page_seconds() for _attempt in range(5))
        address = sender.post(f"/admin/leagues/{own}/files/", files=file, follow_redirects=False).headers[
            "Location"
        ]
        previews = [threads.submit(sender.get, address) for _preview in range(12)]
        pages = [page_seconds()]
        while not all(preview.done() for preview in previews):
            pages.append(page_seconds())
    answers = [preview.result() for preview in previews]
    slowest = max(answer.elapsed.total_seconds() for answer in answers)
    is_met = all("too much memory" in answer.text for answer in answers) and slowest < REFUSAL_SECONDS
    is_met = is_met and max(pages) < NEIGHBOUR_SECONDS
    print(
        f"Twelve previews refused in {slowest:.2f} s. Another club's page: {max(pages):.3f} s at worst, "
        f"{idle:.3f} s when idle.{'' if is_met else ' MISSED'}"
    )
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=50_000)
    rows = parser.parse_args().rows
    with throwaway_postgres(durable=True) as postgres, closing(Server(postgres.new_database())) as server:
        smallest = min(run_import(server, partial(as_csv, 4), f"Small {attempt}") for attempt in range(3))
        met = [show("One sheet (the start-up)", smallest, smallest.status == 0)]
        met += [*measure_imports(server, rows, smallest.seconds), *measure_refusals(server)]
        met.append(measure_neighbour(server))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
