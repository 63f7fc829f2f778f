"""The ways in which a league turns games into points."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import cache
from math import lcm

from games.competition.forfeits import merits
from games.rules.ranking import ranks


class Scoring(StrEnum):
    """What one game is worth."""

    PLACES = "places"
    HEARTS = "hearts"
    CUSTOM = "custom"


class Counting(StrEnum):
    """How a player's games add up."""

    SUM = "sum"
    BEST = "best"
    MEAN = "mean"


class TieBreak(StrEnum):
    WINS = "wins"
    HEARTS_PER_ROUND = "hearts_per_round"


@dataclass(frozen=True, slots=True)
class Formula:
    scoring: Scoring = Scoring.PLACES
    points_by_place: Mapping[int, Sequence[Fraction]] = field(default_factory=dict)  # by table size
    counting: Counting = Counting.SUM
    best_games: int = 1
    min_games: int = 1
    tie_breaks: Sequence[TieBreak] = tuple(TieBreak)

    def game_points(
        self, hearts: Sequence[int], rounds: int, forfeits: Collection[int] = ()
    ) -> list[Fraction]:
        """What one game is worth to each seat."""
        points = self._points_for(merits(hearts, forfeits), rounds)
        for seat in forfeits:
            # A league's own scale may have negative points, and a forfeit must not be a way to avoid them.
            scale = self.points_by_place[len(hearts)] if self.scoring is Scoring.CUSTOM else ()
            points[seat] = min([Fraction(0), *scale])
        return points

    def _points_for(self, hearts: Sequence[int], rounds: int) -> list[Fraction]:
        if self.scoring is Scoring.HEARTS:
            return [_ratio(own, rounds) for own in hearts]
        size = len(hearts)
        places = [(rank, hearts.count(own)) for rank, own in zip(ranks(hearts), hearts, strict=True)]
        if self.scoring is Scoring.PLACES:
            return [_share_of_opponents(size, rank, sharing) for rank, sharing in places]
        scale = self.points_by_place[size]
        return [_mean(scale[rank - 1 : rank - 1 + sharing]) for rank, sharing in places]

    def counted(self, points: Sequence[Fraction]) -> Sequence[int]:
        """Which of a player's games count, by their place in `points`."""
        every = range(len(points))
        if self.counting is not Counting.BEST:
            return every
        # Floats keep the order of fractions this coarse, and compare many times faster.
        return sorted(every, key=lambda index: float(points[index]), reverse=True)[: self.best_games]

    def condensed(self, points: Sequence[Fraction]) -> list[Fraction]:
        """A short list that gives the same total as `points`, whatever games are added to both."""
        kept = [points[index] for index in self.counted(points)]
        return kept if self.counting is Counting.BEST else [_sum(kept)]

    def total(self, points: Sequence[Fraction], games: int) -> Fraction:
        total = _sum([points[index] for index in self.counted(points)])
        return total / games if self.counting is Counting.MEAN and games else total


def to_show(value: Fraction) -> Decimal:
    """Round to two decimals, halves away from zero."""
    hundredths = int(abs(value) * 100 + Fraction(1, 2))
    return Decimal(hundredths if value >= 0 else -hundredths).scaleb(-2)


_ratio = cache(Fraction)


@cache
def _share_of_opponents(size: int, rank: int, sharing: int) -> Fraction:
    tied = sharing - 1
    beaten = size - rank - tied
    return 100 * (beaten + Fraction(tied, 2)) / (size - 1)


def _sum(values: Sequence[Fraction]) -> Fraction:
    # Over one denominator: adding fractions one by one reduces each partial sum.
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*{denominator for _, denominator in ratios})
    return Fraction(sum(numerator * (common // denominator) for numerator, denominator in ratios), common)


def _mean(values: Sequence[Fraction]) -> Fraction:
    return values[0] if len(values) == 1 else _sum(values) / len(values)
