"""Rounds played in step between the pupil and the likenesses of bots, each from its own hand alone.

The pupil is the policy that plays the advised seat. A likeness is a policy that moves as one level does.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.arrays import Flags, Floats, Ints
from games.bots.coach import networks
from games.bots.coach.forecast import ENDINGS, as_it_stands, foreseen, possible_endings
from games.bots.hard.features import Position
from games.bots.hard.network import Network
from games.bots.hard.policy import Choice, Opinion, Policy
from games.bots.hard.public_state import PublicState, softmax
from games.bots.hard.selfplay import draw, make_moves
from games.bots.levels import Level
from games.rules.cards import HAND_SIZE
from games.rules.seating import MAX_PLAYERS

# A seat's manner is the place of its level here, or else that it is the pupil's. The weights depend on it.
LEVELS = (Level.EASY, Level.NORMAL, Level.HARD)
PUPIL = len(LEVELS)
UNTOLD = -1
# A player's heed multiplies the scores by which its moves are drawn. At this much, it takes the best.
FULL_HEED = 1e4
_HEED_BY_MANNER = np.array([1, 1, FULL_HEED, FULL_HEED], dtype=np.float32)
# The rows that the pupil and the forecast read beyond `hard`'s: each opponent's level, and two sums.
LEVEL_FEATURES = (MAX_PLAYERS - 1 + 2) * len(LEVELS)


class Deals(NamedTuple):
    """All that is hidden, or left to chance, at each table. Seats are counted from the first player."""

    hands: Ints  # sorted, by [card, seat, table]. Played cards come last, as zeros
    manners: Ints  # by [seat, table]
    told: Ints  # the manners, as far as the pupil knows them
    rolls: NDArray[np.float64]  # by [0 for the bet or else cards in hand, seat, table]

    @classmethod
    def with_rolls(cls, hands: Ints, manners: Ints, told: Ints, rng: np.random.Generator) -> "Deals":
        return cls(hands, manners, told, rng.random((HAND_SIZE + 1, *manners.shape)))

    def only(self, columns: Ints) -> "Deals":
        return Deals._make(array.take(columns, axis=-1) for array in self)


class PupilsDecision(NamedTuple):
    """What the pupil thought and chose, at the tables where it was to move. Training learns from it."""

    numbers: Ints  # of those tables
    opinion: Opinion
    chosen: Ints
    bets: Ints  # its bet's number, if it had bet
    goats: Ints

    @property
    def is_possible(self) -> Flags:
        """By [ending, table], the endings that its bet could still have."""
        return possible_endings(self.bets, self.goats)


class Trials:
    """A table is closed once its bet's ending is known or foreseen, so that no more is spent on it."""

    def __init__(self, tables: PublicState, deals: Deals, pupil: Policy) -> None:
        self.tables, self.deals, self.pupil = tables, deals, pupil
        self.numbers = tables.columns  # of the open tables, among those at the start
        self.heed = _HEED_BY_MANNER[deals.manners]
        self.endings = np.zeros((len(ENDINGS), tables.count), dtype=np.float32)

    @property
    def pupils_row(self) -> Ints:
        """At each open table, the pupil's place in playing order."""
        rows: Ints = (self.deals.manners[self.tables.seats, self.tables.columns] == PUPIL).argmax(axis=0)
        return rows

    def move(self) -> PupilsDecision | None:
        """Make one move at every open table."""
        tables, deals = self.tables, self.deals
        mover = tables.seats[tables.mover], tables.columns
        hand = deals.hands[: tables.tricks_left, *mover]
        if len(hand) == 1:
            tables.play(hand[0])
            return None
        choice, chosen, decision = Choice.at(tables, hand), np.empty_like(tables.columns), None
        manners, heed = deals.manners[mover], self.heed[mover]
        rolls = deals.rolls[0 if tables.is_betting else len(hand)][mover]
        for manner, columns, own in choice.split(manners):
            if manner == PUPIL:
                opinion = self.pupil.weigh(own._replace(position=self._with_levels(own.position, columns)))
            else:
                opinion = networks.likeness(LEVELS[manner]).weigh(own)
            chosen[columns] = draw(softmax(opinion.scores * heed[columns]), rolls[columns])
            if manner == PUPIL:
                bets, goats = tables.bets[tables.mover, columns], tables.goats[tables.mover, columns]
                decision = PupilsDecision(self.numbers[columns], opinion, chosen[columns], bets, goats)
        make_moves(tables, deals.hands, choice.moves[chosen, tables.columns])
        return decision

    def play_to_the_end(self) -> Iterator[PupilsDecision]:
        while self._close_settled():
            if decision := self.move():
                yield decision

    def play_to_the_pupils_card(self, forecast: Network) -> None:
        while self._close_settled():
            if not self.tables.is_betting:
                self._foresee(forecast, self.pupils_row == self.tables.mover)
            if self.tables.count:
                self.move()

    def _foresee(self, forecast: Network, is_waiting: Flags) -> None:
        if not is_waiting.any():
            return
        columns = np.flatnonzero(is_waiting)
        tables = self.tables.only(columns)
        hand = self.deals.hands[: tables.tricks_left, tables.seats[tables.mover], columns]
        scores = forecast.run(self._with_levels(Position(tables, hand).describe(), columns))[-1]
        self._close(is_waiting, foreseen(scores, possible_endings(*self._pupils_bet())[:, columns]))

    def _close_settled(self) -> bool:
        """Close the tables whose bet can end in one way only. Returns whether any is left open."""
        if self.tables.count and not (self.tables.is_betting or self.tables.trick):
            bet = self._pupils_bet()
            is_settled = (possible_endings(*bet).sum(axis=0) == 1) | (not self.tables.tricks_left)
            self._close(is_settled, as_it_stands(*bet)[:, is_settled])
        return self.tables.count > 0

    def _close(self, is_over: Flags, endings: Floats) -> None:
        if is_over.any():
            self.endings[:, self.numbers[is_over]] = endings
            kept = np.flatnonzero(~is_over)
            self.tables, self.deals = self.tables.only(kept), self.deals.only(kept)
            self.numbers, self.heed = self.numbers[kept], self.heed[:, kept]

    def _pupils_bet(self) -> tuple[Ints, Ints]:
        """The bet's number and the pawn's goats, at each open table."""
        own = self.pupils_row, self.tables.columns
        return self.tables.bets[own], self.tables.goats[own]

    def _with_levels(self, position: Floats, columns: Ints) -> Floats:
        return with_levels(
            position, self.deals.told[self.tables.seats[:, columns], columns], self.tables.mover
        )


def with_levels(position: Floats, told: Ints, mover: int) -> Floats:
    """The position's features, and the others' levels where `told`, in playing order, gives one."""
    is_level = told[:, None] == np.arange(len(LEVELS))[:, None]
    others = np.roll(is_level, -mover, axis=0)[1:]
    absent = np.zeros(((MAX_PLAYERS - len(told)) * len(LEVELS), told.shape[1]))
    rows = [position, *others, absent, others.mean(axis=0), is_level[mover + 1 :].sum(axis=0) / 2]
    return np.vstack(rows, dtype=np.float32)
