"""Rounds in which policies play every seat, each from its own hand alone."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.arrays import Flags, Floats, Ints
from games.bots.hard.policy import Choice, Opinion, Policy
from games.bots.hard.public_state import PublicState, softmax, win_chances

# Hearts are rewarded too, so that a bot whose game is won or lost still plays for its bet.
_WORTH_OF_A_HEART = 0.4
_WORTH_OF_A_WIN_BY_PLAYER = 2.5


class Rival(NamedTuple):
    """A fixed opponent in training. It makes its best moves, and its decisions aren't reported."""

    policy: Policy
    sits: Flags  # by [seat, table]

    def absent_from(self, seats: Ints) -> Ints:
        """The tables at which the given seat isn't the rival's."""
        return np.flatnonzero(~self.sits[seats, np.arange(len(seats))])


class Decision(NamedTuple):
    seats: Ints  # the mover at every table
    opinion: Opinion  # this and `chosen` leave out the tables where the mover is a rival
    chosen: Ints


def play_out(
    policy: Policy,
    tables: PublicState,
    hands: Ints,
    rng: np.random.Generator | None,
    *,
    rival: Rival | None = None,
) -> Iterator[Decision]:
    """Play the round to its end. With no `rng`, each move is the best, as at a real table.

    `hands`, by [card, seat, table], are sorted, and are used up as play goes.
    """
    while tables.tricks_left:
        seats = tables.seats[tables.mover]
        hand = hands[: tables.tricks_left, seats, tables.columns]
        if len(hand) == 1:
            tables.play(hand[0])
            continue
        choice, chosen = Choice.at(tables, hand), np.empty_like(tables.columns)
        rival_moves = rival.sits[seats, tables.columns] if rival else np.zeros_like(seats)
        for is_rival, columns, own in choice.split(rival_moves):
            if rival and is_rival:
                chosen[columns] = rival.policy.weigh(own).scores.argmax(axis=0)
                continue
            opinion = policy.weigh(own)
            scores = opinion.scores
            chosen[columns] = (
                draw(softmax(scores), rng.random(len(columns))) if rng else scores.argmax(axis=0)
            )
            yield Decision(seats, opinion, chosen[columns])
        make_moves(tables, hands, choice.moves[chosen, tables.columns])


def make_moves(tables: PublicState, hands: Ints, moves: Ints) -> None:
    if not tables.is_betting:
        seats = tables.seats[tables.mover]
        hand = hands[: tables.tricks_left, seats, tables.columns]
        hands[: len(hand) - 1, seats, tables.columns] = np.where(hand[:-1] < moves, hand[:-1], hand[1:])
    tables.advance(moves)


def draw(chances: Floats, rolls: NDArray[np.float64]) -> Ints:
    """Pick one row of each column, weighted by the column's chances, with a roll from 0 to 1 for each."""
    running = chances.cumsum(axis=0)
    rows: Ints = (running < (1 - rolls) * running[-1]).sum(axis=0)
    return rows


def rewards(tables: PublicState) -> Floats:
    """What a finished round brought, by [seat, table]: hearts, and a better chance to win the game."""
    won = tables.hearts_won()
    before = win_chances(tables.hearts, tables.rounds_after + 1)
    after = win_chances(tables.hearts + won, tables.rounds_after)
    by_seat = np.empty_like(after)
    by_seat[tables.seats, tables.columns] = (
        _WORTH_OF_A_HEART * won + _WORTH_OF_A_WIN_BY_PLAYER * tables.size * (after - before)
    )
    return by_seat
