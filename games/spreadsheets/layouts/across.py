"""Questions about a row that holds several scores: is each header a player, and is each score read?"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from django.utils.translation import gettext as _

from games.names import fold
from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.accounting import ask_role, cells_of, unread_columns
from games.spreadsheets.layouts.column_roles import ANSWERED, Role, meaning_of
from games.spreadsheets.layouts.contents import are_hearts, are_names, is_total_of_hearts
from games.spreadsheets.layouts.header_row import ROWS_SEARCHED, Layout
from games.spreadsheets.layouts.proposals import series_choice, series_in
from games.spreadsheets.layouts.wide import shared_words
from games.spreadsheets.matching.spelling import spelling_key
from games.spreadsheets.notes import Answer, Choice, Notes, listed, quoted
from games.spreadsheets.values.cells import decimal_number, is_absent

_MOST_COMPUTED = 3  # columns that follow from the players', in one tab
_MOST_EQUAL_BY_CHANCE = 3
_INITIAL = len("E.")
_NEAR = 0.51  # a mean is shown rounded


def ask_about_wide_row(header: Layout, rows: list[Row], notes: Notes) -> None:
    players = {column: view for column, view in header.views.items() if Role.PLAYER in view.fixed}
    if players:
        _ask_about_shared_words(header, players, notes)
        _ask_about_unlikely_players(header, players, rows, notes)
    elif header.is_a_row_a_table:
        _ask_about_another_seat(header, rows, notes)
    elif header.views:
        _ask_about_other_games(header, rows, notes)


def _ask_about_shared_words(header: Layout, players: dict[int, Layout], notes: Notes) -> None:
    """The word may be a family's name, or say what the column holds."""
    names = [view.fixed[Role.PLAYER] for view in players.values()]
    if all(spelling_key(name) in header.answers.members for name in names):
        return
    for word in shared_words(names):
        if header.answers.keeps(word) is None:
            text = _("The headers %(columns)s share the word %(word)s. Is it part of the players' names?")
            choices = [
                Choice(_("No, leave it out"), (Answer("kept", False, word),)),
                Choice(_("Yes, keep it"), (Answer("kept", True, word),)),
            ]
            notes.ask(
                header.place(header.row), text % {"columns": listed(names[:3]), "word": quoted(word)}, choices
            )


def _ask_about_unlikely_players(
    header: Layout, players: dict[int, Layout], rows: list[Row], notes: Notes
) -> None:
    computed, odd = set(_computed_columns(list(players), rows)), _odd_columns(header, players, rows)
    for column, view in reversed(players.items()):
        name, cells = view.fixed[Role.PLAYER], [c for c in cells_of(column, rows) if not is_absent(c)]
        is_known = spelling_key(name) in header.answers.members
        if header.meanings[column].rank == ANSWERED or is_known or not cells:
            continue
        is_constant = len(cells) > _MOST_EQUAL_BY_CHANCE and len(set(cells)) == 1
        lacking = [role.name.lower() for role in (Role.GAME, Role.TABLE) if role not in header]
        roles = [*lacking, "ignore", "own hearts"] if cells[0] == "1" else ["ignore", "own hearts", *lacking]
        if column in computed:
            why = _("The column %(column)s follows from the others, so it may not be a player's.")
            ask_role(header, column, ["own hearts"] * (len(cells) == 1) + roles, notes, why)  # once is chance
            computed.clear()  # the others may follow only from this one
        elif meaning_of(name) or is_constant or not all(map(is_total_of_hearts, cells)):
            ask_role(header, column, roles, notes, _("The column %(column)s may not be a player's."))
        elif column in odd and not header.answers.explains(name):
            why = _("The column %(column)s may not be a player's.")
            ask_role(header, column, ["own hearts", *roles], notes, why)


