"""Games that a club's meeting deals to its drawn tables."""

from collections.abc import Sequence
from uuid import UUID

from games.models import Game, Player
from games.queries.play.snapshots import load_snapshot
from games.services.play.changes import Change
from games.services.play.joining import GameOptions, create_game
from games.services.play.saving import change_game
from games.services.play.seats import take_seat


def deal_game(*, league_id: UUID, sheet_id: UUID, players: Sequence[Player], turn_seconds: int) -> UUID:
    """Start a game with `players` in that order. Their limits on games don't apply."""
    options = GameOptions(
        size=len(players),
        visibility=Game.Visibility.PUBLIC.value,  # which for a league's game means its club
        auto_start=True,
        auto_last_card=True,
        turn_seconds=turn_seconds,
        league_id=league_id,
        sheet_id=sheet_id,
    )

    def seat_everyone(change: Change) -> None:
        for player in players:
            take_seat(change, player)

    return change_game(load_snapshot(create_game(options).id), seat_everyone).id
