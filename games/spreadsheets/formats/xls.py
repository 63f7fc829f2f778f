"""The values of an Excel 97-2003 workbook, whose stream is a run of typed records (BIFF8)."""

import struct
from collections.abc import Iterator
from enum import IntEnum
from functools import cache

from games.spreadsheets.formats.numbers import BUILT_IN_FORMATS, shown_number
from games.spreadsheets.formats.tabs import MAX_COLUMNS, Row, Tab, check_row_count
from games.spreadsheets.formats.text import clean
from games.spreadsheets.formats.xlsx_package import Damaged, has_a_password

BIFF8 = b"\x00\x06"  # the version, in the first record
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}


class _Kind(IntEnum):
    FORMULA = 0x06
    END = 0x0A
    DATE_1904 = 0x22
    PASSWORD = 0x2F
    CONTINUATION = 0x3C
    TAB = 0x85
    SHORT_NUMBERS = 0xBD
    STYLE = 0xE0
    SHARED_TEXTS = 0xFC
    SHARED_TEXT = 0xFD
    NUMBER = 0x203
    TEXT = 0x204
    BOOLEAN_OR_ERROR = 0x205
    FORMULAS_TEXT = 0x207
    SHORT_NUMBER = 0x27E
    FORMAT = 0x41E
    BEGINNING = 0x809


_CELLS = {
    *(_Kind.FORMULA, _Kind.SHORT_NUMBERS, _Kind.SHARED_TEXT, _Kind.NUMBER),
    *(_Kind.TEXT, _Kind.BOOLEAN_OR_ERROR, _Kind.SHORT_NUMBER),
}


def read_xls(stream: bytes) -> list[Tab]:
    book = _Book(stream)
    starts = sorted(book.tabs)
    filled = 0
    for start, end in zip(starts, [*starts[1:], len(stream)], strict=False):
        rows: dict[int, dict[int, str]] = {}
        for row, column, shown in book.cells(stream[start:end]):
            if column >= MAX_COLUMNS:
                raise Damaged
            if shown:
                rows.setdefault(row, {})[column] = shown
        check_row_count(filled=(filled := filled + len(rows)))
        book.tabs[start].rows = [Row(row + 1, rows[row]) for row in sorted(rows)]
    return list(book.tabs.values())


def _records(stream: bytes) -> Iterator[tuple[int, list[bytes]]]:
    """Those of the first section, less the charts inside it. A long record comes in several pieces."""
    at = depth = kind = 0
    pieces: list[bytes] = []
    beginning, continuation, end = _Kind.BEGINNING, _Kind.CONTINUATION, _Kind.END
    while True:
        next_kind, length = struct.unpack_from("<HH", stream, at)
        at += 4 + length
        if next_kind == continuation:
            pieces.append(stream[at - length : at])
            continue
        if depth == 1:
            yield kind, pieces
        kind, pieces = next_kind, [stream[at - length : at]]
        depth += (kind == beginning) - (kind == end)
        if depth < 1:
            return


