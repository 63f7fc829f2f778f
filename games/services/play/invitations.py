"""Inviting a player to a waiting game, and declining an invitation."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import invalid
from games.models import Invitation, Player, Removal
from games.models.play.snapshot import GameSnapshot, Guest
from games.queries.play.shown_names import with_shown_names
from games.queries.play.snapshots import visible
from games.queries.play.social import invitations_received, is_kept_from, opponents_among
from games.services.accounts.locks import lock_player
from games.services.clubs.admission import turns_away_any
from games.services.play.changes import Change
from games.services.play.hosting import as_host
from games.services.play.saving import change_game, locked_game
from games.services.play.seats import close_invitation


@transaction.atomic
def invite(*, game: GameSnapshot, player_id: UUID, guest_id: UUID) -> GameSnapshot:
    lock_player(player_id)
    # A block being made waits for this lock, and then closes the invitation.
    game = locked_game(game.id)

    def edit(change: Change) -> None:
        if guest_id == player_id or change.game.seat_of(guest_id) is None:
            check_guests(change.game, player_id, {guest_id}, field="player")
            send_invitation(change, guest_id)

    game = as_host(game, player_id, edit)
    Removal.objects.filter(game=game.id, player=guest_id).delete()
    return game


def check_guests(game: GameSnapshot, host_id: UUID, guest_ids: Collection[UUID], *, field: str) -> None:
    """Check that the host may invite these players. Blocks are ignored, so no refusal reveals one."""
    others = set(guest_ids) - opponents_among(host_id, guest_ids)
    # Someone removed from this game may be asked back, and asked again if they decline.
    for model in (Removal, Invitation):
        if others:
            known = model.objects.filter(game=game.id, player__in=others)
            others -= set(known.values_list("player", flat=True))
    if others or host_id in guest_ids:
        raise invalid(field, _("You can only invite someone whom you have played."))
    if game.league_id and not game.club_players.issuperset(guest_ids):
        raise invalid(field, _("Only the members of its club can be invited to a league game."))
    if game.league_id and turns_away_any(league_id=game.league_id, player_ids=guest_ids):
        raise invalid(field, _("Only those who are entered in this league can be invited to its games."))


def send_invitation(change: Change, player_id: UUID) -> None:
    """Invite the player. Across a block, it is stored closed in a way that the sender can't detect."""
    game = change.game
    if not game.is_waiting or game.seat_of(player_id) is not None:
        return
    is_dropped = is_kept_from(game, player_id)
    change.asked.add(player_id)
    change.update(by_invitation=True, invited=game.invited if is_dropped else game.invited | {player_id})
    guest = Guest(player_id, Player.objects.values_list("name", flat=True).get(id=player_id), is_awaited=True)
    change.update(guests=game.guests_but(player_id) | {guest})
    change.game = with_shown_names(change.game)
    change.emit("game_updated")


def decline(*, game: GameSnapshot, player_id: UUID) -> GameSnapshot:
    """Decline an invitation. Harmless if repeated, or once the invitation has lapsed."""
    if not invitations_received(player_id).filter(game=game.id).exists():
        visible(game, player_id)

    def edit(change: Change) -> None:
        if player_id in change.game.invited:
            close_invitation(change, player_id)

    return change_game(game, edit)


def forget_invitations(*, player: Player, **_signal: object) -> None:
    """Delete an erased player's invitations, after `own_games.leave_every_game` has closed them."""
    for model in (Invitation, Removal):
        model.objects.filter(player=player).delete()
