"""A "Manche" or "Round" column. It numbers a game's rounds, but many clubs call the game itself so."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.rules.bets import HEARTS_AT_AN_END
from games.spreadsheets.answers import role_label
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.block_titles import above_header
from games.spreadsheets.layouts.column_roles import ANSWERED, Role
from games.spreadsheets.layouts.contents import (
    HIGHEST_TOTAL,
    are_hearts,
    are_rounds,
    are_running_totals,
    figures_in,
)
from games.spreadsheets.layouts.header_row import ROWS_SEARCHED, Layout
from games.spreadsheets.layouts.line import Line
from games.spreadsheets.layouts.proposals import choice_for
from games.spreadsheets.layouts.unread import cells_of
from games.spreadsheets.notes import Notes, quoted
from games.spreadsheets.values.cells import game_number, is_ditto, wrong_cell

Rounds = dict[str, list[Line]]  # one table's lines, by what their round's cell says


def settle_round_column(header: Layout, rows: list[Row], notes: Notes) -> None:
    """Makes it the game's, or leaves it unread, where the scores are those of whole games."""
    if Role.ROUND not in header or header.rank(Role.ROUND) == ANSWERED:
        return
    readers, column = set(header.views.values()) or {header}, header.columns[Role.ROUND][0]
    scores = [
        cell for reader in readers for c in reader.columns.get(Role.HEARTS, ()) for cell in cells_of(c, rows)
    ]
    if not cells_of(column, rows):
        header.recast(Role.ROUND, Role.IGNORED)
    elif any(Role.GAME in reader for reader in readers) or Role.GAME in above_header(header):
        if header.rounds or not are_rounds(scores) or len(set(cells_of(column, rows))) == 1:
            header.recast(Role.ROUND, Role.IGNORED)
    elif header.rounds or any(HEARTS_AT_AN_END < score <= HIGHEST_TOTAL for score in figures_in(scores)):
        if header.rounds or not _adds_up_as_it_goes(header, rows):
            header.recast(Role.ROUND, Role.GAME)
            return
        text = _(
            "The scores grow from round to round. If they are running totals, keep only the last, "
            "and send the file again."
        )
        choice = header.choice(_("Each is a whole game"), {column: "game"})
        notes.ask(header.place(header.row, Role.ROUND), text, [choice])
    else:
        text = _(
            "No score is above 5, so %(column)s could number the rounds of one game, or whole games. Which?"
        )
        choices = [header.choice(role_label(role), {column: role}) for role in ("round", "game")]
        notes.ask(
            header.place(header.row, Role.ROUND), text % {"column": quoted(header.names.of(column))}, choices
        )


def _adds_up_as_it_goes(header: Layout, rows: list[Row]) -> bool:
    """Whether each of the first games starts with no more than a round pays, and only grows."""
    games: dict[str, list[list[float]]] = defaultdict(list)  # by player
    number = None
    for row in rows[:ROWS_SEARCHED]:
        number = game_number(header.cell(row, Role.ROUND)) or number
        for reader in set(header.views.values()) or {header}:
            if hearts := figures_in([reader.cell(row, Role.HEARTS)]):
                own = games[reader.name(row)]
                if number == 1 or not own:
                    own.append([])
                own[-1] += hearts
    every = [game for own in games.values() for game in own]
    return all(game[0] <= HEARTS_AT_AN_END for game in every) and are_running_totals(every)


def ask_about_round_columns(header: Layout, rows: list[Row], notes: Notes) -> None:
    """ "Manche 1", "Manche 2" may hold whole games."""
    columns = [header.columns[number][0] for number in header.rounds if number in header]
    if not columns or header.views or Role.GAME in header or header.meanings[columns[0]].rank == ANSWERED:
        return
    cells = [cell for column in columns for cell in cells_of(column, rows)]
    by_player = (figures_in(row.cells.get(column, "") for column in columns) for row in rows[:ROWS_SEARCHED])
    if are_hearts(cells) and not are_rounds(cells) and not are_running_totals(by_player):
        text = _("No round pays more than 5 hearts. Does each of these columns hold a whole game?")
        choices = [choice_for(header, columns, role) for role in ("hearts #", "round #")]
        notes.ask(header.place_of_column(header.row, columns[0]), text, choices)


def add_up_rounds(lines: Sequence[Line], notes: Notes) -> Iterator[Line]:
    """A line for each player's game, out of a line for each of their rounds."""
    for table in rounds_by_table(lines):
        by_player: dict[object, dict[int, Line]] = defaultdict(dict)
        errors = len(notes.errors)
        for cell, played in table.items():
            if not (number := game_number(cell)):
                text = _("%(cell)s is not a round's number. Number them 1, 2, 3.") % {"cell": quoted(cell)}
                notes.error(played[0].place(Role.ROUND), wrong_cell(cell, text))
                continue
            for line in played:
                if (first := by_player[line.player].setdefault(number, line)) is not line and line.who:
                    text = _("This player's round is also on row %(row)d. Is a game or a table missing?")
                    notes.error(line.place(Role.ROUND), text % {"row": first.row.number})
        numbers = sorted({number for rounds in by_player.values() for number in rounds})
        for who, rounds in by_player.items():
            if who and (missing := [number for number in numbers if number not in rounds]):
                text = _("This player has no row for round %(number)d, which the others played.")
                notes.error(rounds[min(rounds)].place(Role.PLAYER), text % {"number": missing[0]})
        if len(notes.errors) == errors and None not in by_player:
            yield from (_game_of([rounds[number] for number in numbers]) for rounds in by_player.values())


def _game_of(rounds: list[Line]) -> Line:
    hearts, is_sound = tuple(line.total for line in rounds), all(line.is_sound for line in rounds)
    return replace(rounds[0], total=None, rounds=hearts, is_sound=is_sound, round_lines=rounds)


def rounds_by_table(lines: Sequence[Line]) -> list[Rounds]:
    tables: dict[object, Rounds] = defaultdict(lambda: defaultdict(list))
    cell = ""
    for line in lines:
        if (written := line.layout.cell(line.row, Role.ROUND)) and not is_ditto(written):
            cell = written
        tables[line.layout.tab.name, line.date, line.game, line.table][cell].append(line)
    return list(tables.values())
