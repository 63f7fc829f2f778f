"""CSV and TSV."""

import csv
import io
import re
from functools import cache

from django.utils.translation import gettext as _

from games.spreadsheets.formats.budget import budgeted
from games.spreadsheets.formats.faults import unreadable
from games.spreadsheets.formats.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS_WITH_EMPTY
from games.spreadsheets.formats.tabs import Row, Tab, check_row_count
from games.spreadsheets.formats.text import clean
from games.spreadsheets.layouts.column_roles import count_headers
from games.spreadsheets.notes import Unreadable

# The tab wins a tie, so that a single column may hold "Dupont, Jean".
DELIMITERS = "\t;,|"
_LINES_SEARCHED = 200
_SEP_LINE = re.compile(r'\A"?sep=([^\w\n"])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_ENDLESS_LINE = re.compile(rf"^.{{{4 * MAX_COLUMNS}}}", re.MULTILINE)
_END = "\x1aend"

# A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. One that expects
# the other delimiter starts a cell in the middle of a name.
_BEFORE_A_FORMULA = re.compile(r"""(^|[;,])(?=[ "']*[=+\-@])""")
_ESCAPED_FORMULA = re.compile(r"""(^|[;,])'(?=[ "']*[=+\-@])""")
_FORMULA_OF_TEXT = re.compile(r'="([^"]*)"')


def escape(text: str) -> str:
    return _BEFORE_A_FORMULA.sub(r"\1'", text)


def read_delimited(text: str) -> Tab:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_ROWS_WITH_EMPTY:
        raise unreadable("rows")
    if _ENDLESS_LINE.search(text):
        raise unreadable("binary")
    delimiter, _headers = _best_delimiter(text.split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED])
    return Tab(rows=_rows(_SEP_LINE.sub("", text), delimiter), delimiter=delimiter)


def split_single_column(tab: Tab) -> Tab:
    """Opened by an Excel that expects another delimiter, a CSV file lands whole in column A."""
    if any(row.cells.keys() != {0} for row in tab.rows):
        return tab
    delimiter, headers = _best_delimiter([row.cells[0] for row in tab.rows[:_LINES_SEARCHED]])
    if headers < 2:
        return tab
    rows = (_row(row.number, _split(row.cells[0], delimiter)) for row in tab.rows)
    return Tab(tab.name, [row for row in rows if row.cells], tab.is_hidden, delimiter=delimiter)


def _best_delimiter(lines: list[str]) -> tuple[str, int]:
    """The one that shows most headers on a line: counting marks is misled by titles and decimal commas."""
    declared = _SEP_LINE.match(lines[0]) if lines else None
    best = (DELIMITERS[0], (0, 0))
    for delimiter in (declared[1] if declared else "") + DELIMITERS:
        split = (_split(line, delimiter) for line in budgeted(lines))
        score = max(((count_headers(map(clean, cells)), len(cells)) for cells in split), default=(0, 0))
        if score > best[1]:
            best = (delimiter, score)
    return best[0], best[1][0]


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _rows(text: str, delimiter: str) -> list[Row]:
    rows = []
    cell_of = cache(_cell)  # equal cells then share their memory too
    number = filled = 0
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, fields in enumerate(budgeted(reader), 1):
            if fields == [_END]:
                break
            if reader.line_num > number and any(_swallows_rows(cell, fields, delimiter) for cell in fields):
                raise _unclosed_quote(number)
            if any(fields) and (cells := {i: cell for i, raw in enumerate(fields) if (cell := cell_of(raw))}):
                rows.append(Row(number, cells, len(fields)))
                check_row_count(filled=len(rows))
                if (filled := filled + len(cells)) > MAX_CELLS:
                    raise unreadable("cells")
    except csv.Error:
        raise _unclosed_quote(number + 1) from None
    return rows


def _row(number: int, fields: list[str]) -> Row:
    return Row(number, {i: cell for i, raw in enumerate(fields) if (cell := _cell(raw))}, len(fields))


def _cell(raw: str) -> str:
    text = clean(raw)
    formula = _FORMULA_OF_TEXT.fullmatch(text)
    return formula[1] if formula else _ESCAPED_FORMULA.sub(r"\1", text)


def _swallows_rows(cell: str, fields: list[str], delimiter: str) -> bool:
    """A stray quotation mark takes every line up to the next one into its cell."""
    later_lines = cell.split("\n")[1:]
    enough = max(1, len(fields) - 1)
    return _END in later_lines or any(line.count(delimiter) >= enough for line in later_lines)


def _unclosed_quote(row: int) -> Unreadable:
    return Unreadable(
        _('A quotation mark (") opens on row %(number)d and takes in the rows below. Close it or remove it.')
        % {"number": row}
    )
