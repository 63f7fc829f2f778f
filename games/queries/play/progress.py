"""How far games have got, for someone who follows many at once."""

from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from django.db.models import Max

from games.models import Round, Seat


class Progress(NamedTuple):
    round: int
    away: list[int]  # seats


def progress_of(game_ids: Collection[UUID]) -> dict[UUID, Progress]:
    rounds = (
        Round.objects.filter(game__in=game_ids).values_list("game").annotate(Max("number")).order_by("game")
    )
    found = {game_id: Progress(number, []) for game_id, number in rounds}
    for game_id, seat in Seat.objects.filter(game__in=found, away=True).values_list("game", "number"):
        found[game_id].away.append(seat)
    return found
