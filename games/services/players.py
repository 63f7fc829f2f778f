"""The lock on a player, which makes their own calls take turns. It is always taken before any game's."""

from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import Game, Player, Seat
from games.queries.callers import not_authenticated


def lock_player(player_id: UUID) -> Player:
    present = Player.objects.select_for_update(no_key=True).exclude(kind=Player.Kind.ERASED)
    player = present.filter(id=player_id).first()
    if player is None:
        raise not_authenticated()
    return player


def admit_to_one_more_game(player: Player) -> None:
    """Takes a locked player."""
    limit = settings.KILLBIQUE_MAX_UNFINISHED_GAMES
    held = Seat.objects.filter(player=player, has_left=False, game__status__in=Game.UNFINISHED)
    if settings.KILLBIQUE_RATE_LIMITS and held.count() >= limit:
        detail = _("You are already in %(limit)d unfinished games. Finish or leave one first.")
        raise Refusal("too_many_games", detail % {"limit": limit})
    if not player.has_sat:
        player.has_sat = True
        player.save(update_fields=["has_sat"])
