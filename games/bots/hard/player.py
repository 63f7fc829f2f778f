"""The hard bot's moves in a real game."""

from functools import cached_property
from pathlib import Path

import numpy as np

from games.bots.hard.policy import WEIGHTS, Policy
from games.bots.hard.public_state import PublicState
from games.rules.bets import ALL_BETS, Bet
from games.rules.cards import Card
from games.rules.sight import Sight


class NetworkPlayer:
    def __init__(self, weights: Path) -> None:
        self._weights = weights

    @cached_property
    def policy(self) -> Policy:
        return Policy.load(self._weights)

    def choose_bet(self, sight: Sight, rng: np.random.Generator) -> Bet:
        return ALL_BETS[self._best(sight)]

    def choose_card(self, sight: Sight, rng: np.random.Generator) -> Card:
        return self._best(sight)

    def _best(self, sight: Sight) -> int:
        opinion = self.policy.consider(PublicState.seen_from(sight), np.array(sight.hand)[:, None])
        return int(opinion.moves[opinion.scores.argmax(), 0])


HARD = NetworkPlayer(WEIGHTS)
choose_bet, choose_card = HARD.choose_bet, HARD.choose_card
