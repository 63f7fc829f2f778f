"""Each move tried on the same deals, with `hard` then playing every seat from its own hand alone."""

from typing import NamedTuple

import numpy as np

from games.bots.arrays import Flags, Floats, Ints
from games.bots.coach.forecast import ENDINGS, as_it_stands, foresee
from games.bots.hard.policy import Policy
from games.bots.hard.public_state import PublicState
from games.bots.hard.selfplay import make_moves, play_out

# With more tricks left, playing to the end is too slow and too noisy: the forecast takes over.
_TRICKS_PLAYED_TO_THE_END = 4


class Trials(NamedTuple):
    endings: Floats  # by [ending, move, deal]: how the mover's bet ends
    takes_trick: Flags  # by [move, deal]; never after a bet


def moves_ahead(table: PublicState) -> int:
    """How many choices one trial plays out, which is the trial's cost."""
    tricks = table.tricks_left - 1 if _plays_to_the_end(table) else 2
    return max(tricks * table.size - table.mover - 1, 1)


def try_moves(policy: Policy, table: PublicState, moves: Ints, deals: Ints) -> Trials:
    seat, shape = table.seats[table.mover, 0], (len(moves), deals.shape[-1])
    tables, hands = table.repeated(shape[0] * shape[1]), np.tile(deals, shape[0])
    make_moves(tables, hands, moves.repeat(shape[1]))

    takes_trick = np.zeros(tables.count, dtype=np.bool_)
    if not table.is_betting:
        _play(policy, tables, hands, table.tricks_left - 1)
        takes_trick = tables.seats[0] == seat

    if _plays_to_the_end(table):
        _play(policy, tables, hands, 0)
        own = (tables.seats == seat).argmax(axis=0), tables.columns
        endings = as_it_stands(tables.bets[own], tables.goats[own])
    else:
        endings = _at_the_next_card(policy, tables, hands, seat)
    return Trials(endings.reshape(-1, *shape), takes_trick.reshape(shape))


def _plays_to_the_end(table: PublicState) -> bool:
    return table.tricks_left <= _TRICKS_PLAYED_TO_THE_END


def _play(policy: Policy, tables: PublicState, hands: Ints, tricks_left: int) -> None:
    for _decision in play_out(policy, tables, hands, None, tricks_left=tricks_left):
        pass


def _at_the_next_card(policy: Policy, tables: PublicState, hands: Ints, seat: int) -> Floats:
    endings = np.empty((len(ENDINGS), tables.count), dtype=np.float32)
    waiting = tables.count
    for decision in play_out(policy, tables, hands, None):
        if not tables.is_betting:
            columns = np.flatnonzero(decision.seats == seat)
            endings[:, columns] = foresee(tables, decision.opinion.position_trace[0], columns)
            if not (waiting := waiting - len(columns)):
                break
    return endings
