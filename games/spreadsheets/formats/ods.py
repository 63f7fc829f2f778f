"""The values of an OpenDocument workbook.

It writes a run of equal cells or rows once, with a count. Empty runs are stepped over, never laid out, so a
lone cell in the far corner costs nothing.
"""

import re
from functools import cache

from games.spreadsheets.formats.numbers import shown_number
from games.spreadsheets.formats.tabs import (
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    MAX_ROWS,
    NOT_CALCULATED,
    DateCell,
    Row,
    Tab,
    check_row_count,
)
from games.spreadsheets.formats.text import clean
from games.spreadsheets.formats.xlsx_package import Attributes, Damaged, Package, too_large_unpacked

_CONTENT = "content.xml"
_MAX_REPEATED_CELLS = 10 * MAX_ROWS
_ROW_END = re.compile(rb"</table:table-row>")


def read_ods(package: Package) -> list[Tab]:
    package.count_rows([_CONTENT], _ROW_END, (b"<text:p", b"office:value"))
    content = _Content()
    package.walk(_CONTENT, content.start, content.end, content.characters)
    return content.tabs


class _Content:
    def __init__(self) -> None:
        self.tabs: list[Tab] = []
        self.hidden_styles: set[str] = set()
        self.style = ""
        self.cells: dict[int, str] = {}
        self.cell: Attributes = {}
        self.text = ""
        self.row = self.column = self.height = self.filled = self.repeated = 0
        self.depth = 0  # inside a cell, which is 1
        self.is_text = False  # and not a comment or a drawing, which a cell holds too
        self.show = cache(_show)

    def start(self, tag: str, attributes: Attributes) -> None:
        if self.depth:
            self.depth += 1
            if self.depth == 2:
                self.is_text = tag == "p"
            if tag in ("p", "s", "tab", "line-break"):
                self.characters(" ")
        elif tag in ("table-cell", "covered-table-cell"):
            self.cell, self.text, self.depth = attributes, "", 1
        elif tag == "table-row":
            self.cells, self.column, self.height = {}, 0, _count(attributes, "table:number-rows-repeated")
        elif tag == "table":
            is_hidden = attributes.get("table:style-name") in self.hidden_styles
            self.tabs.append(Tab(clean(attributes.get("table:name", "")), is_hidden=is_hidden))
            self.row = 0
        elif tag == "style":
            self.style = attributes.get("style:name", "")
        elif tag == "table-properties" and attributes.get("table:display") == "false":
            self.hidden_styles.add(self.style)

    def characters(self, more: str) -> None:
        if self.is_text and self.depth > 1:
            self.text = (self.text + more)[:MAX_CELL_LENGTH]

    def end(self, tag: str, _text: str) -> None:
        if self.depth:
            self.depth -= 1
            if not self.depth:
                self._end_cell(is_covered=tag != "table-cell")
        elif tag == "table-row":
            if self.cells:
                self.filled += self.height
                check_row_count(filled=self.filled)
                self._repeat((self.height - 1) * len(self.cells))
                self.tabs[-1].rows += [Row(self.row + 1 + step, self.cells) for step in range(self.height)]
            self.row += self.height

    def _end_cell(self, *, is_covered: bool) -> None:
        cell, width = self.cell, _count(self.cell, "table:number-columns-repeated")
        kind = cell.get("office:value-type", "")
        value = cell.get("office:value") or cell.get(f"office:{kind}-value", "")
        shown = self.show(cell.get("calcext:value-type", kind), value, self.text)
        if not shown and not kind and "table:formula" in cell and not self.text:
            shown = NOT_CALCULATED
        if shown and not is_covered:  # a merge hides what the cells under it held
            if self.column + width > MAX_COLUMNS:
                raise Damaged
            self._repeat(width - 1)
            for column in range(self.column, self.column + width):
                self.cells[column] = shown
        self.column += width

    def _repeat(self, cells: int) -> None:
        self.repeated += cells
        if self.repeated > _MAX_REPEATED_CELLS:
            raise too_large_unpacked()


def _count(attributes: Attributes, name: str) -> int:
    if (count := int(attributes.get(name, 1))) < 1:
        raise Damaged
    return count


def _show(kind: str, value: str, text: str) -> str:
    text = clean(text)
    if value and kind == "date":
        return DateCell(value[:10])
    if value and kind == "boolean":
        return value.upper()
    if value and kind in ("float", "percentage", "currency"):
        digits = shown_number(float(value))
        return text if text == digits.zfill(len(text)) else digits  # a licence shown as 0042
    return text or clean(value)
