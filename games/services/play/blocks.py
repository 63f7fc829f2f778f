"""Keeping two players apart, at the wish of one."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from games.errors import Refusal, invalid
from games.models import Block, Game, Player, Seat
from games.models.clock import database_now
from games.queries.accounts.callers import not_authenticated
from games.queries.play.snapshots import load_snapshots
from games.queries.play.social import kept_apart
from games.services.play.changes import Change
from games.services.play.saving import change_game
from games.services.play.seats import close_invitation


@transaction.atomic
def block(*, player_id: UUID, other_id: UUID) -> None:
    """Block a player; harmless if repeated. Games in which both already sit go on."""
    if other_id == player_id:
        raise invalid("player", _("You can't block yourself."))
    # Lock both players, so that neither slips in an invitation or takes a seat meanwhile.
    online = Player.objects.filter(kind__in=[Player.Kind.GUEST, Player.Kind.ACCOUNT])
    pair = online.filter(id__in=[player_id, other_id]).select_for_update(no_key=True).order_by("id")
    found = set(pair.values_list("id", flat=True))
    if player_id not in found:
        raise not_authenticated()
    if other_id not in found:
        raise Refusal("not_found", _("There is no such player."))
    Block.objects.get_or_create(
        player_id=player_id, blocked_id=other_id, defaults={"created_at": database_now}
    )

    # Lock their waiting games too, where a third player may be inviting the other.
    theirs = Seat.objects.filter(player__in=[player_id, other_id]).values("game")
    waiting = Game.objects.filter(id__in=theirs, status=Game.Status.WAITING).select_for_update(no_key=True)
    for game in load_snapshots(list(waiting.order_by("created_at").values_list("id", flat=True))):
        change_game(game, _decline_unwanted_invitations)


def unblock(*, player_id: UUID, other_id: UUID) -> None:
    Block.objects.filter(player=player_id, blocked=other_id).delete()


def close_unwanted_invitations(change: Change) -> None:
    """Close the game's invitations to anyone kept apart from a seated player, whoever sent them.

    The host still awaits those guests: a refusal at the moment that someone sits down would show the block.
    """
    game = change.game
    change.update(invited=game.invited - kept_apart(game.invited, game.player_ids))


def _decline_unwanted_invitations(change: Change) -> None:
    """A new block raises the game's version, which the host would notice unless it read as a refusal."""
    for guest_id in kept_apart(change.game.invited, change.game.player_ids):
        close_invitation(change, guest_id)


def forget_blocks(*, player: Player, **_signal: object) -> None:
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