def _odd_columns(header: Layout, players: dict[int, Layout], rows: list[Row]) -> set[int]:
    """The few that are unlike the rest: never absent, a stranger in every game, or named in another way."""
    names = {column: view.fixed[Role.PLAYER] for column, view in players.items()}
    played = [row for row in rows[:ROWS_SEARCHED] if row.cells.keys() & players]
    always = {c for c in players if not any(is_absent(row.cells.get(c, "-")) for row in played)}
    strangers = {c for c, name in names.items() if spelling_key(name) not in header.answers.members}
    one_word = {c for c, name in names.items() if sum(len(word) > _INITIAL for word in name.split()) < 2}

    def if_few(columns: set[int]) -> set[int]:
        return columns if len(columns) * 2 < len(players) - len(columns) else set()

    never_absent = if_few(always) if len(played) > _MOST_EQUAL_BY_CHANCE else set()
    return never_absent | (if_few(strangers) & always) | if_few(one_word) | if_few(set(players) - one_word)


def _computed_columns(columns: Sequence[int], rows: Sequence[Row]) -> Iterator[int]:
    """Those that are, wherever filled, one same function of the players' scores."""
    scores = [
        {c: float(n) for c in columns if c in row.cells and (n := decimal_number(row.cells[c])) is not None}
        for row in rows[:ROWS_SEARCHED]
    ]
    scores = [row for row in scores if len(row) > 1]
    usual = [column for column in columns if sum(column in row for row in scores) * 2 > len(scores)]
    for count in range(1, _MOST_COMPUTED + 1):
        for suspects in combinations(usual[-MAX_PLAYERS - _MOST_COMPUTED :], count):
            results = [_functions([n for c, n in row.items() if c not in suspects]) for row in scores]
            for column in suspects:
                fits = (
                    {name for name, value in found.items() if abs(value - row[column]) < _NEAR}
                    for found, row in zip(results, scores, strict=True)
                    if column in row
                )
                if set.intersection(*fits):
                    yield column


def _functions(scores: list[float]) -> dict[str, float]:
    if len(scores) < MIN_PLAYERS:
        return {}
    best, second, *_others, worst = sorted(scores, reverse=True)
    sums = {"sum": sum(scores), "count": len(scores), "mean": sum(scores) / len(scores)}
    return sums | {"best": best, "worst": worst, "lead": best - second, "spread": best - worst}


def _ask_about_another_seat(header: Layout, rows: list[Row], notes: Notes) -> None:
    unread, seat = unread_columns(header, rows), len(set(header.views.values())) + 1
    for column, cells in unread.items():
        score = next((other for other in unread if other > column and are_hearts(unread[other])), None)
        if score and are_names(cells) and len(cells) == len(unread[score]):
            pair = listed(map(header.names.of, (column, score)))
            choices = [
                header.choice(_("Yes, another player"), {column: f"player {seat}", score: f"hearts {seat}"}),
                header.choice(_("No, leave it out"), dict.fromkeys((column, score), "ignore")),
            ]
            text = _("The columns %(columns)s aren't read. Are they another player and their hearts?")
            return notes.ask(header.place_of_column(header.row, column), text % {"columns": pair}, choices)
    return None


def _ask_about_other_games(header: Layout, rows: list[Row], notes: Notes) -> None:
    unread, games = unread_columns(header, rows), len(set(header.views.values()))
    unread = {column: cells for column, cells in unread.items() if column != header.total_column}
    if Role.TABLE not in header and Role.TABLE not in header.numbered:
        for columns in series_in(header, list(unread)):
            names = listed(map(header.names.of, columns))
            choices = [
                series_choice(header, columns, _("Each game's table: %(columns)s"), "table"),
                header.choice(_("Leave out"), dict.fromkeys(columns, "ignore")),
            ]
            text = _("The columns %(columns)s aren't read. What do they hold?") % {"columns": names}
            return notes.ask(header.place_of_column(header.row, columns[0]), text, choices)
    for column, cells in unread.items():
        if are_hearts(cells):
            is_numbered = any(map(str.isdigit, fold(header.row.cells.get(column, ""))))
            roles = [f"hearts {games + 1}", "ignore"]
            return ask_role(header, column, roles if is_numbered else roles[::-1], notes)
    return None
