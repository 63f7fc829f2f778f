"""Which lines make one table, when the file's columns don't say."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from django.utils.translation import gettext as _

from games.rules.bets import HEARTS_AT_AN_END
from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS, rounds_in_game
from games.spreadsheets.layouts.accounting import ask_role, unread_columns
from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.line import Line
from games.spreadsheets.layouts.records import Break
from games.spreadsheets.layouts.rounds import rounds_by_table
from games.spreadsheets.notes import Notes
from games.spreadsheets.values.cells import label_number, table_label

_LABELS = {*range(1, 31), *"abcdefghijkl"}


def number_rows(lines: Sequence[Line]) -> None:
    """Where a row is a table, it takes the first game and table that its own cells leave free."""
    taken: dict[object, set[object]] = defaultdict(set)  # by game: its players and tables
    last_game: dict[object, int] = {}  # by date and player or table
    last_table: dict[object, int] = {}  # by game
    for _row, group in groupby(lines, lambda line: id(line.row) if line.layout.is_a_row_a_table else None):
        first, *_others = row = list(group)
        if not first.layout.is_a_row_a_table:
            continue
        day, game, table = (first.layout.tab.name, first.date), first.game, first.table
        if not first.has_game:
            used = [(day, line.player) for line in row] + [(day, table)] * first.has_table
            game = 1 + max(last_game.get(key, 0) for key in used)
            last_game.update(dict.fromkeys(used, game))
        if not first.has_table or (not first.states_table and table in taken[day, game]):
            table = last_table.get((day, game), 0) + 1
        taken[day, game].add(table)
        last_table[day, game] = label_number(table)
        for line in row:
            line.game, line.table = game, table


def ask_about_unread_games(lines: Sequence[Line], notes: Notes) -> None:
    """After `number_rows`: a column that parts a date's rows into as many games may be their number."""
    by_date = defaultdict(list)
    for line in lines:
        if line.layout.is_a_row_a_table and not line.has_game:
            by_date[line.layout.tab.name, line.date].append(line)
    for played in by_date.values():
        layout, games = played[0].layout, len({line.game for line in played})
        for column in sorted(played[0].row.cells.keys() - layout.settled) if games > 1 else ():
            seats = {(line.row.cells.get(column), line.player) for line in played}
            values = {value for value, _player in seats}
            if len(seats) == len(played) and len(values) == games and None not in values:
                return _ask(layout, column, ["game"], notes, has_repeats=True)
    return None


def ask_about_unread_numbers(sheets: Sequence[Sequence[Line]], notes: Notes) -> None:
    """A column that gives each sheet one small number or a letter may be its table's or its game's."""
    by_tab = defaultdict(list)
    for lines in sheets:
        if not (lines[0].has_game and lines[0].has_table) and not lines[0].online_id:
            by_tab[lines[0].layout.tab.name].append(lines)
    for played in by_tab.values() if not notes.questions else ():
        first = played[0][0]
        for column in unread_columns(first.layout, [line.row for lines in played for line in lines]):
            labels = [
                {table_label(line.row.cells[column]) for line in lines if column in line.row.cells}
                for lines in played
            ]
            found = set().union(*labels)
            is_first = bool(found & {1, "a"})
            if (
                all(len(own) == 1 for own in labels)
                and {1} != found <= _LABELS
                and (is_first or not first.layout.is_a_row_a_table)
            ):
                roles = ["table"] * (not first.has_table) + ["game"] * (not first.has_game)
                return ask_role(
                    first.layout, column, [*roles, "ignore"] if is_first else ["ignore", *roles], notes
                )
    return None


def ask_about_unread_rounds(lines: Sequence[Line], notes: Notes) -> None:
    """Where each round has a row: a column that splits one round's rows may be their table or game."""
    for table in rounds_by_table(lines):
        if any(_ask_about_unread_column(played, notes) for played in table.values()):
            return


