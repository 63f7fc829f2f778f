"""How a row says who it is about."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.notes import Notes, quoted
from games.spreadsheets.values.cells import is_spreadsheet_error, member_number, wrong_cell, yes_or_no


class Mention(NamedTuple):
    name: str
    number: str = ""
    is_visitor: bool = False


def read_mention(layout: Layout, row: Row, notes: Notes) -> Mention | None:
    """None comes with its error."""
    for role in (*layout.name_roles, Role.NUMBER):
        if is_spreadsheet_error(cell := layout.cell(row, role)):
            notes.error(layout.place(row, role), wrong_cell(cell, ""))
            return None
    name, number = layout.name(row), member_number(layout.cell(row, Role.NUMBER))
    if number is None:
        text = _("The spreadsheet has cut this number short. Format the column as text, and type it again.")
        notes.error(layout.place(row, Role.NUMBER), text)
        return None
    if not name and not number:
        notes.error(layout.place(row, Role.PLAYER), _("The player's name is missing."))
        return None
    is_visitor = yes_or_no(cell) if (cell := layout.cell(row, Role.VISITOR)) else False
    if is_visitor is None:
        notes.error(
            layout.place(row, Role.VISITOR), _("%(cell)s is neither yes nor no.") % {"cell": quoted(cell)}
        )
    return Mention(name, number, bool(is_visitor))
