"""Asking someone to a waiting table, and turning that down."""

from uuid import UUID

from games.models.play.snapshot import GameSnapshot
from games.services.play.changes import Change
from games.services.play.saving import change_table
from games.services.play.seats import close_invitation


def send_invitation(change: Change, player_id: UUID) -> None:
    table = change.table
    if table.is_waiting and table.seat_of(player_id) is None:
        change.update(invited=table.invited | {player_id})


def decline(*, table: GameSnapshot, player_id: UUID) -> GameSnapshot:
    return change_table(table, lambda change: close_invitation(change, player_id))
