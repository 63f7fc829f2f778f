"""Whether a player may sit at a league's table."""

from uuid import UUID

from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import League
from games.services.clubs.locks import refuse_if_closed


def league_for_play(*, league_id: UUID, player_id: UUID) -> League:
    """An unknown league is refused like another club's, so that ids can't be probed."""
    league = League.objects.filter(pk=league_id, club__members__player=player_id).first()
    if league is None:
        raise Refusal("not_member", _("Only the members of its club can play for this league."))
    refuse_if_closed(league)
    return league
