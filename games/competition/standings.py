"""A league's order, in exact fractions. Players are named by any text that tells them apart."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from games.competition.forfeits import merits
from games.competition.scoring import Counting, Formula, TieBreak


class PlayedGame(NamedTuple):
    players: Sequence[str]
    hearts: Sequence[int]  # by seat
    rounds: int
    forfeits: tuple[int, ...] = ()  # seats


class Line(NamedTuple):
    player: str
    rank: int | None  # None while short of the minimum number of games
    points: Fraction  # adjustments included
    games: int
    wins: int
    hearts: int
    hearts_per_round: Fraction


TIE_BREAKS: dict[TieBreak, Callable[[Line], Fraction | int]] = {
    TieBreak.WINS: lambda line: line.wins,
    TieBreak.HEARTS_PER_ROUND: lambda line: line.hearts_per_round,
}


_Merit = tuple[float | Fraction, ...]


@dataclass(slots=True)
class _Record:
    points: list[Fraction] = field(default_factory=list)  # condensed at each reading
    games: int = 0
    adjustment: Fraction = Fraction(0)
    wins: int = 0
    hearts: int = 0
    rounds: int = 0
    reading: tuple[_Merit, Line] | None = None  # cached until the player's next game or adjustment


class Tally:
    """Takes games and adjustments in any order, and gives the standings so far.

    The race reads them after every date, so a reading adds up only what is new since the last.
    """

    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        self._records: defaultdict[str, _Record] = defaultdict(_Record)

    def add_game(self, game: PlayedGame) -> None:
        best = max(merits(game.hearts, game.forfeits))
        worth = self._formula.game_points(game.hearts, game.rounds, game.forfeits)
        for seat, (player, hearts, points) in enumerate(zip(game.players, game.hearts, worth, strict=True)):
            record = self._records[player]
            record.points.append(points)
            record.games += 1
            if seat not in game.forfeits:
                record.wins += hearts == best
                record.hearts += hearts
            record.rounds += game.rounds
            record.reading = None

    def adjust(self, player: str, points: Fraction) -> None:
        record = self._records[player]
        record.adjustment += points
        record.reading = None

    def standings(self, ranked: Iterable[str]) -> list[Line]:
        """`ranked` lists every player but the visitors. Its order is kept among players who stay tied."""
        readings = [self._read(player) for player in ranked if player in self._records]
        readings.sort(key=itemgetter(0), reverse=True)
        needed = self._formula.min_games if self._formula.counting is Counting.MEAN else 0
        placed: list[Line] = []
        above = None
        for merit, line in readings:
            if line.games >= needed:
                placed.append(line._replace(rank=placed[-1].rank if merit == above else len(placed) + 1))
                above = merit
        return placed + [line for _merit, line in readings if line.games < needed]

    def _read(self, player: str) -> tuple[_Merit, Line]:
        record = self._records[player]
        if record.reading is None:
            record.points = self._formula.condensed(record.points)
            points = self._formula.total(record.points, record.games) + record.adjustment
            per_round = Fraction(record.hearts, record.rounds or 1)
            line = Line(player, None, points, record.games, record.wins, record.hearts, per_round)
            record.reading = self._merit(line), line
        return record.reading

    def _merit(self, line: Line) -> _Merit:
        # Compare floats first, which is quick. The exact fraction after it decides when the floats are equal.
        tie_breaks = (TIE_BREAKS[tie_break](line) for tie_break in self._formula.tie_breaks)
        return float(line.points), line.points, *tie_breaks


def what_broke_ties(lines: Sequence[Line], formula: Formula) -> dict[str, TieBreak]:
    """For each player ranked apart from a neighbour with the same points, the tie-break that did it."""
    found: dict[str, TieBreak] = {}
    for above, below in pairwise(line for line in lines if line.rank):
        if above.points == below.points and above.rank != below.rank:
            step = next(
                step for step in formula.tie_breaks if TIE_BREAKS[step](above) != TIE_BREAKS[step](below)
            )
            found[above.player] = found[below.player] = step
    return found
