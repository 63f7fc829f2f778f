"""What everyone can see of many rounds played in step, as arrays. No hand is kept here.

The last axis of every array is the table. Rows by player are in playing order from the trick's
leader, so the same row is to move at every table; `seats` says who sits in it.
"""

from __future__ import annotations

from copy import copy

import numpy as np

from games.bots.arrays import BET_NUMBER, Flags, Floats, Ints, heads_by_card, hearts_for
from games.rules.bets import ALL_BETS
from games.rules.cards import CARDS, HAND_SIZE
from games.rules.seating import rounds_in_game
from games.rules.sight import Sight

_OVERLAPS = np.array([[bet.overlaps(other) for other in ALL_BETS] for bet in ALL_BETS])
# How far apart, in hearts, the luck of one round sets two players.
_LUCK_OF_A_ROUND = 1.4
_BY_PLAYER = (
    *("seats", "hearts", "bets", "goats", "sum_played", "highest_played", "lowest_played"),
    *("last_played", "last_to_beat", "lowest_unbeaten"),
)


class PublicState:
    def __init__(self, heads: Ints, hearts: Ints, rounds_after: Ints) -> None:
        """A round about to start: `heads` by card, and the `hearts` that players hold, first player first."""
        self.size, self.count = len(hearts), len(rounds_after)
        self.columns = np.arange(self.count)
        self.heads = heads
        self.hearts = hearts
        self.rounds_after = rounds_after
        self.seats = np.tile(np.arange(self.size)[:, None], self.count)
        self.bets = np.zeros_like(hearts)
        self.goats = np.zeros_like(hearts)
        self.sum_played = np.zeros_like(hearts)
        self.highest_played = np.zeros_like(hearts)
        self.lowest_played = np.full_like(hearts, CARDS[-1])
        self.last_played = np.zeros_like(hearts)
        self.last_to_beat = np.zeros_like(hearts)  # the trick's best card when they last played
        self.lowest_unbeaten = np.full_like(hearts, CARDS[-1])  # among the best cards that they played under
        self.unplayed = heads > 0
        self.bets_placed = 0
        self.tricks_left = HAND_SIZE
        self.trick: list[Ints] = []

    @classmethod
    def seen_from(cls, sight: Sight, count: int = 1) -> PublicState:
        """Copies of the round in sight, with its seats counted from the first player."""
        tables = cls.before_the_bets(sight, count)
        for move in moves_seen(sight):
            tables.advance(np.full(count, move))
        return tables

    @classmethod
    def before_the_bets(cls, sight: Sight, count: int = 1) -> PublicState:
        hearts = np.array([sum(score.hearts[seat] for score in sight.scores) for seat in _from_first(sight)])
        return cls(
            np.tile(heads_by_card(sight.heads)[:, None], count),
            np.tile(hearts[:, None], count),
            np.full(count, rounds_in_game(sight.size) - sight.round),
        )

    def repeated(self, times: int) -> PublicState:
        """A copy in which each table is repeated `times` times."""
        return self.only(self.columns.repeat(times))

    def only(self, columns: Ints) -> PublicState:
        """A copy of the tables in these columns."""
        tables = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(tables, name, value.take(columns, axis=-1))
        tables.trick = [cards[columns] for cards in self.trick]
        tables.count = len(columns)
        tables.columns = np.arange(tables.count)
        return tables

    @property
    def is_betting(self) -> bool:
        return self.bets_placed < self.size

    @property
    def mover(self) -> int:
        return self.bets_placed if self.is_betting else len(self.trick)

    def free_bets(self) -> Flags:
        return np.asarray(~_OVERLAPS[:, self.bets[: self.bets_placed]].any(axis=1))

    def advance(self, moves: Ints) -> None:
        (self.place if self.is_betting else self.play)(moves)

    def place(self, bet_numbers: Ints) -> None:
        self.bets[self.bets_placed] = bet_numbers
        self.bets_placed += 1

    def play(self, cards: Ints) -> None:
        self.unplayed[cards, self.columns] = False
        mover, best = self.mover, np.max(self.trick, axis=0) if self.trick else 0
        self.sum_played[mover] += cards
        self.highest_played[mover] = np.maximum(self.highest_played[mover], cards)
        self.lowest_played[mover] = np.minimum(self.lowest_played[mover], cards)
        self.last_played[mover], self.last_to_beat[mover] = cards, best
        np.minimum(self.lowest_unbeaten[mover], best, out=self.lowest_unbeaten[mover], where=cards < best)
        self.trick.append(cards)
        if len(self.trick) == self.size:
            self._settle_trick()

    def _settle_trick(self) -> None:
        cards = np.array(self.trick)
        winner = cards.argmax(axis=0)
        self.goats[winner, self.columns] += self.heads[cards, self.columns].sum(axis=0) + cards.min(axis=0)
        order = (winner + np.arange(self.size)[:, None]) % self.size, self.columns
        for name in _BY_PLAYER:
            setattr(self, name, getattr(self, name)[order])
        self.tricks_left -= 1
        self.trick = []

    def hearts_won(self) -> Ints:
        return hearts_for(self.bets, self.goats)


def moves_seen(sight: Sight) -> list[int]:
    """The round so far: the numbers of its bets, and then its cards."""
    bets = [BET_NUMBER[bet] for seat in _from_first(sight) if (bet := sight.bets[seat]) is not None]
    tricks = (*(trick.plays for trick in sight.tricks), sight.open_trick)
    return [*bets, *(play.card for plays in tricks for play in plays)]


def _from_first(sight: Sight) -> list[int]:
    return [(sight.first + place) % sight.size for place in range(sight.size)]


def win_chances(hearts: Ints, rounds_left: Ints) -> Floats:
    """A rough chance that each player wins the game: all but certain once no round is left."""
    luck = np.maximum(_LUCK_OF_A_ROUND * np.sqrt(rounds_left), 0.25)
    return softmax((hearts / luck).astype(np.float32))


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=0))
    chances: Floats = odds / odds.sum(axis=0)
    return chances
