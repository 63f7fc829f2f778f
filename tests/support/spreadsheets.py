"""Small spreadsheets of made-up results, and plain views of what is read from them."""

import io
import zipfile
from datetime import date

import openpyxl

from games.spreadsheets.answers import NO_ANSWERS, Answers
from games.spreadsheets.formats.detection import read_tabs
from games.spreadsheets.layouts.league_tabs import split_off
from games.spreadsheets.layouts.records import no_rows
from games.spreadsheets.layouts.results import results_in
from games.spreadsheets.notes import Notes
from games.spreadsheets.values.dates import Calendar

CALENDAR = Calendar(today=date(2026, 6, 1))
HEADER = ["date", "game", "table", "player", "hearts"]
FIRST, SECOND = date(2026, 4, 2), date(2026, 4, 16)
ROWS = [
    [FIRST, 1, 1, "Anaïs Bœuf", 7],
    [FIRST, 1, 1, "Jean-Éric Roux", 2],
    [FIRST, 1, 1, "Cléo d'Arc", 0],
    [FIRST, 1, 2, "Dédé Faux", 12],
    [FIRST, 1, 2, "Éva Sosie", 5],
    [FIRST, 1, 2, "Félix Ombre", 5],
    [SECOND, 2, 1, "Anaïs Bœuf", 3],
    [SECOND, 2, 1, "Dédé Faux", 9],
    [SECOND, 2, 1, "Éva Sosie", 16],
    [SECOND, 2, 1, "Cléo d'Arc", 4],
]


def text_of(rows, delimiter=",", line_end="\n"):
    cells = (["" if cell is None else str(cell) for cell in row] for row in rows)
    return "".join(delimiter.join(row) + line_end for row in cells)


def csv_of(rows, delimiter=","):
    return text_of(rows, delimiter).encode()


def xlsx_of(rows=None, *, prepare=lambda book: None, **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, tab_rows in (tabs or {"Feuil1": rows}).items():
        sheet = book.create_sheet(name)
        for row in tab_rows:
            sheet.append(row)
    prepare(book)
    book.save(output := io.BytesIO())
    return output.getvalue()


def repacked(workbook, changes):
    """`changes` gives, by the name of a part, a function from its old bytes to its new ones."""
    source, output = zipfile.ZipFile(io.BytesIO(workbook)), io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, changes.get(name, bytes)(source.read(name)))
    return output.getvalue()


def read_results(data, calendar, notes, answers=NO_ANSWERS):
    """The steps by which an import reads a file's sheets, with no club to match them against."""
    tabs, _league_tabs = split_off(read_tabs(data, notes), notes)
    results = results_in(tabs, calendar, notes, lambda _share: None, answers)
    if not results.sheets and not notes.errors:
        raise no_rows()
    return results


def read(data, calendar=CALENDAR, **columns):
    """The file's rows, in the shape of ROWS, with errors and warnings as text. `columns` are answers."""
    notes = Notes()
    sheets = read_results(data, calendar, notes, answers=Answers(columns)).sheets
    rows = [
        [sheet.date, sheet.game, sheet.table, line.who and line.who.name, line.total]
        for sheet in sheets
        for line in sheet.lines
    ]
    return rows, "\n".join(map(str, notes.errors)), "\n".join(map(str, notes.warnings))
