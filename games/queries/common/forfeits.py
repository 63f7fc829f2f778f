"""Who forfeited an online game, for its league's sheet, for ratings and for the head-to-head."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, QuerySet

from games.competition.forfeits import has_forfeited
from games.models import Bet, Play, Seat
from games.models.play.moves import By
from games.rules.cards import HAND_SIZE


class _Moves(NamedTuple):
    game: UUID
    seat: int
    by: str
    number: int


def server_moves_in(game_id: UUID) -> Counter[int]:
    """By seat, the bets and cards that the server made, last cards included."""
    made = Counter[int]()
    for moves in _counted([game_id], Play.objects.all()):
        made[moves.seat] += moves.number if moves.by != By.PLAYER else 0
    return made


def forfeits_in(game_ids: Collection[UUID]) -> dict[UUID, list[int]]:
    """By game, the seats of the people who forfeited."""
    choices, missed = Counter[tuple[UUID, int]](), Counter[tuple[UUID, int]]()
    for game, seat, by, number in _counted(game_ids, Play.objects.exclude(trick=HAND_SIZE)):
        choices[game, seat] += number
        missed[game, seat] += number if by != By.PLAYER else 0
    forfeits: dict[UUID, list[int]] = {game: [] for game in game_ids}
    people = Seat.objects.filter(game__in=game_ids, bot="")
    for game, seat, has_left in people.values_list("game", "number", "has_left"):
        if has_forfeited(has_left=has_left, moves=choices[game, seat], server_moves=missed[game, seat]):
            forfeits[game].append(seat)
    return forfeits


def _counted(game_ids: Collection[UUID], plays: QuerySet[Play]) -> Iterator[_Moves]:
    """The games' bets and these plays. Postgres counts them, since two rivals may share hundreds of games."""
    for moves in (Bet.objects.all(), plays):
        rows = moves.filter(round__game__in=game_ids).values_list("round__game", "seat", "by")
        yield from map(_Moves._make, rows.annotate(number=Count("turn")))
