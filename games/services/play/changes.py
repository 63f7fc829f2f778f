"""A change to one game, while it is being worked out."""

from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import UUID

from games.models.clock import database_now
from games.models.play.snapshot import GameSnapshot, Logged
from games.rules.game import Step


class MadeMove(NamedTuple):
    round: int
    trick: int
    turn: int
    seat: int
    by: str
    step: Step


class Change:
    """A game as it is about to be, and the events that tell of it. Nothing is stored until it is saved."""

    def __init__(self, game: GameSnapshot) -> None:
        self.before = self.game = game
        self.now = database_now()
        self.events: list[Logged] = []
        self.move: MadeMove | None = None
        self.earlier_moves: list[MadeMove] = []  # the cards before `move`, if it was an automatic last card
        self.asked: set[UUID] = set()  # players invited by this change, even if a block dropped it

    def update(self, **fields: Any) -> None:
        self.game = self.game._replace(**fields)

    def update_seat(self, seat: int, **fields: Any) -> None:
        seats = self.game.seats
        self.update(seats=(*seats[:seat], seats[seat]._replace(**fields), *seats[seat + 1 :]))

    def emit(self, event_type: str, **data: Any) -> None:
        self.update(version=self.game.version + 1, active_at=self.now)
        self.events.append(Logged(self.game.version, event_type, self.now, data))


Edit = Callable[[Change], None]
