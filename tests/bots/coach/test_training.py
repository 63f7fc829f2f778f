import numpy as np
import pytest

from games.bots.choose import BOTS
from games.bots.coach import networks
from games.bots.coach.forecast import foreseen
from games.bots.coach.training.likenesses import train_likeness, watch
from games.bots.coach.training.pupil import random_trials, train_pupil
from games.bots.hard.player import HARD
from games.bots.hard.public_state import softmax
from games.bots.levels import Level


def chance_given_to_its_moves(policy, level):
    turns = watch(BOTS[level], 3, np.random.default_rng(1))
    return np.mean(
        [softmax(policy.weigh(choice).scores)[chosen, np.arange(len(chosen))] for choice, chosen in turns]
    )


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_the_stored_likeness_moves_as_its_bot_does_and_hard_does_not(level, monkeypatch):
    """This fails when a bot's play changes, until the coach is trained again."""
    monkeypatch.setattr("games.bots.coach.training.likenesses.TABLES", 24)
    own, hards = (chance_given_to_its_moves(networks.likeness(each), level) for each in (level, Level.HARD))
    assert hards + 0.1 < own > 0.45


def test_a_little_watching_already_makes_a_likeness(monkeypatch):
    monkeypatch.setattr("games.bots.coach.training.likenesses.TABLES", 24)
    monkeypatch.setattr("games.bots.coach.training.likenesses.LEARNING_RATE", 0.1)
    likeness = train_likeness(BOTS[Level.EASY], 4, np.random.default_rng(0))
    assert chance_given_to_its_moves(likeness, Level.EASY) > 0.45  # untrained, it gives about a quarter


def test_a_little_training_already_foresees_how_bets_end(monkeypatch):
    monkeypatch.setattr(
        "games.bots.coach.training.pupil.FORECASTS_RATE", 0.1
    )  # a short run takes long strides
    monkeypatch.setattr("games.bots.coach.training.pupil.TABLES_A_STEP", 128)
    pupil, forecast = train_pupil(HARD.policy, 12, np.random.default_rng(0))
    trials = random_trials(pupil, 4, 800, np.random.default_rng(1))
    late = list(trials.play_to_the_end())[-1]
    chances = foreseen(forecast.run(late.opinion.position_trace[0])[-1], late.is_possible)
    untrained = late.is_possible / late.is_possible.sum(axis=0)
    ended = trials.endings[:, late.numbers]
    assert (chances * ended).sum(axis=0).mean() > (untrained * ended).sum(axis=0).mean() + 0.1
    assert not np.array_equal(pupil.card.layers[0], HARD.policy.card.layers[0])
