"""A team's points are those of its best members."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple


class TeamLine(NamedTuple):
    rank: int
    team: str
    points: Fraction


def team_standings(points_by_team: Mapping[str, Sequence[Fraction]], team_size: int) -> list[TeamLine]:
    """Tied teams share a rank, in the order given."""
    totals = {
        team: sum(sorted(points, reverse=True)[:team_size], Fraction(0))
        for team, points in points_by_team.items()
    }
    first_with: dict[Fraction, int] = {}
    in_order = enumerate(sorted(totals, key=lambda team: -totals[team]), 1)
    return [
        TeamLine(first_with.setdefault(totals[team], rank), team, totals[team]) for rank, team in in_order
    ]