def is_one_table(lines: Sequence[Line], notes: Notes) -> bool:
    """Two tables of three must never pass for one of six. False comes with its error."""
    first, *rest = lines
    if first.online_id or first.layout.is_a_row_a_table:
        return True
    if _ask_about_unread_column(lines, notes):
        return False
    if not first.has_table and (apart := [line for line in rest if line.after is Break.EMPTY_ROW]):
        notes.error(
            apart[0].place(),
            _(
                "An empty row above splits this game. "
                "If it parts two tables, add a “table” column. If not, remove it."
            ),
        )
        return False
    if len(lines) != MAX_PLAYERS:
        return True
    fourth = lines[MIN_PLAYERS]
    could_be_two = _could_be_two_tables(lines)
    if could_be_two and fourth.after is not Break.NONE and not fourth.states_table:
        notes.error(
            fourth.place(Role.TABLE),
            _("This row may start a second table of three. Write its table's number in a “table” column."),
        )
        return False
    if not first.has_table:
        notes.warn(
            first.place(),
            _("Six rows are read as one table. If they are two tables of three, add a “table” column."),
        )
    elif could_be_two and _is_in_two_halves(lines):
        notes.warn(
            fourth.place(Role.TABLE),
            _("Six rows are read as one table, but look like two of three. Check their game and table."),
        )
    return True


def _ask_about_unread_column(lines: Sequence[Line], notes: Notes) -> bool:
    first, layout = lines[0], lines[0].layout
    if len(lines) < MAX_PLAYERS or layout.is_a_row_a_table:
        return False
    has_repeats = len({line.player for line in lines}) < len(lines)
    is_told = first.has_game and first.has_table
    if not has_repeats and (is_told or (len(lines) == MAX_PLAYERS and not _could_be_two_tables(lines))):
        return False
    for column in _splitting_columns(lines, has_repeats):
        roles = ["table"] * (not first.has_table) + ["game"] * (not first.has_game)
        roles = [*reversed(roles), *["round"] * (Role.ROUND not in layout)] if has_repeats else roles
        _ask(layout, column, roles, notes, has_repeats=has_repeats)
        return True
    return False


def _ask(layout: Layout, column: int, roles: list[str], notes: Notes, *, has_repeats: bool) -> None:
    why = (
        _("The column %(column)s isn't read, but it tells a player's rows apart.")
        if has_repeats
        else _("The column %(column)s isn't read, but it splits a table's rows.")
    )
    ask_role(layout, column, [*roles, "ignore"], notes, why)


def _splitting_columns(lines: Sequence[Line], has_repeats: bool) -> Iterator[int]:
    """Unread ones that cut the lines into groups, each of which could be a table."""
    for column in sorted({column for line in lines for column in line.row.cells} - lines[0].layout.settled):
        written = [line.row.cells.get(column, "") for line in lines]
        merged = list(written)
        for index in range(1, len(merged)):
            merged[index] = merged[index] or merged[index - 1]
        for cells in (written, merged) if written[0] else (written,):
            groups: dict[str, list[object]] = defaultdict(list)
            for cell, line in zip(cells, lines, strict=True):
                groups[cell].append(line.player)
            are_tables = all(len(set(group)) == len(group) >= MIN_PLAYERS for group in groups.values())
            is_in_blocks = len(list(groupby(cells))) == len(groups)
            if are_tables and len(groups) > 1 and (has_repeats or is_in_blocks or not lines[0].has_table):
                yield column


def _could_be_two_tables(lines: Sequence[Line]) -> bool:
    rounds = rounds_in_game(MIN_PLAYERS)
    return all(
        (line.total or 0) <= HEARTS_AT_AN_END * rounds and not any(line.rounds[rounds:]) for line in lines
    )


def _is_in_two_halves(lines: Sequence[Line]) -> bool:
    steps = [below.row.number - above.row.number for above, below in pairwise(lines)]
    is_apart = [step > 1 for step in steps] == [False, False, True, False, False]
    is_restated = [line.states_table for line in lines] == [True, False, False] * 2
    rounds = {sum(hearts is not None for hearts in line.rounds) for line in lines}
    return is_apart or is_restated or rounds == {rounds_in_game(MIN_PLAYERS)}
