"""How a row says who it is about."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.competition.name_parts import NameOrder, in_order, is_made_of, read_name
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.header_row import HALVES, Layout
from games.spreadsheets.notes import WHOLE_FILE, Notes, Place, quoted
from games.spreadsheets.values.cells import is_spreadsheet_error, member_number, wrong_cell, yes_or_no

_VISITOR_MARK = re.compile(
    r" ?[(\[] ?(?:invit[ée](?:e|\(e\)|[·.]e)?|inv\.?|visit(?:eur|euse|or)|guest) ?[)\]]", re.IGNORECASE
)


class Mention(NamedTuple):
    name: str
    number: str = ""
    is_visitor: bool = False
    surname: str = ""  # the words of `name` that are the family name, if the file tells them
    order: NameOrder | None = None
    public_name: str = ""
    public_name_column: Place = WHOLE_FILE

    def cut_as(self, first_name: str, last_name: str) -> "Mention":
        """An export leaves both empty while the order is in doubt. They are stale if the name was edited."""
        if is_made_of(unmarked(self.name), first_name, last_name):
            return self._replace(surname=last_name, order=NameOrder.TOLD)
        return self._replace(order=NameOrder.DOUBTFUL)

    def as_understood(self) -> dict[str, object]:
        if not self.surname:
            return {"player": unmarked(self.name)}
        rest = unmarked(self.name).removeprefix(f"{self.surname} ").removesuffix(f" {self.surname}")
        return {"first name": rest, "last name": self.surname}


def read_mention(layout: Layout, row: Row, notes: Notes) -> Mention | None:
    """None comes with its error."""
    for role in (*layout.name_roles, Role.NUMBER, Role.PUBLIC_NAME):
        if is_spreadsheet_error(cell := layout.cell(row, role)):
            notes.error(layout.place(row, role), wrong_cell(cell, ""))
            return None
    name, number = layout.name(row), member_number(layout.cell(row, Role.NUMBER))
    if number is None:
        text = _("The spreadsheet has cut this number short. Format the column as text, and type it again.")
        notes.error(layout.place(row, Role.NUMBER), text)
        return None
    if not name and not number:
        text = _("The player's name is missing. If this row is only a heading, remove it.")
        notes.error(layout.place(row, Role.PLAYER), text)
        return None
    is_visitor = yes_or_no(cell) if (cell := layout.cell(row, Role.VISITOR)) else False
    if is_visitor is None:
        notes.error(
            layout.place(row, Role.VISITOR), _("%(cell)s is neither yes nor no.") % {"cell": quoted(cell)}
        )
    is_visitor = bool(is_visitor or _VISITOR_MARK.search(name))
    who = Mention(name, number, is_visitor)
    if public_name := layout.cell(row, Role.PUBLIC_NAME):
        who = who._replace(
            public_name=public_name, public_name_column=layout.place(layout.row, Role.PUBLIC_NAME)
        )
    if layout.whole_name:
        return who.cut_as(*(layout.cell(row, role) for role in HALVES))
    return who._replace(surname=_surname(layout, row, unmarked(name)))


def unmarked(name: str) -> str:
    """Less its "(invité)"."""
    return _VISITOR_MARK.sub("", name).strip() or name


def _surname(layout: Layout, row: Row, name: str) -> str:
    if len(roles := layout.name_roles) == 1:
        # Capitals or a comma tell more than the header does.
        is_surname_first = layout.meanings[layout.columns[roles[0]][0]].is_surname_first and " " in name
        is_untold = is_surname_first and read_name(name).name_order is not NameOrder.TOLD
        return in_order(name, surname_first=True).last_name if is_untold else ""
    if len(roles) != 2 or (roles[0] is not Role.FIRST_NAME and roles[1] is not Role.LAST_NAME):
        return ""
    first, last = (unmarked(layout.cell(row, role)) for role in roles)
    return last if first and name == f"{first} {last}" else ""
