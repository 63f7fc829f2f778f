"""Rounds in which the policy plays every seat, each from its own hand alone."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from games.bots.arrays import Floats, Ints
from games.bots.hard.policy import Opinion, Policy
from games.bots.hard.public_state import PublicState, softmax, win_chances

# Hearts count for themselves too, so that a bot whose game is settled still plays for its bet.
_WORTH_OF_A_HEART = 0.4
_WORTH_OF_A_WIN_BY_PLAYER = 2.5


class Decision(NamedTuple):
    seats: Ints
    opinion: Opinion
    chosen: Ints


def play_out(
    policy: Policy, tables: PublicState, hands: Ints, rng: np.random.Generator
) -> Iterator[Decision]:
    """Finish the round. `hands`, by [card, seat, table], are sorted, and are used up as play goes."""
    while tables.tricks_left:
        seats = tables.seats[tables.mover]
        hand = hands[: tables.tricks_left, seats, tables.columns]
        if len(hand) == 1:
            tables.play(hand[0])
            continue
        opinion = policy.consider(tables, hand)
        chosen = draw(softmax(opinion.scores), rng)
        yield Decision(seats, opinion, chosen)
        moves = opinion.moves[chosen, tables.columns]
        if tables.is_betting:
            tables.place(moves)
        else:
            hands[: len(hand) - 1, seats, tables.columns] = np.where(hand[:-1] < moves, hand[:-1], hand[1:])
            tables.play(moves)


def draw(chances: Floats, rng: np.random.Generator) -> Ints:
    """A row for each column, by its chances."""
    running = chances.cumsum(axis=0)
    rows: Ints = (running < (1 - rng.random(chances.shape[1])) * running[-1]).sum(axis=0)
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
