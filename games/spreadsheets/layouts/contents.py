"""What a column's cells could be, whatever its header. It decides what to ask, and never what to read."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from games.names import fold
from games.rules.bets import HEARTS_AT_AN_END
from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS, rounds_in_game
from games.spreadsheets.layouts.column_roles import count_headers
from games.spreadsheets.values.cells import (
    decimal_number,
    game_number,
    is_absent,
    table_label,
    whole_number,
    yes_or_no,
)
from games.spreadsheets.values.dates import is_like_a_date

HIGHEST_TOTAL = HEARTS_AT_AN_END * rounds_in_game(MAX_PLAYERS)
_SLIPS = 0.2  # the share of a column's cells that may be mistyped
_LONGEST_NAME_IN_WORDS = 5
_MOST_KINDS = 8
_FEWEST_RISES = 5
_NEAR = 0.51  # a mean is shown rounded
PHONE_NUMBER = re.compile(r"(?:0|\+\d\d ?)\d(?:[ .]?\d\d){4}")
_ADDRESS = re.compile("@|://")
_WORD = re.compile(r"[^\W\d]{3}")


def is_figure(cell: str) -> bool:
    return decimal_number(cell) is not None or is_like_a_date(cell)


def is_total_of_hearts(cell: str) -> bool:
    """No game ends on one heart."""
    return (number := whole_number(cell)) is not None and 0 <= number <= HIGHEST_TOTAL and number != 1


def are_dates(cells: Sequence[str]) -> bool:
    return _mostly(is_like_a_date, cells)


def are_numbers(cells: Sequence[str]) -> bool:
    return _mostly(lambda cell: decimal_number(cell) is not None, cells)


def are_hearts(cells: Sequence[str]) -> bool:
    return _mostly(is_total_of_hearts, cells)


def are_rounds(cells: Sequence[str]) -> bool:
    return _mostly(lambda cell: (whole_number(cell) or 0) <= HEARTS_AT_AN_END, cells)


def are_names(cells: Sequence[str]) -> bool:
    return _mostly(_is_name, cells)


def are_phone_numbers(cells: Sequence[str]) -> bool:
    return _mostly(lambda cell: bool(PHONE_NUMBER.fullmatch(cell)), cells)


def are_running_totals(players: Iterable[Sequence[float]]) -> bool:
    """Whether each player's figures only grow, and often enough to be no chance."""
    steps = [later - earlier for figures in players for earlier, later in pairwise(figures)]
    return min(steps, default=0) >= 0 and sum(step > 0 for step in steps) >= _FEWEST_RISES


def are_kinds(cells: Sequence[str], rows: int) -> bool:
    """A few words or marks, as statuses and categories are. They, or their gaps, tell some rows apart."""
    kinds = set(map(fold, cells))
    if len(kinds) > _MOST_KINDS or (len(kinds) < 2 and len(cells) >= rows):
        return False
    return sum(map(_is_kind, cells)) >= (1 - _SLIPS) * len(cells)


def _is_kind(cell: str) -> bool:
    is_words = _WORD.search(cell[:200]) and not _ADDRESS.search(cell) and not is_like_a_date(cell)
    return bool(is_words or _is_name(cell)) or yes_or_no(cell) is not None or not any(map(str.isalnum, cell))


def is_like_a_whole_name(text: str) -> bool:
    """ "Léa Exemple" and "Léa E." are. "Léa", "Bonus" and "Catégorie Juniors" can't be told apart."""
    return sum(word != word.lower() for word in text.split()) > 1 and not count_headers(text.split())


def figures_in(cells: Iterable[str]) -> list[float]:
    return [float(number) for cell in cells if (number := decimal_number(cell)) is not None]


def follows_from(rows: Iterable[tuple[float, list[float]]]) -> bool:
    """Whether each row's figure is one same function of the scores that come with it."""
    fitting: set[int] | None = None
    for figure, scores in rows:
        if len(scores) < MIN_PLAYERS:
            return False
        best, second, *_others, worst = sorted(scores, reverse=True)
        mean = sum(scores) / len(scores)
        results = (sum(scores), len(scores), mean, best, worst, best - second, best - worst)
        here = {index for index, result in enumerate(results) if abs(result - figure) < _NEAR}
        if not (fitting := here if fitting is None else fitting & here):
            return False
    return bool(fitting)


def could_be(role: str, cells: Sequence[str]) -> bool:
    """`role` is named as an answer names it."""
    tests = {"date": are_dates, "hearts": are_hearts, "points": are_numbers, "player": are_names}
    return tests[role](cells) if role in tests else bool(cells)


def likelihood(role: str, cells: Sequence[str]) -> tuple[float, ...]:
    """To put the likeliest column first. Hearts vary more than points for places, and points beat counts."""
    figures = figures_in(cells)
    variety, size = len(set(cells)), sum(figures)
    is_best_first = figures == sorted(figures, reverse=True) and variety >= (1 - _SLIPS) * len(cells)
    return could_be(role, cells), *((is_best_first, size, variety) if role == "points" else (variety, size))


def _is_name(cell: str) -> bool:
    is_words = cell[0].isalpha() and not _ADDRESS.search(cell) and len(cell.split()) <= _LONGEST_NAME_IN_WORDS
    is_another_thing = (
        yes_or_no(cell) is not None or table_label(cell) or game_number(cell) or is_like_a_date(cell)
    )
    return is_words and not is_another_thing


def _mostly(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    filled = Counter(cell for cell in cells if not is_absent(cell))
    return bool(filled) and sum(n for cell, n in filled.items() if not test(cell)) <= _SLIPS * filled.total()