class _Book:
    def __init__(self, stream: bytes) -> None:
        self.tabs: dict[int, Tab] = {}  # by where each starts in the stream
        self.codes = dict(BUILT_IN_FORMATS)
        self.styles: list[int] = []
        self.texts: list[str] = []
        self.from_1904 = False
        self.number = cache(self._number)
        for kind, pieces in _records(stream):
            self._learn(kind, pieces)

    def _learn(self, kind: int, pieces: list[bytes]) -> None:
        body = pieces[0]
        match kind:
            case _Kind.PASSWORD:
                raise has_a_password()
            case _Kind.DATE_1904:
                self.from_1904 = bool(body[0])
            case _Kind.FORMAT:
                self.codes[struct.unpack_from("<H", body)[0]] = _Texts(pieces, 2).next()[:255]
            case _Kind.STYLE:
                self.styles.append(struct.unpack_from("<H", body, 2)[0])
            case _Kind.TAB if body[5] == 0:  # not a chart or a macro
                name = _Texts(pieces, 6).next(length_bytes=1)
                tab = Tab(name, is_hidden=bool(body[4] & 3), counts_from_1904=self.from_1904)
                self.tabs[struct.unpack_from("<I", body)[0]] = tab
            case _Kind.SHARED_TEXTS:
                texts = _Texts(pieces, 8)
                while not texts.is_over:
                    self.texts.append(texts.next())

    def cells(self, stream: bytes) -> Iterator[tuple[int, int, str]]:
        row = column = 0
        for kind, pieces in _records(stream):
            if kind in _CELLS:
                body = pieces[0]
                row, column, style = struct.unpack_from("<HHH", body)
                if kind == _Kind.SHORT_NUMBERS:
                    for step, (style, packed) in enumerate(struct.iter_unpack("<Hi", body[4:-2])):
                        yield row, column + step, self.number(_unpacked(packed), style)
                else:
                    yield row, column, self._cell(kind, pieces, style)
            elif kind == _Kind.FORMULAS_TEXT:
                yield row, column, _Texts(pieces, 0).next()

    def _cell(self, kind: int, pieces: list[bytes], style: int) -> str:
        value = pieces[0][6:14]
        match kind:
            case _Kind.SHARED_TEXT:
                return self.texts[int.from_bytes(value[:4], "little")]
            case _Kind.SHORT_NUMBER:
                return self.number(_unpacked(struct.unpack_from("<i", value)[0]), style)
            case _Kind.TEXT:
                return _Texts(pieces, 6).next()
            case _Kind.BOOLEAN_OR_ERROR:
                return _flag(value[0], is_error=bool(value[1]))
            case _Kind.FORMULA if value[6:] == b"\xff\xff":  # no number; a text comes in the next record
                return _flag(value[2], is_error=value[0] == 2) if value[0] in (1, 2) else ""
        return self.number(struct.unpack("<d", value)[0], style)

    def _number(self, number: float, style: int) -> str:
        code = self.codes.get(self.styles[style] if style < len(self.styles) else 0, "General")
        return shown_number(number, code, from_1904=self.from_1904)


def _flag(value: int, *, is_error: bool) -> str:
    return _ERRORS.get(value, "#N/A") if is_error else "TRUE" if value else "FALSE"


def _unpacked(packed: int) -> float:
    """A number in 30 bits. The other two say whether it is an integer, and whether it is in hundredths."""
    number: float = packed >> 2 if packed & 2 else struct.unpack("<d", struct.pack("<ii", 0, packed & ~3))[0]
    return number / 100 if packed & 1 else number


class _Texts:
    """Texts in a record's pieces. One that is cut says again, after the cut, how wide its letters are."""

    def __init__(self, pieces: list[bytes], at: int) -> None:
        self.piece, self.at, self.later = pieces[0], at, pieces[:0:-1]

    @property
    def is_over(self) -> bool:
        return self.at >= len(self.piece) and not self.later

    def next(self, length_bytes: int = 2) -> str:
        left, flags = self._integer(length_bytes), self._integer(1)
        fonts = 4 * self._integer(2) if flags & 8 else 0
        phonetics = self._integer(4) if flags & 4 else 0
        text = b""
        while left:
            if self.at >= len(self.piece):
                flags = self._integer(1)
            width = 2 if flags & 1 else 1
            letters = self.piece[self.at : self.at + left * width]
            text += letters if width == 2 else letters.decode("latin-1").encode("utf-16-le")
            self.at, left = self.at + len(letters), left - len(letters) // width
        self._take(fonts + phonetics)
        return clean(text.decode("utf-16-le", "replace"))

    def _integer(self, size: int) -> int:
        return int.from_bytes(self._take(size), "little")

    def _take(self, size: int) -> bytearray:
        taken = bytearray()
        while len(taken) < size:
            if self.at >= len(self.piece):
                self.piece, self.at = self.later.pop(), 0
            more = self.piece[self.at : self.at + size - len(taken)]
            taken += more
            self.at += len(more)
        return taken
