"""A closed league's standings are stored, so that nothing done later in the club moves them."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import AuditEntry, FinalStanding, League
from games.models.clubs.audit import Actor
from games.queries.clubs.standings import (
    Standing,
    has_games_or_points,
    standings_from_sheets,
    with_entries,
)
from games.services.clubs import audit
from games.services.clubs.locks import lock_open_league


def follow_closing(league: League) -> None:
    """Store or drop the final standings once `is_closed` has changed. An imported ranking always stays."""
    if has_games_or_points(league):
        _store(league, with_entries(league, standings_from_sheets(league)) if league.is_closed else [])


@transaction.atomic
def store_ranking(*, league: League, lines: Sequence[Standing], actor: Actor) -> None:
    """Keep a past season of which only the ranking is left, best first, and close its league."""
    lock_open_league(league)
    if has_games_or_points(league):
        detail = _("The league “%(league)s” has results of its own. Import the ranking into a new league.")
        raise Refusal("has_results", detail % {"league": league.name})
    _store(league, with_entries(league, lines))
    _close_by_import(league, actor)


def close_as_imported(league: League, ranked: Sequence[UUID], actor: Actor) -> None:
    """Close a league whose file ranks these members, whether or not they are visitors in the club."""
    members = league.club.members.filter(pk__in=ranked)
    league.refresh_from_db()
    _close_by_import(league, actor)  # first, so that an online game which ends meanwhile waits, and is void
    _store(league, with_entries(league, standings_from_sheets(league, ranked=members)))


def _close_by_import(league: League, actor: Actor) -> None:
    about = {"club_id": league.club_id, "league": league, "via": AuditEntry.Via.IMPORT}
    audit.change(league, {"is_closed": True}, action=AuditEntry.Action.LEAGUE_CHANGED, actor=actor, **about)


def _store(league: League, standings: Sequence[Standing]) -> None:
    league.final_standings.all().delete()
    FinalStanding.objects.bulk_create(
        FinalStanding(
            league=league,
            position=position,
            **standing._asdict()
            | {"exact_points": str(standing.exact_points), "categories": list(standing.categories)},
        )
        for position, standing in enumerate(standings)
    )
