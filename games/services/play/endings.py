"""Leaving a game, and games that end unfinished."""

from datetime import timedelta
from uuid import UUID

from django.db.models import Q

from games.models import Game
from games.models.clock import database_now
from games.models.play.snapshot import GameSnapshot
from games.queries.play.snapshots import load_snapshot, require_seat
from games.services.play.changes import Change
from games.services.play.saving import change_game
from games.services.play.seats import abandon, free_seat, go_away

IDLE_LOBBY_LIFE = timedelta(days=7)
IDLE_GAME_LIFE = timedelta(days=30)


def leave_game(*, game: GameSnapshot, player_id: UUID) -> GameSnapshot:
    return change_game(game, lambda change: stand_up(change, require_seat(change.game, player_id)))


def stand_up(change: Change, seat: int) -> None:
    if change.game.is_waiting:
        free_seat(change, seat)
    elif change.game.in_play:
        change.update_seat(seat, has_left=True)
        go_away(change, seat)
        # Leaving only pauses the daily deal, since there is no second try.
        if all(sitter.has_left for sitter in change.game.people.values()) and not change.game.daily:
            abandon(change)


def abandon_game(*, game_id: UUID) -> None:
    """End the game unfinished. Does nothing if it has already ended."""
    change_game(load_snapshot(game_id), abandon)


def idle_games() -> list[tuple[UUID, int]]:
    """The id and version of each game that has been idle for too long."""
    now = database_now()
    idle = Game.objects.filter(
        Q(status=Game.Status.WAITING, active_at__lt=now - IDLE_LOBBY_LIFE)
        | Q(status=Game.Status.PLAYING, active_at__lt=now - IDLE_GAME_LIFE)
    )
    return list(idle.values_list("id", "version"))


def abandon_if_still_idle(*, game_id: UUID, version: int) -> None:
    change_game(
        load_snapshot(game_id), lambda change: abandon(change) if change.game.version == version else None
    )
