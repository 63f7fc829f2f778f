"""The process that reads one workbook from its standard input, and writes its cells or its fault as JSON.

python-calamine lays out every cell of a tab's rectangle, so a tiny file can ask for gigabytes, and the
library then ends its process. This one loads no Django, and so starts quickly.
"""

import gc
import io
import json
import re
import resource
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

from games.spreadsheets.formats import limits
from games.spreadsheets.formats.workbook_xml import TabDetails, details_of

# Real workbooks shrink less than 50 times, and deflate can reach 1,000.
_MAX_RATIO = 200
_MAX_AREA = 10 * limits.MAX_CELLS  # the cells of every tab's rectangle, with the empty ones
_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16-le")
# Two records that the library doesn't tell of: DATEMODE before PRECISION, and a FORMAT such as 0000.
_XLS_FROM_1904 = bytes.fromhex("2200 0200 0100 0e00 0200")
_XLS_PADDED_FORMAT = re.compile(rb"\x1e\x04.\0..[\x02-\x28]\0(?:\x0000|\x010\x000\0)", re.DOTALL)

Cell = str | list[str]  # a date is a list of its ISO text
Values = tuple[int, dict[int, object]]  # a row's number, and its filled cells by column


class Fault(Exception):
    """Its argument names a message of `faults.py`."""


class Reader:
    def __init__(self) -> None:
        self.rows = self.cells = self.characters = self.height = self.area = 0
        self.slow_book: Any = None

    def tabs(self, data: bytes) -> list[dict[str, Any]]:
        if _ENCRYPTED_XLSX in data:
            raise Fault("password")
        package = _checked_package(data) if data.startswith(b"PK") else None
        # Told the format by a file's name, the library says what is wrong. Given bytes, it doesn't.
        path = Path("book.xls" if not package else "book.ods" if _is_ods(package) else "book")
        path.write_bytes(data)
        book = load_workbook(path)
        details = details_of(package) if package else {}
        tabs = []
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                more = details.get(about.name, TabDetails())
                values = (
                    self._sparse_values(data, about.name)
                    if more.is_sparse
                    else self._values(book.get_sheet_by_name(about.name, load_merged_cells=False))
                )
                tab = {
                    "name": about.name,
                    "rows": self._rows(values, more),
                    "is_hidden": about.visible != SheetVisibleEnum.Visible,
                    "counts_from_1904": more.counts_from_1904 or (not package and _XLS_FROM_1904 in data),
                    "may_lack_zeros": not package and bool(_XLS_PADDED_FORMAT.search(data)),
                    "uncalculated": more.uncalculated,
                }
                tabs.append(tab)
        return tabs

    def _values(self, sheet: CalamineSheet) -> Iterator[Values]:
        (_top, left), (bottom, _right) = sheet.start or (0, 0), sheet.end or (0, 0)
        self.height += bottom
        self.area += bottom * sheet.width
        self._check_counts()
        # The library starts at the first row of all, but at the first filled column.
        every_row: Iterable[list[Any]] = sheet.iter_rows(preserve_errors=True)
        for number, values in enumerate(every_row, 1):
            if values.count("") < len(values):
                yield number, {column: value for column, value in enumerate(values, left) if value != ""}

    def _sparse_values(self, data: bytes, name: str) -> Iterator[Values]:
        """openpyxl is slow, but makes each row no longer than its own last cell."""
        if not self.slow_book:
            import openpyxl

            self.slow_book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        (sheet := self.slow_book[name]).reset_dimensions()
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            self.height += 1
            self.area += len(values)
            self._check_counts()
            if values and (
                filled := {at: value for at, value in enumerate(values) if value not in (None, "")}
            ):
                yield number, filled

    def _rows(self, filled: Iterable[Values], details: TabDetails) -> list[tuple[int, list[int], list[Cell]]]:
        """Each filled row's number, with the columns and the texts of its filled cells."""
        rows = []
        for number, values in filled:
            shown = (
                {at: details.shown.get((number, at), value) for at, value in values.items()}
                if details.shown
                else values
            )
            texts = list(map(_text, shown.values()))
            rows.append((number, list(values), texts))
            self.rows += 1
            self.cells += len(texts)
            self.characters += sum(map(len, texts))
            self._check_counts()
        last = rows[-1][0] if rows else 0
        self.cells += len(details.uncalculated)
        self.rows += len({row for row, _column in details.uncalculated if row > last})
        self._check_counts()
        return rows

    def _check_counts(self) -> None:
        if self.rows > limits.MAX_ROWS + 1 or self.height > limits.MAX_ROWS_WITH_EMPTY:
            raise Fault("rows")
        if self.cells > limits.MAX_CELLS:
            raise Fault("cells")
        if self.characters > limits.MAX_CHARACTERS:
            raise Fault("text")
        if self.area > _MAX_AREA:
            raise Fault("memory")


def _checked_package(data: bytes) -> ZipFile:
    package = ZipFile(io.BytesIO(data))
    parts, unpacked = package.namelist(), sum(part.file_size for part in package.infolist())
    if unpacked > min(limits.MAX_UNPACKED_BYTES, max(5 * limits.MEGABYTE, _MAX_RATIO * len(data))):
        raise Fault("unpacked")
    # Quicker than the library. It also fails on a part that is longer than it declares.
    if sum(_values_in(package, part) for part in parts) > limits.MAX_CELLS:
        raise Fault("cells")
    if "Index/Document.iwa" in parts:
        raise Fault("numbers")
    if not _is_ods(package) and not any("workbook." in part.lower() for part in parts):
        raise Fault("archive")
    return package


def _values_in(package: ZipFile, part: str) -> int:
    with package.open(part) as xml:
        chunks = iter(lambda: xml.read(limits.MEGABYTE), b"")
        return sum(chunk.count(b"<v>") + chunk.count(b"<text:p>") for chunk in chunks)


def _is_ods(package: ZipFile) -> bool:
    return "mimetype" in package.namelist() and b"spreadsheet" in package.read("mimetype")


def _fault_of(error: BaseException) -> str:
    match error:
        case Fault():
            return str(error)
        case PasswordError():
            return "password"
        case MemoryError():
            return "memory"
        case CalamineError() if "limit exceeded" in str(error).lower():
            return "memory"
    return "damaged"


def _text(value: object) -> Cell:
    if isinstance(value, float):
        return _digits(value)
    match value:
        case str():
            return value
        case bool():
            return str(value).upper()
        case date():
            return [value.isoformat()[:10]]
        case CellError():
            return value.value
    return str(value)


@lru_cache(maxsize=1024)
def _digits(number: float) -> str:
    return f"{number:.15g}"


def limit_resources() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # macOS refuses or ignores the limit on memory. There, the parent's watch ends this process.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_CPU, (limits.MAX_CPU_SECONDS, limits.MAX_CPU_SECONDS + 1))
        resource.setrlimit(resource.RLIMIT_AS, (limits.MAX_MEMORY, limits.MAX_MEMORY))


def answer_for(data: bytes) -> bytes:
    try:
        return json.dumps({"tabs": Reader().tabs(data)}, ensure_ascii=False, separators=(",", ":")).encode()
    except BaseException as error:  # the library's panics are not an Exception
        return json.dumps({"fault": _fault_of(error)}).encode()


def main() -> None:
    limit_resources()
    gc.set_threshold(100_000)  # little here is garbage before the end
    sys.stdout.buffer.write(answer_for(sys.stdin.buffer.read()))


if __name__ == "__main__":
    main()
