"""A filled column that isn't read is a question, whenever its cells could be a role that the file lacks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.column_roles import LOOSE_RANK, Role, is_idle, meaning_of
from games.spreadsheets.layouts.contents import are_names
from games.spreadsheets.layouts.header_row import ROWS_SEARCHED, Layout
from games.spreadsheets.layouts.proposals import choice_for
from games.spreadsheets.notes import Notes, listed, quoted

ROWS_SAMPLED = 5 * ROWS_SEARCHED
MOST_COLUMNS = 200
MOST_ASKED = 12  # questions of one kind, at a time


class Unread(NamedTuple):
    header: Layout
    rows: list[Row]  # the first ones
    column: int
    cells: list[str]

    @property
    def heading(self) -> str:
        return self.header.row.cells.get(self.column, "")


# Each role that a column could have in this kind of file, and whether it is likelier than no role at all.
Suspects = Callable[[Unread], Iterable[tuple[str, bool]]]


def cells_of(column: int, rows: Sequence[Row]) -> list[str]:
    """The first filled ones."""
    return [row.cells[column] for row in rows[:ROWS_SAMPLED] if column in row.cells]


def unread_columns(header: Layout, rows: list[Row]) -> Iterator[Unread]:
    """The filled columns that neither a header nor an answer accounts for."""
    rows = rows[:ROWS_SAMPLED]
    for column in sorted({column for row in rows for column in row.cells} - header.settled)[:MOST_COLUMNS]:
        unread = Unread(header, rows, column, cells_of(column, rows))
        meaning = meaning_of(unread.heading)
        is_spare = header.views and column in header.meanings
        if column != header.total_column and (not meaning or meaning.rank == LOOSE_RANK or is_spare):
            yield unread


def ask_about_unread_columns(header: Layout, rows: list[Row], suspects: Suspects, notes: Notes) -> None:
    asked = {note.place.column for note in notes.questions if note.place.tab == header.tab.name}
    for unread in unread_columns(header, rows):
        if unread.column not in asked and not is_idle(unread.heading):
            found = [*_other_half(unread), *suspects(unread)]
            roles = [*(role for role, is_likely in found if is_likely), "ignore", *dict(found)]
            if found:
                ask_role(header, unread.column, roles, notes)


def ask_role(header: Layout, column: int, roles: Sequence[str], notes: Notes, why: str = "") -> None:
    """`roles` has the likeliest first. `why` is a sentence about %(column)s."""
    why = why or _("The column %(column)s isn't read, but may matter.")
    first_cells = list(dict.fromkeys(cells_of(column, header.first_rows)))[:3]
    asked = _("What does it hold? It starts with %(cells)s.") % {"cells": listed(first_cells)}
    is_series = any(role.endswith("#") for role in roles)
    columns = [c for c in header.siblings(column) if c not in header.settled] if is_series else [column]
    notes.ask(
        header.place_of_column(header.row, column),
        f"{why % {'column': quoted(header.names.of(column))}} {asked}",
        [choice_for(header, columns, role) for role in dict.fromkeys(roles)],
    )


def _other_half(unread: Unread) -> Iterator[tuple[str, bool]]:
    """Beside names of one word, another column of names may be their first names or their surnames."""
    header, rows, _column, cells = unread
    if len(header.name_roles) != 1:
        return
    names = cells_of(header.columns[header.name_roles[0]][0], rows)
    are_halves = sum(" " in name for name in names) * 2 < len(names) and not any(map(meaning_of, cells))
    variety = len(set(cells)) / len(set(names)) if are_halves and len(cells) * 2 > len(names) else 0
    if variety > 1 / 2 and are_names(cells):
        has_surnames = header.name_roles[0] in (Role.NAME, Role.LAST_NAME) or all(map(str.isupper, names))
        halves = ["first name", "last name"] if has_surnames else ["last name", "first name"]
        yield from ((role, variety >= 1 and len(set(cells)) > 2) for role in (*halves, "player"))
