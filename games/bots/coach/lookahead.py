"""Each move tried on the same deals, with the same luck."""

from typing import NamedTuple

import numpy as np

from games.bots.arrays import Flags, Floats, Ints
from games.bots.coach import networks
from games.bots.coach.trials import Deals, Trials
from games.bots.hard.public_state import PublicState
from games.bots.hard.selfplay import make_moves

# With more tricks left, playing to the end is too slow and too noisy: the forecast takes over.
_TRICKS_PLAYED_TO_THE_END = 3


class Outcomes(NamedTuple):
    endings: Floats  # by [ending, move, deal]: how the mover's bet ends
    takes_trick: Flags  # by [move, deal]; never after a bet


def moves_ahead(table: PublicState) -> int:
    """About how many choices one trial plays out, which is the trial's cost."""
    if table.is_betting:
        return table.size
    later = (table.tricks_left - 2) * table.size if _plays_to_the_end(table) else (table.size + 1) // 2
    return max(table.size - table.mover - 1 + later, 1)


def try_moves(table: PublicState, moves: Ints, deals: Deals) -> Outcomes:
    shape = len(moves), deals.hands.shape[-1]
    tables, deals = table.repeated(shape[0] * shape[1]), deals.only(np.tile(np.arange(shape[1]), shape[0]))
    make_moves(tables, deals.hands, moves.repeat(shape[1]))
    trials = Trials(tables, deals, networks.pupil())

    while tables.trick:
        trials.move()
    takes_trick = (trials.pupils_row == 0) & (not table.is_betting)

    if _plays_to_the_end(table):
        for _decision in trials.play_to_the_end():
            pass
    else:
        trials.play_to_the_pupils_card(networks.forecast())
    return Outcomes(trials.endings.reshape(-1, *shape), takes_trick.reshape(shape))


def _plays_to_the_end(table: PublicState) -> bool:
    return table.tricks_left <= _TRICKS_PLAYED_TO_THE_END
