"""Who forfeited an online game, for its league's sheet and for ratings."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from games.competition.forfeits import has_forfeited
from games.models import Bet, Play, Seat
from games.models.play.moves import By
from games.rules.cards import HAND_SIZE


class StoredMove(NamedTuple):
    seat: int
    by_server: bool
    is_last_card: bool


def moves_of(game_id: UUID) -> list[StoredMove]:
    bets = Bet.objects.filter(round__game=game_id).values_list("seat", "by")
    plays = Play.objects.filter(round__game=game_id).values_list("seat", "by", "trick")
    return [
        *(StoredMove(seat, by != By.PLAYER, is_last_card=False) for seat, by in bets),
        *(StoredMove(seat, by != By.PLAYER, trick == HAND_SIZE) for seat, by, trick in plays),
    ]


def forfeits_in(game_id: UUID, moves: Sequence[StoredMove]) -> list[int]:
    """The seats of the people who forfeited."""
    choices = Counter(move.seat for move in moves if not move.is_last_card)
    missed = Counter(move.seat for move in moves if move.by_server and not move.is_last_card)
    return [
        seat
        for seat, has_left in Seat.objects.filter(game=game_id, bot="").values_list("number", "has_left")
        if has_forfeited(has_left=has_left, moves=choices[seat], server_moves=missed[seat])
    ]
