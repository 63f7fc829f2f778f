"""A score sheet on paper: which ones a real game can give, and the hearts that they come to.

A sheet holds each player's total, or hearts by round, or bet and goats by round. Every grid here is
by seat, then by round, and an empty cell is None. A round that is empty for the whole table is unplayed.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from games.rules.bets import ALL_BETS, HEARTS_AT_AN_END, Bet, BetRequest, fit_bet
from games.rules.errors import BetOverlaps, RuleError
from games.rules.seating import TABLE_SIZES, rounds_in_game

Cell = TypeVar("Cell")
Span = tuple[int, int | None]  # a bet's low and high; paper doesn't say on which side the tile lay

BETS_BY_SPAN: dict[Span, Bet] = {(bet.low, bet.high): bet for bet in ALL_BETS}
ROUND_PAYS = frozenset({0, *(bet.hearts for bet in ALL_BETS)})
ENDS = sum(bet.rows is None for bet in ALL_BETS)
MAX_GOATS = 500  # more than eight tricks can give, whatever the deck


class Problem(Enum):
    TABLE_SIZE = auto()
    PLAYER_TWICE = auto()
    EMPTY = auto()
    NO_ROUND = auto()
    TOO_MANY_ROUNDS = auto()
    TOTAL_IMPOSSIBLE = auto()
    TOTAL_TOO_HIGH = auto()
    ROUND_IMPOSSIBLE = auto()
    TOO_MANY_FIVES = auto()
    NO_SUCH_BET = auto()
    BET_HAS_NO_ROOM = auto()
    GOATS_IMPOSSIBLE = auto()
    TOTALS_TOO_HIGH_TOGETHER = auto()


class Fault(NamedTuple):
    """A fault in a sheet. `seat` and `round` count from 0. `number` is the size or limit to quote."""

    problem: Problem
    seat: int | None = None
    round: int | None = None
    number: int | None = None


@dataclass
class BadSheet(RuleError):
    faults: list[Fault]


@dataclass(frozen=True, slots=True)
class Scores:
    """What a sheet holds once checked, by seat, less its unplayed rounds."""

    totals: tuple[int, ...]
    hearts: tuple[tuple[int, ...], ...] | None = None
    bets: tuple[tuple[Span, ...], ...] | None = None
    goats: tuple[tuple[int, ...], ...] | None = None

    @property
    def rounds(self) -> int:
        return len(self.hearts[0]) if self.hearts else rounds_in_game(len(self.totals))


def seating_faults(players: Sequence[Hashable]) -> list[Fault]:
    twice = (seat for seat, player in enumerate(players) if player in players[:seat])
    return [*_size_faults(len(players)), *(Fault(Problem.PLAYER_TWICE, seat) for seat in twice)]


def from_totals(totals: Sequence[int | None]) -> Scores:
    _refuse(*_size_faults(len(totals)))
    most = HEARTS_AT_AN_END * rounds_in_game(len(totals))
    faults = []
    for seat, total in enumerate(totals):
        if total is None:
            faults.append(Fault(Problem.EMPTY, seat))
        elif total > most:
            faults.append(Fault(Problem.TOTAL_TOO_HIGH, seat, number=most))
        elif total < min(ROUND_PAYS - {0}) and total != 0:
            faults.append(Fault(Problem.TOTAL_IMPOSSIBLE, seat, number=total))
    _refuse(*faults)
    scores = Scores(tuple(total for total in totals if total is not None))
    # Only the two ends of the board pay 5, so each heart beyond 4 a round takes one of them.
    without_an_end = max(ROUND_PAYS - {HEARTS_AT_AN_END}) * scores.rounds
    if sum(max(0, total - without_an_end) for total in scores.totals) > ENDS * scores.rounds:
        _refuse(Fault(Problem.TOTALS_TOO_HIGH_TOGETHER))
    return scores


def from_rounds(hearts: Sequence[Sequence[int | None]]) -> Scores:
    played = _played_rounds(hearts)
    _refuse(*(fault for index in played for fault in _hearts_faults(_column(hearts, index), index)))
    kept = tuple(tuple(paid for paid in row if paid is not None) for row in hearts)
    return Scores(tuple(map(sum, kept)), kept)


def from_bets(bets: Sequence[Sequence[Span | None]], goats: Sequence[Sequence[int | None]]) -> Scores:
    faults: list[Fault] = []
    for index in _played_rounds(bets, goats):
        faults += _bet_faults(_column(bets, index), index)
        faults += _goat_faults(_column(goats, index), index)
    _refuse(*faults)
    spans = tuple(tuple(span for span in row if span is not None) for row in bets)
    reached = tuple(tuple(count for count in row if count is not None) for row in goats)
    hearts = tuple(
        tuple(BETS_BY_SPAN[span].hearts_for(count) for span, count in zip(*rows, strict=True))
        for rows in zip(spans, reached, strict=True)
    )
    return Scores(tuple(map(sum, hearts)), hearts, spans, reached)


def _refuse(*faults: Fault) -> None:
    if faults:
        raise BadSheet(list(faults))


def _size_faults(size: int) -> list[Fault]:
    return [] if size in TABLE_SIZES else [Fault(Problem.TABLE_SIZE, number=size)]


def _column(grid: Sequence[Sequence[Cell | None]], index: int) -> list[Cell | None]:
    return [row[index] if index < len(row) else None for row in grid]


def _played_rounds(*grids: Sequence[Sequence[object]]) -> list[int]:
    size = len(grids[0])
    _refuse(*_size_faults(size))
    rows = [row for grid in grids for row in grid]
    played = sorted({index for row in rows for index, cell in enumerate(row) if cell is not None})
    if not played:
        _refuse(Fault(Problem.NO_ROUND))
    most = rounds_in_game(size)
    _refuse(*(Fault(Problem.TOO_MANY_ROUNDS, round=index, number=most) for index in played[most:]))
    return played


def _hearts_faults(column: Sequence[int | None], index: int) -> Iterator[Fault]:
    fives = 0
    for seat, paid in enumerate(column):
        fives += paid == HEARTS_AT_AN_END
        if paid is None:
            yield Fault(Problem.EMPTY, seat, index)
        elif paid not in ROUND_PAYS:
            yield Fault(Problem.ROUND_IMPOSSIBLE, seat, index, paid)
        elif paid == HEARTS_AT_AN_END and fives > ENDS:
            yield Fault(Problem.TOO_MANY_FIVES, seat, index)


def _bet_faults(column: Sequence[Span | None], index: int) -> Iterator[Fault]:
    tiles = []
    for seat, span in enumerate(column):
        if span is None or span not in BETS_BY_SPAN:
            yield Fault(Problem.NO_SUCH_BET, seat, index)
        else:
            tiles.append((seat, BetRequest(*span)))
    # Laid from the bottom up, tiles that can share the two sides always find their place.
    board: list[Bet] = []
    for seat, request in sorted(tiles, key=lambda tile: tile[1].low):
        try:
            board.append(fit_bet(request, board))
        except BetOverlaps:
            yield Fault(Problem.BET_HAS_NO_ROOM, seat, index)


def _goat_faults(column: Sequence[int | None], index: int) -> Iterator[Fault]:
    for seat, count in enumerate(column):
        if count is None or not 0 <= count <= MAX_GOATS:
            yield Fault(Problem.GOATS_IMPOSSIBLE, seat, index, MAX_GOATS)
