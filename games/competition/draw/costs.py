"""What makes one draw better than another, as one whole number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.competition.draw.seating import Game

Numbers = NDArray[np.int64]

# Each weight outweighs all those below it.
TEAMMATES = 1 << 52  # two teammates at one table
OVER_CAP = 1 << 43  # a pair that meets once more than `Past.cap`
REPEAT = 1 << 32
ODD_TABLE = 4  # one more turn at an odd-sized table than a neighbour weighs as much as four old pairings


class Faults(NamedTuple):
    """A draw's faults, gravest first, so that comparing two tuples finds the better draw."""

    teammates_together: int
    most_meetings: int
    repeats: int


@dataclass(frozen=True, slots=True)
class Past:
    """The history that a draw must respect. The matrices count meetings, player by player."""

    tonight: Numbers
    season: Numbers
    odd_turns: Numbers
    odd_size: int  # 0 when all tables are alike
    teammates: Numbers | int = 0  # 1 for two players of one team
    cap: int = 1 << 16  # how often a pair may meet; no limit at first

    def cost(self, games: Sequence[Game]) -> int:
        """The weights above, plus squares that are least when pairings and odd tables are spread evenly."""
        players, tables = len(self.odd_turns), [table for game in games for table in game]
        met = self.tonight + meetings(tables, players)
        together, _, repeats = self._faults(met)
        faults = TEAMMATES * together + OVER_CAP * self._beyond(self.cap, met) + REPEAT * repeats
        odd_turns = self.odd_turns + turns_at(self.odd_size, tables, players)
        spread = _pairs_among(met + self.season) // 2 + ODD_TABLE * _pairs_among(odd_turns)
        return faults + spread - _pairs_among(self.tonight + self.season) // 2

    def faults(self, games: Sequence[Game]) -> Faults:
        tables = (table for game in games for table in game)
        return self._faults(self.tonight + meetings(tables, len(self.odd_turns)))

    def _faults(self, met: Numbers) -> Faults:
        together = int(((met - self.tonight) * self.teammates).sum()) // 2
        return Faults(together, int(met.max()), self._beyond(1, met))

    def _beyond(self, times: int, met: Numbers) -> int:
        """How many of the pairings in `met` come after a pair has already met `times` times."""
        return int((np.maximum(met - times, 0) - np.maximum(self.tonight - times, 0)).sum()) // 2

    def least_spread(self, sizes: Sequence[int], games: int) -> int:
        """A lower bound on the cost's squares: no old pairing, and odd tables shared out perfectly."""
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
