"""How a bet will end: the pawn short of it, inside it, or over it."""

import numpy as np

from games.bots.arrays import Flags, Floats, Ints
from games.bots.hard.public_state import softmax
from games.rules.bets import ALL_BETS, TOP

ENDINGS = SHORT, MADE, OVER = range(3)

_ENDING = np.array(
    [
        [MADE if bet.covers(goats) else SHORT if goats < bet.low else OVER for goats in range(TOP + 1)]
        for bet in ALL_BETS
    ]
)
_HAS_NO_CEILING = np.array([bet.high is None for bet in ALL_BETS])


def as_it_stands(bets: Ints, goats: Ints) -> Floats:
    """By [ending, table]: 1 for the ending that the bet would have if the pawn moved no more."""
    return np.eye(len(ENDINGS), dtype=np.float32)[:, _ENDING[bets, np.minimum(goats, TOP)]]


def possible_endings(bets: Ints, goats: Ints) -> Flags:
    """By [ending, table]. A pawn never goes back, and can't pass the top."""
    now = _ENDING[bets, np.minimum(goats, TOP)]
    return np.array([now == SHORT, now != OVER, ~_HAS_NO_CEILING[bets]])


def foreseen(scores: Floats, is_possible: Flags) -> Floats:
    """By [ending, table], the chances that the forecast network's scores stand for."""
    return softmax(np.where(is_possible, scores, np.float32(-np.inf)))
