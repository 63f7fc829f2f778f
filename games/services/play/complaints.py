"""Complaints about a player, and what a superuser can do about them."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import Refusal, invalid
from games.models import Bar, Complaint, Game, Player
from games.models.clock import database_now
from games.queries.play.shown_names import neutral_name
from games.queries.play.snapshots import load_snapshot, visible
from games.queries.play.social import all_who_sat, invitations_received
from games.services.accounts.renaming import rename
from games.services.play.changes import Change
from games.services.play.own_games import unfinished_games
from games.services.play.saving import change_game
from games.services.play.seats import free_seat


@transaction.atomic
def complain(*, author_id: UUID, player_id: UUID, game_id: UUID, reason: str) -> Complaint:
    """File a complaint, or return the same one on a retry. Either player may have left the game."""
    game, met = load_snapshot(game_id), all_who_sat(game_id)
    if author_id not in met and not invitations_received(author_id).filter(game=game_id).exists():
        visible(game, author_id)
        raise invalid("game", _("You didn't sit at this table."))
    if player_id == author_id or player_id not in met:
        raise invalid("player", _("You didn't meet this player in this game."))
    player = _locked(player_id)  # locked, so that an erasure finds the stored name
    complaint, _is_new = Complaint.objects.get_or_create(
        author_id=author_id,
        player=player,
        game_id=game_id,
        reason=reason,
        defaults={"name": player.name, "created_at": database_now},
    )
    return complaint


def mark_handled(*, complaint_id: UUID, is_handled: bool) -> None:
    if not Complaint.objects.filter(id=complaint_id).update(is_handled=is_handled):
        raise Refusal("not_found", _("This complaint no longer exists."))


@transaction.atomic
def reset_name(*, player_id: UUID) -> str:
    player = _locked(player_id)
    rename(player, neutral_name(player.id))
    return player.name


@transaction.atomic
def bar_player(*, player_id: UUID) -> None:
    """Bar the player, and unseat them from waiting public games. Games in play go on."""
    player = _locked(player_id)
    Bar.objects.get_or_create(player=player)

    def unseat(change: Change) -> None:
        if change.game.is_waiting and (seat := change.game.seat_of(player_id)) is not None:
            free_seat(change, seat)

    for game in unfinished_games(player):
        if game.visibility == Game.Visibility.PUBLIC:
            change_game(game, unseat)


def unbar_player(*, player_id: UUID) -> None:
    Bar.objects.filter(player=player_id).delete()


def forget_complaints(*, player: Player, **_signal: object) -> None:
    """Delete the complaints about the player. Those that they made stay, and no longer name them."""
    for model in (Complaint, Bar):
        model.objects.filter(player=player).delete()


def _locked(player_id: UUID) -> Player:
    player = Player.objects.select_for_update(no_key=True).get(id=player_id)
    if player.kind == Player.Kind.ERASED:
        raise Refusal("not_found", _("There is no such player."))
    return player
