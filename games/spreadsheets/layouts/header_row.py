"""Which column holds what, as a header row tells it."""

from collections.abc import Collection, Mapping
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.names import fold
from games.spreadsheets.formats.tabs import Row, Tab
from games.spreadsheets.layouts.column_roles import (
    LOOSE_RANK,
    NAME_ROLES,
    Key,
    Meaning,
    Role,
    meaning_of,
    spans_rounds,
)
from games.spreadsheets.notes import Notes, Place, quoted


class Layout:
    def __init__(self, tab: Tab, row: Row, wanted: Collection[Key], *, height: int = 1) -> None:
        self.tab, self.row, self.height = tab, row, height
        self.meanings: dict[int, Meaning] = {
            column: meaning
            for column, header in row.cells.items()
            if (meaning := meaning_of(header)) and meaning.key in wanted
        }
        # Several columns may have an equal claim, like "Points" and "Score". They must then agree.
        self.columns: dict[Key, list[int]] = {}
        for column, meaning in sorted(self.meanings.items(), key=lambda found: found[1].rank):
            rivals = self.columns.setdefault(meaning.key, [])
            if not rivals or self.meanings[rivals[0]].rank == meaning.rank:
                rivals.append(column)

    @classmethod
    def of_two_rows(cls, tab: Tab, upper: Row, lower: Row, wanted: Collection[Key]) -> "Layout":
        """A header merged over two rows, with "Manche" above 1, 2, 3 or "Joueur" above "Nom", "Prénom"."""
        headers = dict(upper.cells)
        group = ""
        for column in sorted({*upper.cells, *lower.cells}):
            group, below = upper.cells.get(column, group), lower.cells.get(column, "")
            if below.isdigit() and spans_rounds(group):
                headers[column] = f"{group.rstrip('sS')} {below}"
            elif below and (meaning_of(below) or column not in upper.cells):
                headers[column] = below
        return cls(tab, Row(lower.number, headers, max(upper.width, lower.width)), wanted, height=2)

    def __contains__(self, key: Key) -> bool:
        return key in self.columns

    @cached_property
    def name_roles(self) -> list[Role]:
        """The columns that make up a name, in the order to write them."""
        halves = [role for role in (Role.FIRST_NAME, Role.NAME, Role.LAST_NAME) if role in self]
        if Role.NAME in halves and len(halves) + (Role.PLAYER in self) > 1:
            is_spare = len(halves) == 3 or (
                self.rank(Role.NAME) > 0 and halves != [Role.FIRST_NAME, Role.NAME]
            )
            halves = [role for role in halves if role is not Role.NAME or not is_spare]
        if Role.PLAYER not in self or len(halves) == 2:
            return halves
        return [*halves, Role.PLAYER] if halves == [Role.FIRST_NAME] else [Role.PLAYER, *halves]

    @cached_property
    def rounds(self) -> range:
        return range(1, max((key for key in self.columns if isinstance(key, int)), default=0) + 1)

    def rank(self, key: Key) -> int:
        return self.meanings[self.columns[key][0]].rank

    def cell(self, row: Row, key: Key) -> str:
        for column in self.columns.get(key, ()):
            if column in row.cells:
                return row.cells[column]
        return ""

    def name(self, row: Row) -> str:
        parts = [part for role in self.name_roles if (part := self.cell(row, role))]
        if len(parts) == 2:
            shorter, longer = sorted(parts, key=len)
            repeats = " " in longer and set(fold(shorter).split()) <= set(fold(longer).split())
            if repeats and (Role.PLAYER in self.name_roles or Role.NAME in self.name_roles):
                return longer
        return " ".join(parts) or self.cell(row, Role.PLAYER)

    def place(self, row: Row, key: Key | None = None) -> Place:
        key = self.name_roles[0] if key is Role.PLAYER else key
        if key is None or key not in self:
            return Place(self.tab.name, row.number)
        return self.place_of_column(row, self.columns[key][0])

    def place_of_column(self, row: Row, column: int) -> Place:
        header = self.row.cells.get(column, "") if column in self.meanings else ""
        return Place(self.tab.name, row.number, column, header)

    def drop_row_counter(self, rows: list[Row]) -> None:
        """A bare "N°" that runs 1, 2, 3 down the page, or down each table, isn't a member number."""
        if Role.NUMBER in self and self.rank(Role.NUMBER) == LOOSE_RANK:
            numbers = [int(cell) for row in rows if (cell := self.cell(row, Role.NUMBER)[:9]).isdecimal()]
            if all(number in (1, last + 1) for last, number in zip([0, *numbers], numbers, strict=False)):
                del self.columns[Role.NUMBER]

    def note_unused(self, notes: Notes) -> None:
        used = {
            column
            for key, columns in self.columns.items()
            for column in columns
            if key not in NAME_ROLES or key in self.name_roles
        }
        unused: Mapping[int, str] = {i: header for i, header in self.row.cells.items() if i not in used}
        notes.unused_columns.update(dict.fromkeys(unused.values()))
        for role in (Role.GAME, Role.TABLE):
            if role in self and self.rank(role) == LOOSE_RANK:
                meaning = pgettext("column", "game") if role is Role.GAME else pgettext("column", "table")
                text = _("This column is read as %(meaning)s.") % {"meaning": quoted(meaning)}
                notes.warn(self.place(self.row, role), text)
        if Role.HEARTS in self and self.rank(Role.HEARTS) > 0 and not self.rounds:
            for column in unused.keys() & self.meanings.keys():
                if self.meanings[column].key is Role.HEARTS:
                    notes.warn(
                        self.place(self.row, Role.HEARTS),
                        _("This column is read as the hearts, and not %(other)s.")
                        % {"other": quoted(unused[column])},
                    )
