"""Tells how a header's columns are read: for the preview, and in a warning where it is doubtful."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.spreadsheets.answers import role_label, role_name
from games.spreadsheets.layouts.column_roles import LOOSE_RANK, Meaning, Role, meaning_of
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.notes import Notes, ShownColumn, quoted

_SAMPLES = 3
_MOST_SHOWN = 200


def show_columns(header: Layout, notes: Notes) -> None:
    if len(notes.columns) >= _MOST_SHOWN:
        return
    used, samples = header.used, header.samples()
    for column in sorted({*header.row.cells, *samples})[:_MOST_SHOWN]:
        role = role_name(_meaning(header, column)) if column in used else "ignore"
        name, first = header.names.of(column), samples.get(column, [])[:_SAMPLES]
        notes.columns.setdefault(name, ShownColumn(name, header.row.cells.get(column, ""), role, first))


def note_columns(header: Layout, notes: Notes) -> None:
    show_columns(header, notes)
    used = header.used
    unused = {column: text for column, text in header.row.cells.items() if column not in used}
    header.note_unused(notes)
    for role in (Role.GAME, Role.TABLE):
        if role in header and header.rank(role) == LOOSE_RANK:
            meaning = pgettext("column", "game") if role is Role.GAME else pgettext("column", "table")
            text = _("This column is read as %(meaning)s.") % {"meaning": quoted(meaning)}
            notes.warn(header.place(header.row, role), text)
    if Role.HEARTS in header and header.rank(Role.HEARTS) > 0 and not header.rounds:
        for column in unused.keys() & header.meanings.keys():
            if header.meanings[column][::2] == (Role.HEARTS, 0):
                notes.warn(
                    header.place(header.row, Role.HEARTS),
                    _("This column is read as the hearts, and not %(other)s.")
                    % {"other": quoted(unused[column])},
                )
    for column, recalled in header.recalled.items():
        if (usual := meaning_of(header.row.cells[column])) and role_name(usual) != role_name(recalled):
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
