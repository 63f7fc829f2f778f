"""The standings by category and by team."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from games.competition.scoring import to_show
from games.competition.stages import ranks_among
from games.competition.teams import team_standings
from games.models import League
from games.names import fold
from games.queries.clubs.standings import Placing


class ShownTeam(NamedTuple):
    rank: int
    team: str
    points: Decimal


def in_category(placings: Sequence[Placing], category: str) -> list[Placing]:
    """The standings of one category, in the league's order and ranked again from 1."""
    by_id = {str(placing.line.member.pk): placing for placing in placings}
    own = {pk for pk, placing in by_id.items() if fold(category) in map(fold, placing.categories)}
    ranks = ranks_among({pk: placing.line.rank for pk, placing in by_id.items()}, own)
    return [by_id[pk]._replace(line=by_id[pk].line._replace(rank=rank)) for pk, rank in ranks.items()]


def categories_in(placings: Sequence[Placing]) -> list[str]:
    names = {fold(name): name for placing in placings for name in placing.categories}
    return [names[key] for key in sorted(names)]


def shown_teams(league: League, placings: Sequence[Placing]) -> list[ShownTeam]:
    points: defaultdict[str, list[Fraction]] = defaultdict(list)
    for placing in sorted(placings, key=lambda placing: fold(placing.team)):
        if placing.team:
            points[placing.team].append(placing.exact_points)
    return [
        ShownTeam(rank, team, to_show(total))
        for rank, team, total in team_standings(points, league.team_size)
    ]
