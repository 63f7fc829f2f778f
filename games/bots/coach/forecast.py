"""How a bet will end: the pawn short of it, inside it, or over it. A small network foresees which."""

from functools import cache
from pathlib import Path

import numpy as np

from games.bots.arrays import Floats, Ints
from games.bots.hard.network import Network
from games.bots.hard.public_state import PublicState, softmax
from games.rules.bets import ALL_BETS, TOP

WEIGHTS = Path(__file__).with_name("forecast.npz")
ENDINGS = SHORT, MADE, OVER = range(3)

_ENDING = np.array(
    [
        [MADE if bet.covers(goats) else SHORT if goats < bet.low else OVER for goats in range(TOP + 1)]
        for bet in ALL_BETS
    ]
)
_HAS_NO_CEILING = np.array([bet.high is None for bet in ALL_BETS])


@cache
def _network() -> Network:
    with np.load(WEIGHTS) as stored:
        return Network(list(stored.values()))


def as_it_stands(bets: Ints, goats: Ints) -> Floats:
    """By [ending, table]: 1 for the ending that the bet would have if the pawn moved no more."""
    return np.eye(len(ENDINGS), dtype=np.float32)[:, _ENDING[bets, np.minimum(goats, TOP)]]


def foresee(tables: PublicState, features: Floats, columns: Ints) -> Floats:
    """By [ending, table], the chance of each ending for the mover's bet, at the tables in `columns`."""
    bets = tables.bets[tables.mover, columns]
    now = as_it_stands(bets, tables.goats[tables.mover, columns])
    is_settled = (now[OVER] == 1) | (now[MADE] == 1) & _HAS_NO_CEILING[bets]
    # A pawn never goes back, and can't pass the top.
    is_possible = np.array([now[SHORT] == 1, np.ones_like(is_settled), ~_HAS_NO_CEILING[bets]])
    scores = np.where(is_possible, _network().run(features[:, columns])[-1], np.float32(-np.inf))
    return np.where(is_settled, now, softmax(scores))
