"""Playing a meeting's drawn tables online."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import invalid
from games.models import AuditEntry, Meeting, Player, ScoreSheet
from games.models.clubs.audit import Actor
from games.queries.clubs.meetings import has_begun, seated_at, sheets_of, unlinked_at
from games.services.clubs import audit
from games.services.clubs.locks import lock_meeting
from games.services.play.dealing import deal_game

USUAL_TURN_SECONDS = 60
TURN_SECONDS = range(30, 7 * 24 * 3600 + 1)


@transaction.atomic
def deal_online(
    *,
    meeting: Meeting,
    game: int,
    actor: Actor,
    turn_seconds: int = USUAL_TURN_SECONDS,
    tables: Collection[int] | None = None,
) -> list[ScoreSheet]:
    """Deal, and return, each table of that game that hasn't begun and whose players are all linked."""
    lock_meeting(meeting)
    sheets = [sheet for sheet in sheets_of(meeting).sheets if sheet.game == game]
    if not sheets:
        raise invalid("game", _("Game %(game)d has no table on this date.") % {"game": game})
    if unknown := set(tables or ()) - {sheet.table for sheet in sheets}:
        raise invalid("tables", _("This game has no table %(table)d.") % {"table": min(unknown)})
    asked = [sheet for sheet in sheets if (tables is None or sheet.table in tables) and not has_begun(sheet)]
    unlinked = set(unlinked_at(asked))
    dealt = [sheet for sheet in asked if unlinked.isdisjoint(seated_at(sheet))]
    players = Player.objects.in_bulk([member.player_id for sheet in dealt for member in seated_at(sheet)])
    for sheet in dealt:
        seated = [players[member.player_id] for member in seated_at(sheet)]
        game_id = deal_game(
            league_id=sheet.league_id, sheet_id=sheet.pk, players=seated, turn_seconds=turn_seconds
        )
        row = ScoreSheet.objects.filter(pk=sheet.pk)
        row.update(dealt_id=game_id, version=F("version") + 1, updated_at=timezone.now())
    if dealt:
        told = {"game": game, "dealt": [sheet.table for sheet in dealt]}
        audit.at_meeting(meeting, AuditEntry.Action.TABLES_DEALT, actor, **told)
    return dealt
