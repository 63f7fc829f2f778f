"""How many tables, of what sizes, and how often people meet again."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from math import ceil, comb
from typing import TypeVar

from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS

DEFAULT_SIZE = 4

Table = list[int]
Game = list[Table]
Someone = TypeVar("Someone", bound=Hashable)


def table_sizes(players: int, preferred: int) -> list[int]:
    """Table sizes, largest first and within one of each other, nearest `preferred`. Ties: more tables."""
    counts = range(ceil(players / MAX_PLAYERS), players // MIN_PLAYERS + 1)
    count = min(counts, key=lambda count: (abs(Fraction(players, count) - preferred), -count))
    return _even_shares(players, count)


def seat_in_order(players: Sequence[Someone], sizes: Iterable[int]) -> list[list[Someone]]:
    waiting = iter(players)
    return [[next(waiting) for _ in range(size)] for size in sizes]


def seat_by_rank(best_first: Sequence[Someone], preferred: int) -> list[list[Someone]]:
    """For a final: the leaders share the first table, and odd-sized tables come last."""
    sizes = sorted(table_sizes(len(best_first), preferred), key=lambda size: abs(size - preferred))
    return seat_in_order(best_first, sizes)


def pairings(tables: Iterable[Iterable[Someone]]) -> Counter[frozenset[Someone]]:
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def count_repeats(tables: Iterable[Iterable[Someone]]) -> int:
    """Over all pairs, each time that they meet after their first."""
    return sum(times - 1 for times in pairings(tables).values())


def fewest_repeats(sizes: Sequence[int], games: int, fresh_pairs: int) -> int:
    """A lower bound on any draw's repeats. Reaching it ends the search; it can't always be reached."""
    for_want_of_pairs = games * sum(comb(size, 2) for size in sizes) - fresh_pairs
    # A table with more players than there are tables can't be wholly split up in a later game.
    kept_together = fewest_together(sizes, len(sizes))
    return max(for_want_of_pairs, (games - 1) * kept_together)


def fewest_together(groups: Iterable[int], tables: int) -> int:
    """Pairs of one group who share a table, when groups of these sizes are spread as evenly as can be."""
    return sum(comb(share, 2) for group in groups for share in _even_shares(group, tables))


def _even_shares(total: int, count: int) -> list[int]:
    share, extra = divmod(total, count)
    return [share + 1] * extra + [share] * (count - extra)
