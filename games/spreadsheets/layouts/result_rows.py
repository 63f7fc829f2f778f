"""The rows of a results file: who scored what, under which date, game and table."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from uuid import UUID

from django.utils.translation import gettext as _

from games.models.clubs.sheets import MAX_GAME_OR_TABLE
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.block_titles import above_header, heading
from games.spreadsheets.layouts.column_roles import ANSWERED, Key, Role
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.labels import Labels
from games.spreadsheets.layouts.line import Line
from games.spreadsheets.layouts.records import Break, Record
from games.spreadsheets.layouts.totals_and_footnotes import is_sentence
from games.spreadsheets.matching.mentions import Mention, read_mention
from games.spreadsheets.notes import Notes, Place, quoted
from games.spreadsheets.values import dates
from games.spreadsheets.values.cells import (
    game_number,
    is_absent,
    is_dash,
    is_ditto,
    is_spreadsheet_error,
    table_label,
    whole_number,
    wrong_cell,
    yes_or_no,
)

_CARRIED = (Role.DATE, Role.GAME, Role.TABLE)
_ENDING_IN_A_SCORE = re.compile(r"[ :=]\d\d?(?: ?(?:pts?|points|c(?:œ|oe)urs|hearts))?$")
Hearts = tuple[int | None, tuple[int | None, ...]]  # the total, and each round's


class TabReader:
    def __init__(self, header: Layout, date_cells: dict[str, Place], notes: Notes) -> None:
        self.header, self.notes, self.date_cells = header, notes, date_cells
        self.number, self.game, self.table = cache(whole_number), cache(game_number), cache(table_label)
        self.first_spelling = cache(self._first_spelling)
        self.carried: dict[Role, str] = {}
        self.days: dict[dates.Written, str] = {}  # the first cell of each, whatever its time of day
        self.lost: set[Role] = set()  # unreadable above, and told once
        self.has_table = False
        self.labels = Labels()
        self.people: dict[object, Mention] = {}
        self.scores: dict[object, Hearts] = {}
        for role, (cell, place) in above_header(header).items():
            self._carry(role, cell, place)
            if cell != header.answers.date:
                notes.warn(place, _("%(cell)s is taken to hold for the rows below.") % {"cell": quoted(cell)})

    def lines(self, records: Iterable[Record]) -> Iterator[Line]:
        for block in _blocks(records):
            is_prose = all(len(record.row.cells) == 1 for record in block)
            after = block[0].after
            for layout, row, _after in block:
                views = _views_of(layout, row)
                first = views[0] if views else layout
                may_be_text = not layout.views or not views or len(row.cells) == 1
                if may_be_text and self._pass_over(first, row, is_prose or _is_footnote(first, row)):
                    after = Break.OTHER_ROW if after is Break.NONE else after
                    continue
                if not views:  # someone who didn't play
                    self._carry_from_spare_row(layout, row)
                lines = [self._line(view, row, after) for view in views]
                if layout.views:
                    self._check_total(layout, row, lines)
                yield from lines
                after = Break.NONE

    def _pass_over(self, layout: Layout, row: Row, is_prose: bool) -> bool:
        """Deals with a row that isn't a player's: a heading, a note, a spare row or an unlabelled sum."""
        name, total = layout.name(row), _score_cell(layout, row, Role.HEARTS)
        if name and total and not is_prose:  # nearly every row
            return False
        has_rounds = any(_score_cell(layout, row, number) for number in layout.rounds)
        is_struck_out = is_dash(name) and not name.isalpha() and not total and not has_rounds
        has_player = bool(name or layout.cell(row, Role.NUMBER)) and not is_struck_out
        if has_player and (total or has_rounds) and not is_prose:
            return False
        found = heading(" ".join(row.cells.values()), layout.answers)
        if found and found.cells:
            for role, cell in found.cells.items():
                self._carry(role, cell, layout.place(row))
        elif found and Role.IGNORED in map(layout.answers.role_of, (*found.numbered, found.beside_a_date)):
            self.notes.warn(layout.place(row), _("A row of remarks is passed over."))
        elif is_prose and Role.DATE not in layout and self.number(total) is None:
            self._pass_a_possible_heading(layout, row)
        elif not has_player and not has_rounds and (not total or (layout.rounds and total == "0")):
            self._carry_from_spare_row(layout, row)
        elif is_prose and self.number(total) is None:
            self.notes.warn(layout.place(row), _("A row of remarks is passed over."))
        else:
            return False
        return True

    def _check_total(self, layout: Layout, row: Row, lines: list[Line]) -> None:
        """Without it, a game or a player whose header is misspelt would be lost with hardly a word."""
        if layout.total_column in row.cells and (total := self.number(row.cells[layout.total_column])):
            read = sum(line.total or 0 for line in lines)
            if total != read and all(line.is_sound for line in lines):
                text = _("The scores that are read add up to %(sum)d, not %(total)d. Is a column not read?")
                place = layout.place_of_column(row, layout.total_column)
                self.notes.warn(place, text % {"sum": read, "total": total})
                layout.total_column = -1  # once is enough

    def _carry_from_spare_row(self, layout: Layout, row: Row) -> None:
        for role in _CARRIED:
            if not (cell := layout.cell(row, role)):
                continue
            if self._is_readable(role, cell):
                self._carry(role, cell, layout.place(row, role))
            else:
                self._pass_a_possible_heading(layout, row)

    def _pass_a_possible_heading(self, layout: Layout, row: Row) -> None:
        """It may head another meeting, so the date above it isn't repeated below."""
        self.notes.warn(layout.place(row), _("A row of remarks is passed over."))
        self.carried.pop(Role.DATE, None)

    def _is_readable(self, role: Role, cell: str) -> bool:
        if role is Role.DATE:
            return bool(dates.parse(cell))
        label = self.game(cell) if role is Role.GAME else self.table(cell)
        return isinstance(label, str) or 1 <= (label or 0) <= MAX_GAME_OR_TABLE

    def _first_spelling(self, date: str) -> str:
        return self.days.setdefault(day, date) if (day := dates.parse(date)) else date

    def _carry(self, role: Role, cell: str, place: Place) -> None:
        self.lost.discard(role)
        cell = self.first_spelling(cell) if role is Role.DATE else cell
        self.has_table = role is Role.TABLE or (self.has_table and cell == self.carried.get(role))
        self.carried[role] = cell
        if role is Role.DATE:
            self.date_cells.setdefault(cell, place)
        elif not self._is_readable(role, cell):
            self.lost.add(role)
            text = _("%(cell)s is not a game or table number. Number them 1, 2, 3.") % {"cell": quoted(cell)}
            if place.column is not None and cell[0].isalpha() and not is_spreadsheet_error(cell):
                label = _("These are names: number them in the order met")
                self.notes.ask(place, text, [self.header.choice(label, {place.column: role.name.lower()})])
            else:
                self.notes.error(place, wrong_cell(cell, text))

    def _line(self, layout: Layout, row: Row, after: Break) -> Line:
        for role in _CARRIED:
            if role in layout.fixed or not (cell := layout.cell(row, role)):
                continue
            if role is Role.DATE:
                cell = self.first_spelling(cell)
            elif layout.rank(role) == ANSWERED:
                cell = self.labels.number(layout, role, cell, self.carried.get(Role.DATE))
            if (cell != self.carried.get(role) or role in self.lost) and not is_ditto(cell):
                self._carry(role, cell, layout.place(row, role))
        if Role.DATE not in self.carried and Role.DATE not in self.lost:
            self.lost.add(Role.DATE)
            self.notes.error(layout.place(row, Role.DATE), _("The date is missing."))
        who = self._who(layout, row)
        errors = len(self.notes.errors)
        total, rounds = self._scores(layout, row)
        online_id = self._online_id(layout, row)
        states_table = bool(table := layout.cell(row, Role.TABLE)) and not is_ditto(table)
        self.has_table = self.has_table or states_table
        if lacks_table := Role.TABLE in layout.own and not table:
            text = _("The table of game %(game)s is missing.") % {"game": layout.fixed[Role.GAME]}
            self.notes.error(layout.place(row, Role.TABLE), text)
        return Line(
            layout,
            row,
            after,
            date="" if self.lost or lacks_table else self.carried[Role.DATE],
            game=self.game(layout.fixed.get(Role.GAME) or self.carried.get(Role.GAME, "1")) or 1,
            table=self.table(self.carried.get(Role.TABLE, "1")) or 1,
            has_table=self.has_table,
            states_table=states_table,
            online_id=online_id,
            who=who,
            total=total,
            rounds=rounds,
            is_sound=len(self.notes.errors) == errors,
            has_game=Role.GAME in self.carried or Role.GAME in layout.fixed,
        )

    def _who(self, layout: Layout, row: Row) -> Mention | None:
        """A season names each player many times."""
        key = (layout, *map(row.cells.get, layout.person_columns))
        if not (who := self.people.get(key)):
            errors = len(self.notes.errors)
            if (who := read_mention(layout, row, self.notes)) and len(self.notes.errors) == errors:
                self.people[key] = who
        return who

    def _scores(self, layout: Layout, row: Row) -> Hearts:
        key = (layout, *map(row.cells.get, layout.score_columns))
        if not (scores := self.scores.get(key)):
            errors, total = len(self.notes.errors), self._score(layout, row, Role.HEARTS)
            scores = total, tuple(self._score(layout, row, number) for number in layout.rounds)
            if len(self.notes.errors) == errors:
                self.scores[key] = scores
        return scores

    def _score(self, layout: Layout, row: Row, key: Key) -> int | None:
        number = self.number(cell := layout.cell(row, key))
        if number is None and cell and not is_dash(cell):
            expected = _("%(cell)s is not a whole number of hearts.") % {"cell": quoted(cell)}
            self.notes.error(layout.place(row, key), wrong_cell(cell, expected))
        return number

    def _online_id(self, layout: Layout, row: Row) -> UUID | None:
        cell = layout.cell(row, Role.ONLINE)
        try:
            return UUID(cell) if cell else None
        except ValueError:
            if yes_or_no(cell) is not False:
                self.notes.error(
                    layout.place(row, Role.ONLINE),
                    _("%(cell)s is not an online game's id. Leave it empty for a game on paper.")
                    % {"cell": quoted(cell)},
                )
            return None


def _views_of(layout: Layout, row: Row) -> list[Layout]:
    """One for each score that the row holds."""
    if not layout.views:
        return [layout]
    filled = (column for column, cell in row.cells.items() if column in layout.views and not is_absent(cell))
    views = dict.fromkeys(layout.views[column] for column in sorted(filled))
    # A formula leaves 0 at a seat that nobody took.
    return [view for view in views if view.name(row) or view.cell(row, Role.HEARTS) != "0"]


def _is_footnote(layout: Layout, row: Row) -> bool:
    """Neither "Léa" nor "Léa : 12" is one: her hearts are missing from their cell."""
    if len(row.cells) > 1:
        return False
    text = layout.name(row) or layout.cell(row, Role.HEARTS)
    return is_sentence(text) and not _ENDING_IN_A_SCORE.search(text)


def _score_cell(layout: Layout, row: Row, key: Key) -> str:
    return "" if is_dash(cell := layout.cell(row, key)) else cell


def _blocks(records: Iterable[Record]) -> Iterator[list[Record]]:
    block: list[Record] = []
    for record in records:
        if block and record.after is not Break.NONE:
            yield block
            block = []
        block.append(record)
    if block:
        yield block
