"""Which column holds what, as a header row and the organiser's answers tell it."""

import re
from bisect import bisect_right
from collections.abc import Collection, Mapping
from functools import cached_property
from itertools import islice

from games.competition.name_parts import is_made_of
from games.names import fold
from games.spreadsheets.answers import Answers
from games.spreadsheets.formats.tabs import Row, Tab
from games.spreadsheets.layouts.column_names import ColumnNames
from games.spreadsheets.layouts.column_roles import (
    ANSWERED,
    ASKED,
    NAME_ROLES,
    PERSON_ROLES,
    SHARED_ROLES,
    Key,
    Meaning,
    Role,
    meaning_of,
    numbered_meaning_of,
)
from games.spreadsheets.layouts.totals_and_footnotes import has_sum_word
from games.spreadsheets.notes import Answer, Choice, Place

HALVES = (Role.FIRST_NAME, Role.LAST_NAME)
NO_HEADER = Row(0, {})
ROWS_SEARCHED = 100
_MOST_HEADERS = 1_000
_LONGEST_SERIES = 12
_ROWS_NAMED = 20  # in which a column with no header must show
_CELLS_SAMPLED = 5_000


class Layout:
    def __init__(
        self,
        tab: Tab,
        row: Row,
        height: int,
        wanted: Collection[Key],
        recast: Mapping[Key, Key],
        answers: Answers,
    ) -> None:
        self.tab, self.row, self.height, self.answers = tab, row, height, answers
        self.wanted = wanted
        self.meanings: dict[int, Meaning] = {}
        # Several columns may have an equal claim, like "Points" and "Score". They must then agree.
        self.columns: dict[Key, list[int]] = {}
        self.numbered: dict[Key, dict[int, int]] = {}  # "Table P2" is [TABLE][2]
        self.views: dict[int, Layout] = {}  # if a row holds several scores: by column, the view that reads it
        self.fixed: Mapping[Key, str] = {}  # in a view, what its header says of every row
        self.own: Mapping[Key, int | None] = {}  # in a view, the columns that no other view has
        self.is_a_row_a_table = False
        self.total_column = -1  # of a row's several scores
        headers = islice(row.cells.items(), _MOST_HEADERS)
        found = {c: m for c, text in headers if (m := meaning_of(text) or numbered_meaning_of(text))}
        found |= self.names.answered(answers) if answers.columns else {}
        self.recalled = self.names.recalled(answers, found) if answers.remembered else {}
        # Beside a plain column of names, a question that asks for a name is about someone else.
        if any(
            m.key in (Role.PLAYER, Role.NAME) and 0 <= m.rank < ASKED and not m.nth for m in found.values()
        ):
            found = {c: m for c, m in found.items() if m.rank != ASKED or m.key not in NAME_ROLES}
        for column, meaning in sorted((found | self.recalled).items(), key=lambda item: item[1].rank):
            if meaning.key in recast and not meaning.nth:
                meaning = meaning._replace(key=recast[meaning.key])
            if meaning.key in wanted or meaning.key is Role.IGNORED:
                self.assign(column, meaning)

    @cached_property
    def names(self) -> ColumnNames:
        return ColumnNames(self.row, self.first_rows[:_ROWS_NAMED])

    def assign(self, column: int, meaning: Meaning) -> None:
        """Call it with the surest meanings first."""
        self.meanings[column] = meaning
        if meaning.nth:
            self.numbered.setdefault(meaning.key, {}).setdefault(meaning.nth, column)
        elif meaning.key is not Role.IGNORED:
            rivals = self.columns.setdefault(meaning.key, [])
            if not rivals or meaning.key in SHARED_ROLES or self.meanings[rivals[0]].rank == meaning.rank:
                rivals.append(column)
        self.use(self.columns)

    def use(self, columns: dict[Key, list[int]]) -> None:
        self.columns = columns
        for derived in ("name_roles", "whole_name", "rounds", "person_columns", "score_columns"):
            vars(self).pop(derived, None)

    def __contains__(self, key: Key) -> bool:
        return key in self.columns

    @property
    def used(self) -> set[int]:
        names = [*self.name_roles, *(HALVES if self.whole_name else ())]
        keys = [key for key in self.columns if key not in NAME_ROLES or key in names]
        return {*self.views, *(column for key in keys for column in self.columns[key])}

    @cached_property
    def settled(self) -> frozenset[int]:
        """The columns that are read, or that the organiser has said not to."""
        ignored = (c for c, m in self.meanings.items() if m.key is Role.IGNORED and m.rank == ANSWERED)
        return frozenset({*self.used, *ignored})

    @property
    def start(self) -> int:
        """The index, in the tab, of the first row below."""
        return bisect_right(self.tab.rows, self.row.number, key=lambda row: row.number)

    @property
    def first_rows(self) -> list[Row]:
        return self.tab.rows[self.start : self.start + ROWS_SEARCHED]

    def samples(self) -> dict[int, list[str]]:
        """By column, the first cells below, less any row of totals."""
        found: dict[int, list[str]] = {}
        left = _CELLS_SAMPLED
        for row in self.first_rows:
            if left < 0:
                break
            left -= len(row.cells)
            if has_sum_word(next(iter(row.cells.values()))):
                continue
            for column, cell in row.cells.items():
                found.setdefault(column, []).append(cell)
        return found

    def siblings(self, column: int) -> list[int]:
        """The columns whose headers differ from its own only by a number, sorted: "Runde 1", "Runde 2"."""
        patterns = {c: re.sub(r"\d+", "1", text) for c, text in islice(self.row.cells.items(), _MOST_HEADERS)}
        if "1" not in patterns.get(column, ""):
            return [column]
        alike = [other for other, pattern in patterns.items() if pattern == patterns[column]]
        return sorted(alike, key=lambda c: (len(self.row.cells[c]), self.row.cells[c]))[:_LONGEST_SERIES]

    @cached_property
    def whole_name(self) -> Role | None:
        """The column that a first name's and a surname's only cut in two, as in an export."""
        whole = next(
            (role for role in (Role.PLAYER, Role.NAME) if role in self and self.rank(role) <= 0), None
        )
        if not whole or not all(role in self for role in HALVES):
            return None
        rows = [[self.cell(row, role) for role in (whole, *HALVES)] for row in self.first_rows]
        cut = [cells for cells in rows if any(cells[1:])]
        agree = not cut or any(is_made_of(*cells) for cells in cut)
        return whole if agree and all(cells[0] for cells in cut) else None

    @cached_property
    def name_roles(self) -> list[Role]:
        """The columns that make up a name, in the order to write them."""
        if self.whole_name:
            return [self.whole_name]
        halves = [role for role in HALVES if role in self]
        whole = sorted((role for role in (Role.NAME, Role.PLAYER) if role in self), key=self.rank)[:1]
        if halves == [Role.FIRST_NAME]:
            return [*halves, *whole]
        if halves == [Role.LAST_NAME]:  # "Membre" and "Pseudo" are no first names
            return [*(role for role in whole if self.rank(role) <= 0), *halves]
        return whole if not halves or (whole and self.rank(*whole) == ANSWERED) else halves

    @cached_property
    def rounds(self) -> range:
        return range(1, max((key for key in self.columns if isinstance(key, int)), default=0) + 1)

    @cached_property
    def person_columns(self) -> list[int]:
        return [column for role in PERSON_ROLES for column in self.columns.get(role, ())]

    @cached_property
    def score_columns(self) -> list[int]:
        return [column for key in (Role.HEARTS, *self.rounds) for column in self.columns.get(key, ())]

    def rank(self, key: Key) -> int:
        return self.meanings[self.columns[key][0]].rank

    def cell(self, row: Row, key: Key) -> str:
        if self.fixed and key in self.fixed:
            return self.fixed[key]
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
        key = self.name_roles[0] if key is Role.PLAYER and self.name_roles else key
        if key is None or key not in self:
            return Place(self.tab.name, row.number or None)
        return self.place_of_column(row, self.columns[key][0])

    def place_of_column(self, row: Row, column: int) -> Place:
        header = self.row.cells.get(column, "")
        return Place(self.tab.name, row.number or None, column, header)

    def next_of(self, role: Role) -> int:
        """The number of the first seat or game that has no column in this role."""
        views = list(dict.fromkeys(self.views.values()))
        return next((n for n, view in enumerate(views, 1) if view.own.get(role) is None), len(views) + 1)

    def choice(self, label: str, roles: Mapping[int, str]) -> Choice:
        """The answer that gives these columns these roles."""
        return Choice(label, tuple(Answer("columns", role, self.names.of(c)) for c, role in roles.items()))

    def recast(self, key: Key, into: Key) -> None:
        """For a column whose cells show that its header means something else, or nothing."""
        for column in self.columns[key]:
            self.meanings[column] = self.meanings[column]._replace(key=into)
        for reader in {self, *self.views.values()}:
            columns = reader.columns.pop(key)
            if into is not Role.IGNORED:
                reader.columns[into] = columns
