"""The process that reads one workbook from its standard input, and writes its cells or its fault as JSON.

python-calamine lays out every cell of a tab's rectangle, so a tiny file can ask for gigabytes, and the
library then ends its process. This one loads no Django, and so starts quickly.
"""

import gc
import io
import resource
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import orjson
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

from games.spreadsheets.formats import limits
from games.spreadsheets.formats.workbook_xls import ShownTexts, padded_numbers, xls_counts_from_1904
from games.spreadsheets.formats.workbook_xml import (
    DATE_MARK,
    Parts,
    counts_from_1904,
    is_sparse,
    mended_ods,
    mended_xlsx,
)

# Real workbooks shrink less than 50 times, and deflate can reach 1,000.
_MAX_RATIO = 200
_MAX_AREA = 10 * limits.MAX_CELLS  # the cells of every tab's rectangle, with the empty ones
_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16-le")

Values = Sequence[object]  # of a row, with None for an empty cell


class Fault(Exception):
    """Its argument names a message of `faults.py`."""


class Saved(NamedTuple):
    """A workbook as the library is to read it, with what the library doesn't tell of it."""

    path: str  # told the format by a file's name, the library says what is wrong; given bytes, it doesn't
    counts_from_1904: bool = False
    is_sparse: bool = False
    padded: ShownTexts | None = None


class Reader:
    def __init__(self, saved: Saved) -> None:
        self.saved = saved
        self.rows = self.cells = self.characters = self.height = self.area = 0

    def tabs(self) -> Iterator[dict[str, Any]]:
        book = load_workbook(self.saved.path)
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                yield {
                    "name": about.name,
                    "rows": list(self._rows(about.name, *self._values(book, about.name))),
                    "is_hidden": about.visible != SheetVisibleEnum.Visible,
                    "counts_from_1904": self.saved.counts_from_1904,
                }

    def _values(self, book: CalamineWorkbook, name: str) -> tuple[Iterable[Values], int]:
        """The rows, from the first of all, and the column at which the library starts them."""
        if self.saved.is_sparse:
            return self._sparse_values(name), 0
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        self._count_rectangle((sheet.end or (0, 0))[0], sheet.width)
        return sheet.iter_rows(preserve_errors=True, empty_as_none=True), (sheet.start or (0, 0))[1]

    @cached_property
    def _slow_book(self) -> Any:
        import openpyxl

        return openpyxl.load_workbook(self.saved.path, read_only=True, data_only=True)

    def _sparse_values(self, name: str) -> Iterator[Values]:
        """openpyxl is slow, but makes each row no longer than its own last cell."""
        (sheet := self._slow_book[name]).reset_dimensions()
        for values in sheet.iter_rows(values_only=True):
            self._count_rectangle(1, len(values))
            yield values

    def _rows(
        self, tab: str, every_row: Iterable[Values], left: int
    ) -> Iterator[tuple[int, list[int], list[str]]]:
        """Each filled row's number, with the columns and the texts of its filled cells."""
        for number, values in enumerate(every_row, 1):
            if values.count(None) == len(values):
                continue
            texts = {
                at: text
                for at, value in enumerate(values, left)
                if value is not None and (text := _text(value))
            }
            if self.saved.padded:
                texts |= self.saved.padded.get((tab, number), {})
            if texts:
                self.rows += 1
                self.cells += len(texts)
                self.characters += sum(map(len, texts.values()))
                self._check_counts()
                yield number, list(texts), list(texts.values())

    def _count_rectangle(self, height: int, width: int) -> None:
        self.height += height
        self.area += height * width
        self._check_counts()

    def _check_counts(self) -> None:
        if self.rows > limits.MAX_ROWS + 1 or self.height > limits.MAX_ROWS_WITH_EMPTY:
            raise Fault("rows")
        if self.cells > limits.MAX_CELLS:
            raise Fault("cells")
        if self.characters > limits.MAX_CHARACTERS:
            raise Fault("text")
        if self.area > _MAX_AREA:
            raise Fault("memory")


def _save(data: bytes) -> Saved:
    if _ENCRYPTED_XLSX in data:
        raise Fault("password")
    if not data.startswith(b"PK"):
        Path("book.xls").write_bytes(data)
        return Saved("book.xls", xls_counts_from_1904(data), padded=padded_numbers(data))
    package = ZipFile(io.BytesIO(data))
    parts = _checked_parts(package, len(data))
    if b"spreadsheet" in parts.get("mimetype", b""):
        saved, mended = Saved("book.ods"), mended_ods(parts)
    elif "xl/workbook.xml" in parts:
        saved = Saved("book.xlsx", counts_from_1904(parts), is_sparse=is_sparse(parts))
        mended = mended_xlsx(parts)
    elif any("workbook." in path for path in parts):
        saved, mended = Saved("book"), {}
    else:
        raise Fault("numbers" if "index/document.iwa" in parts else "archive")
    if mended.items() <= parts.items():
        Path(saved.path).write_bytes(data)
    else:
        with ZipFile(saved.path, "w", ZIP_DEFLATED, compresslevel=1) as copy:
            for path in package.namelist():
                copy.writestr(path, mended.get(path.lower(), parts[path.lower()]))
    return saved


def _checked_parts(package: ZipFile, size: int) -> Parts:
    unpacked = sum(part.file_size for part in package.infolist())
    if unpacked > min(limits.MAX_UNPACKED_BYTES, max(5 * limits.MEGABYTE, _MAX_RATIO * size)):
        raise Fault("unpacked")
    # A part that is longer than it declares fails its checksum here.
    parts = {
        part.filename.lower(): package.open(part).read(part.file_size + 1) for part in package.infolist()
    }
    if sum(xml.count(b"<v>") + xml.count(b"<text:p>") for xml in parts.values()) > limits.MAX_CELLS:
        raise Fault("cells")  # sooner than the library would
    if any(b"<!ENTITY" in xml for path, xml in parts.items() if path.endswith(".xml")):
        raise Fault("damaged")  # no spreadsheet declares one, and they can expand without end
    return parts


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


def _text(value: object) -> str:
    if isinstance(value, float):
        return _digits(value)
    match value:
        case str():
            return value.lstrip(DATE_MARK)
        case bool():
            return str(value).upper()
        case date():
            return DATE_MARK + value.isoformat()[:10]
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
        return orjson.dumps({"tabs": list(Reader(_save(data)).tabs())})
    except BaseException as error:  # the library's panics are not an Exception
        return orjson.dumps({"fault": _fault_of(error)})


def main() -> None:
    limit_resources()
    gc.set_threshold(100_000)  # little here is garbage before the end
    sys.stdout.buffer.write(answer_for(sys.stdin.buffer.read()))


if __name__ == "__main__":
    main()
