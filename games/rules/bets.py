"""The board, and the tiles laid against its edges."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from games.rules.errors import BetOverlaps, NoSuchBet, WrongHearts

ROWS = 12
ROW_LENGTH = 5
TOP = ROWS * ROW_LENGTH + 1
HEARTS_BY_ROWS = {2: 4, 3: 3, 4: 2}
HEARTS_AT_AN_END = 5


class Edge(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    BOTTOM = "bottom"
    TOP = "top"


@dataclass(frozen=True, slots=True)
class Bet:
    edge: Edge
    low: int
    high: int | None  # None at the top: 61 or more

    @property
    def rows(self) -> int | None:
        """How many rows the tile covers; None at either end of the board."""
        if self.high is None or self.edge is Edge.BOTTOM:
            return None
        return (self.high - self.low + 1) // ROW_LENGTH

    @property
    def hearts(self) -> int:
        rows = self.rows
        return HEARTS_AT_AN_END if rows is None else HEARTS_BY_ROWS[rows]

    def covers(self, goats: int) -> bool:
        return self.low <= goats and (self.high is None or goats <= self.high)

    def overlaps(self, other: Bet) -> bool:
        return self.edge is other.edge and (self.covers(other.low) or other.covers(self.low))

    def hearts_for(self, goats: int) -> int:
        return self.hearts if self.covers(goats) else 0


Board = Sequence[Bet | None]  # by seat; None until that seat has bet

ALL_BETS = (
    *(
        Bet(edge, row * ROW_LENGTH + 1, (row + rows) * ROW_LENGTH)
        for edge in (Edge.LEFT, Edge.RIGHT)
        for rows in HEARTS_BY_ROWS
        for row in range(ROWS - rows + 1)
    ),
    Bet(Edge.BOTTOM, 0, 0),
    Bet(Edge.TOP, TOP, None),
)


@dataclass(frozen=True, slots=True)
class BetRequest:
    """A bet as a player states it: the edge may be left open, and the hearts unsaid."""

    low: int
    high: int | None
    edge: Edge | None = None
    hearts: int | None = None

    @classmethod
    def of(cls, bet: Bet) -> BetRequest:
        return cls(bet.low, bet.high, bet.edge)

    def names(self, bet: Bet) -> bool:
        return self._lies_as(bet) and self.hearts in (None, bet.hearts)

    def places(self) -> list[Bet]:
        """Where the tile could lie on an empty board, left before right."""
        places = [bet for bet in ALL_BETS if self._lies_as(bet)]
        if not places:
            raise NoSuchBet
        if not self.names(places[0]):
            raise WrongHearts(places[0].hearts)
        return places

    def _lies_as(self, bet: Bet) -> bool:
        return self.low == bet.low and self.high == bet.high and self.edge in (None, bet.edge)


def _seat_in_the_way(bet: Bet, board: Board) -> int | None:
    for seat, placed in enumerate(board):
        if placed is not None and placed.overlaps(bet):
            return seat
    return None


def legal_bets(board: Board) -> list[Bet]:
    return [bet for bet in ALL_BETS if _seat_in_the_way(bet, board) is None]


def fit_bet(request: BetRequest, board: Board) -> Bet:
    """The first free place that the request names."""
    blockers = []
    for bet in request.places():
        blocker = _seat_in_the_way(bet, board)
        if blocker is None:
            return bet
        blockers.append(blocker)
    raise BetOverlaps(blockers[0])
