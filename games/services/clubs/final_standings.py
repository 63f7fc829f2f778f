"""A closed league's standings are stored, so that nothing done later in the club moves them."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import AuditEntry, FinalStanding, League, User
from games.queries.clubs.standings import Standing, has_games_or_points, standings_from_sheets
from games.services.clubs import audit
from games.services.clubs.locks import lock_open_league


def follow_closing(league: League) -> None:
    """Call it when `is_closed` has changed. An imported ranking stays, since no sheet could give it again."""
    if has_games_or_points(league):
        _store(league, standings_from_sheets(league) if league.is_closed else [])


@transaction.atomic
def store_ranking(*, league: League, lines: Sequence[Standing], actor: User | None) -> None:
    """Keep a past season of which only the ranking is left, best first, and close its league."""
    lock_open_league(league)
    if has_games_or_points(league):
        detail = _("The league “%(league)s” has results of its own. Import the ranking into a new league.")
        raise Refusal("has_results", detail % {"league": league.name})
    _store(league, lines)
    about = {"club_id": league.club_id, "league": league, "via": AuditEntry.Via.IMPORT}
    audit.change(league, {"is_closed": True}, action=AuditEntry.Action.LEAGUE_CHANGED, actor=actor, **about)


def _store(league: League, lines: Sequence[Standing]) -> None:
    league.final_standings.all().delete()
    FinalStanding.objects.bulk_create(
        FinalStanding(league=league, position=position, **line._asdict())
        for position, line in enumerate(lines)
    )
