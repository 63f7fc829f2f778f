"""Which lines make one table, when the file's columns don't say."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from django.utils.translation import gettext as _

from games.rules.bets import HEARTS_AT_AN_END
from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS, rounds_in_game
from games.spreadsheets.layouts.column_roles import Role, is_idle
from games.spreadsheets.layouts.line import Line
from games.spreadsheets.layouts.records import Break
from games.spreadsheets.layouts.rounds import rounds_by_table
from games.spreadsheets.layouts.unread import MOST_COLUMNS, ROWS_SAMPLED, ask_role
from games.spreadsheets.matching.spelling import spelling_key
from games.spreadsheets.notes import Notes
from games.spreadsheets.values.cells import game_number, label_number, table_label
from games.spreadsheets.values.dates import is_like_a_date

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


def ask_about_unread_numbering(lines: Sequence[Line], notes: Notes) -> bool:
    """Whether an unread column could give a table, a game or a round. Call it before `number_rows`."""
    for (_tab, settled), group in groupby(lines, lambda line: (line.layout.tab.name, line.layout.settled)):
        played = [line for line in group if not line.online_id]
        unread = sorted({column for line in played for column in line.row.cells} - settled)[:MOST_COLUMNS]
        sheets = [sheet for table in rounds_by_table(played) for sheet in table.values()] if unread else []
        if unread and (_ask_about_split(sheets, unread, notes) or _ask_about_labels(sheets, unread, notes)):
            return True
    return False


def _ask_about_split(sheets: list[list[Line]], unread: list[int], notes: Notes) -> bool:
    """About a column that cuts what would be one sheet into several."""
    for lines in (lines for lines in sheets if len(lines) >= MAX_PLAYERS):
        layout, roles = lines[0].layout, _lacking(lines[0])
        if has_repeats := len({line.player for line in lines}) < len(lines):
            why = _("The column %(column)s isn't read, but it tells a player's rows apart.")
            roles = [*reversed(roles), *["round"] * (Role.ROUND not in layout)]
        else:
            why = _("The column %(column)s isn't read, but it splits a table's rows.")
        columns = unread if has_repeats or len(lines) > MAX_PLAYERS or _could_be_two_tables(lines) else []
        if layout.is_a_row_a_table:  # its rows are apart already, and only their games may be wrong
            roles = ["game"] * (has_repeats and not lines[0].has_game)
            if roles and Role.ROUND not in layout and all((x.total or 0) <= HEARTS_AT_AN_END for x in lines):
                roles.insert(0, "round")
            columns = [column for column in columns if not _tells_of_one_table(column, lines)]
        for column in columns if roles else ():
            if _splits(column, lines, has_repeats):
                is_numbered = game_number(lines[-1].row.cells.get(column, "1"))
                ask_role(
                    layout, column, [*(r for r in roles if r != "round" or is_numbered), "ignore"], notes, why
                )
                return True
    return False


def _tells_of_one_table(column: int, lines: Sequence[Line]) -> bool:
    """Like its total, its winner, the time it was sent or a remark."""
    layout, cell = lines[0].layout, lines[0].row.cells.get(column, "")
    is_a_player = any(line.who and spelling_key(line.who.name) == spelling_key(cell) for line in lines)
    is_known = is_a_player or is_like_a_date(cell) or column in layout.meanings
    return not cell or is_known or is_idle(layout.row.cells.get(column, ""))


def _splits(column: int, lines: Sequence[Line], has_repeats: bool) -> bool:
    """Whether it cuts the lines into groups, each of which could be a table."""
    written = [line.row.cells.get(column, "") for line in lines]
    above = ""
    merged = [above := cell or above for cell in written]
    for cells in [merged] if lines[0].layout.is_a_row_a_table else [written, merged]:
        groups: dict[str, list[object]] = defaultdict(list)
        for cell, line in zip(cells, lines, strict=True):
            groups[cell].append(line.player)
        are_tables = all(len(set(group)) == len(group) >= MIN_PLAYERS for group in groups.values())
        is_in_blocks = len(list(groupby(cells))) == len(groups)
        if are_tables and len(groups) > 1 and (has_repeats or is_in_blocks or not lines[0].has_table):
            return True
    return False


def _ask_about_labels(sheets: list[list[Line]], unread: list[int], notes: Notes) -> bool:
    """About a column that gives each sheet one small number or a letter."""
    layout, roles = sheets[0][0].layout, _lacking(sheets[0][0])
    sheets = [[line] for lines in sheets for line in lines] if layout.is_a_row_a_table else sheets
    for column in (column for column in unread if roles and column not in layout.meanings):
        labels = [
            {table_label(line.row.cells[column]) for line in lines if column in line.row.cells}
            for lines in sheets[:ROWS_SAMPLED]
        ]
        found = set().union(*labels)
        is_first = bool(found & {1, "a"})
        is_one_each = all(len(own) == 1 for own in labels)
        if is_one_each and {1} != found <= _LABELS and (is_first or not layout.is_a_row_a_table):
            ask_role(layout, column, [*roles, "ignore"] if is_first else ["ignore", *roles], notes)
            return True
    return False


def _lacking(line: Line) -> list[str]:
    return ["table"] * (not line.has_table) + ["game"] * (not line.has_game)


def is_one_table(lines: Sequence[Line], notes: Notes) -> bool:
    """Two tables of three must never pass for one of six. False comes with its error."""
    first, *rest = lines
    if first.online_id or first.layout.is_a_row_a_table:
        return True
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
