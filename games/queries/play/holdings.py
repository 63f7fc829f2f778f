"""The unfinished games in which a player has a seat or an invitation."""

from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from games.models import Game, Seat
from games.queries.play.social import open_invitations


class Holding(NamedTuple):
    player_id: UUID
    game_id: UUID
    version: int


def holdings_of_players(player_ids: Collection[UUID]) -> list[Holding]:
    return _holdings(player__in=player_ids) if player_ids else []


def holdings_in_games(game_ids: Collection[UUID]) -> list[Holding]:
    return _holdings(game__in=game_ids, player__isnull=False) if game_ids else []


def _holdings(**which: object) -> list[Holding]:
    seats = Seat.objects.filter(game__status__in=Game.UNFINISHED, **which).order_by()
    invitations = open_invitations().filter(**which)
    columns = ("player", "game", "game__version")
    return [
        Holding(*row)
        for row in seats.values_list(*columns).union(invitations.values_list(*columns), all=True)
    ]
