"""What makes one draw better than another, as one whole number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from games.competition.draw.seating import Game

Numbers = NDArray[np.int64]

REPEAT = 1 << 32  # outweighs all else
ODD_TABLE = 4  # one more turn at an odd-sized table than a neighbour weighs as much as four old pairings


@dataclass(frozen=True, slots=True)
class Past:
    """What the games to draw come after. The matrices count meetings, player by player."""

    tonight: Numbers
    season: Numbers
    odd_turns: Numbers
    odd_size: int  # 0 when all tables are alike

    def cost(self, games: Sequence[Game]) -> int:
        """Repeats; then squares, which are least when pairings and odd tables are spread evenly."""
        players, tables = len(self.odd_turns), [table for game in games for table in game]
        met = self.tonight + meetings(tables, players)
        repeats = (np.maximum(met - 1, 0) - np.maximum(self.tonight - 1, 0)).sum() // 2
        odd_turns = self.odd_turns + turns_at(self.odd_size, tables, players)
        spread = _pairs_among(met + self.season) // 2 + ODD_TABLE * _pairs_among(odd_turns)
        return REPEAT * int(repeats) + spread - _pairs_among(self.tonight + self.season) // 2

    def least_spread(self, sizes: Sequence[int], games: int) -> int:
        """A floor under the cost's second part: no old pairing, and odd tables shared out perfectly."""
        turns = self.odd_turns.copy()
        for _ in range(games):
            turns[np.argsort(turns, kind="stable")[: self.odd_size * sizes.count(self.odd_size)]] += 1
        return ODD_TABLE * _pairs_among(turns)


def meetings(tables: Iterable[Sequence[int]], players: int) -> Numbers:
    met = np.zeros((players, players), dtype=np.int64)
    for table in tables:
        met[np.ix_(table, table)] += 1
    np.fill_diagonal(met, 0)
    return met


def turns_at(size: int, tables: Iterable[Sequence[int]], players: int) -> Numbers:
    seated = [player for table in tables if len(table) == size for player in table]
    return np.bincount(np.array(seated, dtype=np.int64), minlength=players).astype(np.int64)


def _pairs_among(counts: Numbers) -> int:
    return int((counts * (counts - 1)).sum()) // 2
