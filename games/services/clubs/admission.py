"""Whether a player may sit at a league's table."""

from collections.abc import Collection
from uuid import UUID

from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import League
from games.queries.clubs.admission import admitted_to, takes_online_games
from games.services.clubs.locks import refuse_if_closed


def league_for_play(*, league_id: UUID, player_id: UUID) -> League:
    """The league, if the player may play in it. An unknown id is refused alike, so ids can't be probed."""
    league = League.objects.filter(pk=league_id, club__members__player=player_id).first()
    if league is None:
        raise Refusal("not_member", _("Only the members of its club can play for this league."))
    refuse_if_closed(league)
    if not takes_online_games(league):
        detail = _("The league “%(league)s” takes no online games.")
        raise Refusal("online_games_off", detail % {"league": league.name})
    if not admitted_to(league).filter(player=player_id).exists():
        detail = _("You aren't entered in “%(league)s”, or have withdrawn from it. Ask an organiser.")
        raise Refusal("not_member", detail % {"league": league.name})
    return league


def turns_away_any(*, league_id: UUID, player_ids: Collection[UUID]) -> bool:
    """Whether any of these players is a member of the club who isn't entered, or has withdrawn."""
    league = League.objects.get(pk=league_id)
    return league.club.members.filter(player__in=player_ids).exclude(pk__in=admitted_to(league)).exists()
