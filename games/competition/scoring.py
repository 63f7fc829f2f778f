"""The ways in which a league turns games into points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction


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
