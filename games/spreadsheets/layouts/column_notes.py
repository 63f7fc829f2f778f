"""Tells how a header's columns are read: for the preview, and in a warning where it is doubtful."""

from itertools import islice

from django.utils.translation import gettext as _

from games.spreadsheets.answers import role_label, role_name
from games.spreadsheets.layouts.column_roles import Meaning, Role, meaning_of
from games.spreadsheets.layouts.header_row import ROWS_SEARCHED, Layout
from games.spreadsheets.notes import Notes, ShownColumn

_SAMPLES = 3
_MOST_SHOWN = 200


def show_columns(header: Layout, notes: Notes) -> None:
    if len(notes.columns) >= _MOST_SHOWN:
        return
    used, samples = header.used, header.samples()
    for column in sorted({*header.row.cells, *samples})[:_MOST_SHOWN]:
        role = role_name(_meaning(header, column)) if column in used else "ignore"
        name, first = header.names.of(column), samples.get(column, [])[:_SAMPLES]
        shown = ShownColumn(name, header.row.cells.get(column, ""), role, first, header.names.digest(column))
        notes.columns.setdefault(name, shown)


def show_rows(header: Layout, notes: Notes) -> None:
    notes.header_row = header.row.number
    notes.top_rows = {
        row.number: " · ".join(islice(row.cells.values(), 6))[:60] for row in header.tab.rows[:ROWS_SEARCHED]
    }


def note_columns(header: Layout, notes: Notes) -> None:
    show_columns(header, notes)
    used = header.used
    notes.unused_columns |= {text: None for column, text in header.row.cells.items() if column not in used}
    for column, recalled in header.recalled.items():
        if (
            (usual := meaning_of(header.row.cells.get(column, "")))
            and usual.rank == 0
            and role_name(usual) != role_name(recalled)
        ):
            text = _("As the club said of an earlier file, this column's role is: %(role)s.")
            place = header.place_of_column(header.row, column)
            notes.warn(place, text % {"role": role_label(role_name(recalled))})


def _meaning(header: Layout, column: int) -> Meaning:
    meaning = header.meanings[column]
    view = header.views.get(column)
    if view is None or meaning.key is Role.OWN_HEARTS:
        return meaning
    key = next(key for key, own in view.own.items() if own == column)
    return Meaning(key, 0, meaning.nth or list(dict.fromkeys(header.views.values())).index(view) + 1)
