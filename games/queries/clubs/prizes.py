"""The standings by category and by team, their podiums, and a club's past winners."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from django.db.models import F, Max

from games.competition.stages import ranks_among
from games.competition.teams import TeamLine, team_standings
from games.models import Club, League
from games.names import fold
from games.queries.clubs.standings import Placing, league_placings

PODIUM = 3


class Prizes(NamedTuple):
    overall: list[Placing]
    by_category: dict[str, list[Placing]]
    teams: list[TeamLine]


def in_category(placings: Sequence[Placing], category: str) -> list[Placing]:
    """In the league's order, ranked again from 1."""
    by_id = {str(placing.line.member.pk): placing for placing in placings}
    own = {pk for pk, placing in by_id.items() if fold(category) in map(fold, placing.categories)}
    ranks = ranks_among({pk: placing.line.rank for pk, placing in by_id.items()}, own)
    return [by_id[pk]._replace(line=by_id[pk].line._replace(rank=rank)) for pk, rank in ranks.items()]


def categories_in(placings: Sequence[Placing]) -> list[str]:
    names = {fold(name): name for placing in placings for name in placing.categories}
    return [names[key] for key in sorted(names)]


def teams_of(league: League, placings: Sequence[Placing]) -> list[TeamLine]:
    points: defaultdict[str, list[Fraction]] = defaultdict(list)
    for placing in sorted(placings, key=lambda placing: fold(placing.team)):
        if placing.team:
            points[placing.team].append(placing.exact_points)
    return team_standings(points, league.team_size)


def prizes_of(league: League) -> Prizes:
    placings = league_placings(league)
    by_category = {name: podium(in_category(placings, name)) for name in categories_in(placings)}
    teams = [team for team in teams_of(league, placings) if team.rank <= PODIUM]
    return Prizes(podium(placings), by_category, teams)


def podium(placings: Sequence[Placing]) -> list[Placing]:
    return [placing for placing in placings if placing.line.rank and placing.line.rank <= PODIUM]


def past_winners(club: Club) -> list[tuple[League, list[Placing]]]:
    """Closed leagues, latest first. Imported rankings have no date, so they follow, by name."""
    leagues = club.leagues.filter(is_closed=True).annotate(ended=Max("sheets__date"))
    in_order = leagues.order_by(F("ended").desc(nulls_last=True), "-name_key")
    return [(league, top) for league in in_order if (top := podium(league_placings(league)))]
