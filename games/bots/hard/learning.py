"""What a policy learns from one choice: by how the choice turned out, or by what another player chose."""

import numpy as np

from games.bots.arrays import Floats, Ints
from games.bots.hard.network import Learner
from games.bots.hard.policy import BET_SCORES, SUMMARY, SUMMARY_WIDTH, VALUE, Opinion, Policy
from games.bots.hard.public_state import softmax

# The reward for keeping options open.
BET_CURIOSITY = 0.2
CARD_CURIOSITY = 0.04


class PolicyLearner:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.position = Learner(policy.position)
        self.card = Learner(policy.card)

    def reinforce(
        self,
        opinion: Opinion,
        chosen: Ints,
        surprise: Floats,
        curiosity: float,
        value_slope: Floats | float = 0,
    ) -> None:
        """Favour the chosen move as far as it did better than expected."""
        chances = softmax(opinion.scores)
        rarity = -np.log(chances + 1e-9)
        curiosity *= BET_CURIOSITY if opinion.card_trace is None else CARD_CURIOSITY
        score_slope = chances * (curiosity * (rarity - (chances * rarity).sum(axis=0)) - surprise)
        score_slope[chosen, np.arange(len(chosen))] += surprise
        self._note(opinion, score_slope, value_slope)

    def imitate(self, opinion: Opinion, chosen: Ints) -> None:
        """Make the chosen move likelier, so that the scores come to say how often each move is made."""
        score_slope = -softmax(opinion.scores)
        score_slope[chosen, np.arange(len(chosen))] += 1
        self._note(opinion, score_slope, value_slope=0)

    def step(self, rate: float) -> None:
        self.position.step(rate)
        self.card.step(rate)

    def _note(self, opinion: Opinion, score_slope: Floats, value_slope: Floats | float) -> None:
        slope = np.zeros_like(opinion.position_trace[-1])
        slope[VALUE] = value_slope
        if opinion.card_trace is None:
            slope[BET_SCORES] = score_slope
        else:
            by_card = self.card.note(opinion.card_trace, score_slope.reshape(1, -1))
            by_table = by_card.reshape(-1, *score_slope.shape).sum(axis=1)
            slope[SUMMARY] = self.policy.card.layers[0][:, :SUMMARY_WIDTH].T @ by_table
        self.position.note(opinion.position_trace, slope)
