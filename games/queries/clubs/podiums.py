"""Podiums as a page shows them, under the names that its reader may see."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from django.db.models import F, Max, Q, QuerySet
from django.utils.translation import gettext as _

from games.models import League, ScoreSheet
from games.queries.clubs.audience import Audience
from games.queries.clubs.categories_and_teams import categories_in, in_category, shown_teams
from games.queries.clubs.standings import Standing, league_standings

PODIUM = 3


class Step(NamedTuple):
    rank: int
    name: str
    points: Decimal


class Podium(NamedTuple):
    title: str
    steps: list[Step]


def podiums_of(league: League, audience: Audience, *, with_entries: bool) -> list[Podium]:
    """The overall podium and, if `with_entries`, those by category and by team."""
    standings = league_standings(league)
    podiums = [Podium(_("Overall"), _steps(standings, audience))]
    if with_entries:
        podiums += [
            Podium(name, _steps(in_category(standings, name), audience)) for name in categories_in(standings)
        ]
        teams = [Step(*team) for team in shown_teams(league, standings) if team.rank <= PODIUM]
        podiums.append(Podium(_("Teams"), teams))
    return [podium for podium in podiums if podium.steps]


def past_winners(leagues: QuerySet[League], *, full_names: bool) -> list[Podium]:
    """The podiums of closed leagues, latest first. Imported rankings have no date, so they follow by name."""
    ended = Max("sheets__date", filter=Q(sheets__status=ScoreSheet.Status.FILLED))
    closed = leagues.filter(is_closed=True).annotate(ended=ended).select_related("club")
    podiums = (
        Podium(league.name, _steps(league_standings(league), Audience(league, full_names=full_names)))
        for league in closed.order_by(F("ended").desc(nulls_last=True), "-name_key")
    )
    return [podium for podium in podiums if podium.steps]


def _steps(standings: Sequence[Standing], audience: Audience) -> list[Step]:
    return [
        Step(line.rank, audience.person(line.member.pk).name, line.points)
        for line in standings
        if line.rank and line.rank <= PODIUM
    ]
