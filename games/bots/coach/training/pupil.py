"""Teach the pupil to win hearts at every kind of table, and the forecast to foresee how its bets end."""

from typing import NamedTuple

import numpy as np
from tqdm import trange

from games.bots.coach.forecast import ENDINGS, MADE, foreseen
from games.bots.coach.trials import FULL_HEED, LEVEL_FEATURES, LEVELS, PUPIL, UNTOLD, Deals, Trials
from games.bots.hard.learning import PolicyLearner
from games.bots.hard.network import Learner, Network
from games.bots.hard.policy import Policy
from games.bots.hard.training import random_round
from games.rules.bets import ALL_BETS

STEPS = 2600
TABLES_A_STEP = 1024
SIZES = (4, 3, 5, 4, 6)
PUPILS_RATE = 0.0025
FORECASTS_RATE = 0.008
CURIOSITY = 0.1
# The pupil learns between these shares of the steps. Before, the forecast that judges its moves is too
# poor. After, the forecast has to see it play its best.
PUPIL_STARTS, PUPIL_STOPS = 0.08, 0.75
# The share of a move's credit that comes from what followed it, rather than from the next estimate.
HINDSIGHT = 0.7
# The coach must judge poor bets too, so now and then the pupil heeds its bets' scores less, or hardly at all.
_HEED_OF_BETS = np.array([*[1] * 13, 0.4, 0.2, 0.02], dtype=np.float32)
_PAYS = np.array([bet.hearts for bet in ALL_BETS], dtype=np.float32)


def random_trials(pupil: Policy, size: int, count: int, rng: np.random.Generator) -> Trials:
    """Tables of one known level, and mixed tables whose levels the pupil knows in part, or not at all."""
    tables, hands = random_round(size, count, rng)
    is_mixed = rng.random(count) < 0.3
    level = rng.choice(len(LEVELS), count, p=(0.15, 0.3, 0.55))
    manners = np.where(is_mixed, rng.integers(len(LEVELS), size=(size, count)), level)
    manners[rng.integers(size, size=count), tables.columns] = PUPIL
    is_told = ~is_mixed | (rng.random((size, count)) < rng.choice([0, 0, 0.5, 0.9], count))
    return Trials(tables, Deals.with_rolls(hands, manners, np.where(is_told, manners, UNTOLD), rng), pupil)


class Pace(NamedTuple):
    """The two learning rates. While the pupil's is 0, it plays its best cards and tries no others."""

    pupil: float
    forecast: float

    @classmethod
    def at(cls, progress: float) -> "Pace":
        left = (PUPIL_STOPS - progress) / (PUPIL_STOPS - PUPIL_STARTS)
        return cls(PUPILS_RATE * left if 0 < left <= 1 else 0, FORECASTS_RATE * (1 - progress))


class Trainer:
    """Both networks start from the inner layers of `hard`, which already read a position."""

    def __init__(self, hard: Policy, rng: np.random.Generator) -> None:
        first, *later = hard.position.layers
        widths = [first.shape[1] - 1 + LEVEL_FEATURES, len(first), *map(len, later)]
        card = Network([layer.copy() for layer in hard.card.layers])
        self.pupil = Policy(hard.position.widened(widths, rng), card)
        *inner, last = hard.position.widened(widths, rng).layers
        self.forecast = Network([*inner, np.zeros_like(last[: len(ENDINGS)])])
        self.pupil_learner, self.forecast_learner = PolicyLearner(self.pupil), Learner(self.forecast)

    def learn_from_a_round(self, size: int, pace: Pace, rng: np.random.Generator) -> None:
        trials = random_trials(self.pupil, size, TABLES_A_STEP, rng)
        own = (trials.deals.manners == PUPIL).argmax(axis=0), trials.numbers
        trials.heed[own] = heed_of_bets = rng.choice(_HEED_OF_BETS, TABLES_A_STEP)
        bets = [decision for _seat in range(size) if (decision := trials.move())]
        pays = _PAYS[trials.tables.bets[own]]
        trials.heed[own] = 1 if pace.pupil else FULL_HEED
        cards = list(trials.play_to_the_end())

        targets = trials.endings
        for card in reversed(cards):
            numbers, opinion = card.numbers, card.opinion
            trace = self.forecast.run(opinion.position_trace[0])
            forecast = foreseen(trace[-1], card.is_possible)
            surprise = targets[:, numbers] - forecast
            self.forecast_learner.note(trace, surprise)
            targets[:, numbers] = forecast + HINDSIGHT * surprise
            if pace.pupil:
                self.pupil_learner.reinforce(opinion, card.chosen, surprise[MADE] * pays[numbers], CURIOSITY)
        self.forecast_learner.step(pace.forecast)

        if pace.pupil:
            hearts, is_own_choice = targets[MADE] * pays, heed_of_bets == 1
            surprise = (hearts - hearts[is_own_choice].mean()) * is_own_choice
            for bet in bets:
                self.pupil_learner.reinforce(bet.opinion, bet.chosen, surprise[bet.numbers], CURIOSITY)
            self.pupil_learner.step(pace.pupil)


def train_pupil(hard: Policy, steps: int, rng: np.random.Generator) -> tuple[Policy, Network]:
    trainer = Trainer(hard, rng)
    for step in trange(steps, unit="step", disable=None):
        trainer.learn_from_a_round(SIZES[step % len(SIZES)], Pace.at(step / steps), rng)
    return trainer.pupil, trainer.forecast
