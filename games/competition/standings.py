"""A league's order, in exact fractions. Players are named by any text that tells them apart."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from games.competition.scoring import Counting, Formula, TieBreak


class PlayedGame(NamedTuple):
    players: Sequence[str]
    hearts: Sequence[int]  # by seat
    rounds: int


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


@dataclass(slots=True)
class _Record:
    points: list[Fraction] = field(default_factory=list)
    adjustment: Fraction = Fraction(0)
    wins: int = 0
    hearts: int = 0
    rounds: int = 0


class Tally:
    """Takes games and adjustments in any order, and gives the standings so far."""

    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        self._records: defaultdict[str, _Record] = defaultdict(_Record)

    def add_game(self, game: PlayedGame) -> None:
        best = max(game.hearts)
        worth = self._formula.game_points(game.hearts, game.rounds)
        for player, hearts, points in zip(game.players, game.hearts, worth, strict=True):
            record = self._records[player]
            record.points.append(points)
            record.wins += hearts == best
            record.hearts += hearts
            record.rounds += game.rounds

    def adjust(self, player: str, points: Fraction) -> None:
        self._records[player].adjustment += points

    def standings(self, ranked: Iterable[str]) -> list[Line]:
        """`ranked` is everyone but the visitors, in the order in which to list those who stay tied."""
        lines = [self._line(player) for player in ranked if player in self._records]
        lines.sort(key=self._merit, reverse=True)
        needed = self._formula.min_games if self._formula.counting is Counting.MEAN else 0
        placed: list[Line] = []
        for line in (line for line in lines if line.games >= needed):
            tied = placed and self._merit(placed[-1]) == self._merit(line)
            placed.append(line._replace(rank=placed[-1].rank if tied else len(placed) + 1))
        return placed + [line for line in lines if line.games < needed]

    def _line(self, player: str) -> Line:
        record = self._records[player]
        points = self._formula.total(record.points) + record.adjustment
        per_round = Fraction(record.hearts, record.rounds or 1)
        return Line(player, None, points, len(record.points), record.wins, record.hearts, per_round)

    def _merit(self, line: Line) -> tuple[Fraction | int, ...]:
        return line.points, *(TIE_BREAKS[tie_break](line) for tie_break in self._formula.tie_breaks)
