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
from games.queries.clubs.standings import Standing


class ShownTeam(NamedTuple):
    rank: int
    team: str
    points: Decimal


def in_category(standings: Sequence[Standing], category: str) -> list[Standing]:
    """The standings of one category, in the league's order and ranked again from 1."""
    by_id = {str(standing.member.pk): standing for standing in standings}
    own = {pk for pk, standing in by_id.items() if fold(category) in map(fold, standing.categories)}
    ranks = ranks_among({pk: standing.rank for pk, standing in by_id.items()}, own)
    return [by_id[pk]._replace(rank=rank) for pk, rank in ranks.items()]


def categories_in(standings: Sequence[Standing]) -> list[str]:
    names = {fold(name): name for standing in standings for name in standing.categories}
    return [names[key] for key in sorted(names)]


def shown_teams(league: League, standings: Sequence[Standing]) -> list[ShownTeam]:
    points: defaultdict[str, list[Fraction]] = defaultdict(list)
    for standing in sorted(standings, key=lambda standing: fold(standing.team)):
        if standing.team:
            points[standing.team].append(standing.exact_points)
    return [
        ShownTeam(rank, team, to_show(total))
        for rank, team, total in team_standings(points, league.team_size)
    ]
