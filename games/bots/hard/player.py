"""The hard bot at a real table."""

from functools import cache

import numpy as np

from games.bots.hard.policy import Policy
from games.bots.hard.public_state import PublicState
from games.rules.bets import ALL_BETS, Bet
from games.rules.cards import Card
from games.rules.sight import Sight


@cache
def shipped_policy() -> Policy:
    return Policy.load()


def choose_bet(sight: Sight, rng: np.random.Generator) -> Bet:
    return ALL_BETS[_best(sight)]


def choose_card(sight: Sight, rng: np.random.Generator) -> Card:
    return _best(sight)


def _best(sight: Sight) -> int:
    opinion = shipped_policy().consider(PublicState.seen_from(sight), np.array(sight.hand)[:, None])
    return int(opinion.moves[opinion.scores.argmax(), 0])
