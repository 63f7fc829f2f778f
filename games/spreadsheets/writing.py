"""Writes tables as CSV or XLSX, for a reader of the active language."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django.utils.formats import get_format

from games.spreadsheets.formats.delimited import escape
from games.spreadsheets.notes import column_letters

Value = str | int | Decimal | date | None

_WIDEST = 45
# Characters that XML can't hold, and text that looks like their `_xHHHH_` escape.
_NEEDS_ESCAPE = re.compile("[\x00-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class Column(NamedTuple):
    header: str
    kind: type[str | int | Decimal | date] = int


class Spreadsheet(NamedTuple):
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Value]]


def write_csv(table: Spreadsheet, *_lost: Spreadsheet) -> bytes:
    """With a BOM, or Excel reads Windows-1252. Where the comma is decimal, Excel expects semicolons.

    CSV has no tabs, so it holds the first table alone.
    """
    has_decimal_comma = _has_decimal_comma()

    def shown(value: Value) -> Value:
        if isinstance(value, Decimal) and has_decimal_comma:
            return str(value).replace(".", ",")
        return escape(value) if isinstance(value, str) else value

    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if has_decimal_comma else ",")
    writer.writerow(column.header for column in table.columns)
    for row in table.rows:
        writer.writerow(map(shown, row))
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(table: Spreadsheet, *more: Spreadsheet) -> bytes:
    # Imported late: it takes as long to load as Django, and every command and worker would pay for it.
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    for tab in (table, *more):
        _fill(book.create_sheet(tab.title), tab)
    book.save(output := io.BytesIO())
    return output.getvalue()


def _fill(sheet: Any, table: Spreadsheet) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, PatternFill

    formats = {date: "dd/mm/yyyy" if _has_decimal_comma() else "yyyy-mm-dd", Decimal: "0.00", str: "@"}
    _lay_out(sheet, table, formats)
    as_text, as_figure = Alignment("left", indent=1), Alignment("right", indent=2)

    def cell_of(value: Any) -> Any:
        if value is None or value == "" or isinstance(value, int):
            return None if value == "" else value
        cell = WriteOnlyCell(sheet, _NEEDS_ESCAPE.sub(_escaped, value) if isinstance(value, str) else value)
        if isinstance(value, str):
            cell.data_type, cell.alignment = "s", as_text  # openpyxl would take "=1+1" for a formula
        cell.number_format = formats[str if isinstance(value, str) else type(value)]
        return cell

    headers = [cell_of(column.header) for column in table.columns]
    for header, column in zip(headers, table.columns, strict=True):
        header.font, header.fill = Font("Calibri", 11, b=True), PatternFill("solid", fgColor="E8EEF4")
        header.alignment = as_text if column.kind is str else as_figure
    sheet.append(headers)
    for row in table.rows:
        sheet.append([cell_of(value) for value in row])


def _lay_out(sheet: Any, table: Spreadsheet, formats: dict[type, str]) -> None:
    for index, column in enumerate(table.columns):
        if_blank = 24 if column.kind is str else 10
        longest = max((len(str(row[index] or "")) for row in table.rows), default=if_blank)
        dimensions = sheet.column_dimensions[column_letters(index)]
        dimensions.width = min(_WIDEST, max(longest + 3, len(column.header) + 6))  # with the filter's arrow
        dimensions.number_format = formats.get(column.kind, "General")  # for the rows that people add
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{column_letters(len(table.columns) - 1)}{len(table.rows) + 1}"
    sheet.print_title_rows = "1:1"
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.fitToHeight = 0  # one page wide, and as long as it takes


class Format(NamedTuple):
    write: Callable[..., bytes]  # from a Spreadsheet for each tab
    content_type: str


FORMATS = {
    "csv": Format(write_csv, "text/csv; charset=utf-8"),
    "xlsx": Format(write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


def _has_decimal_comma() -> bool:
    return bool(get_format("DECIMAL_SEPARATOR") == ",")


def _escaped(character: re.Match[str]) -> str:
    return f"_x{ord(character[0]):04X}_"
