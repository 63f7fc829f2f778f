import numpy as np

from games.bots.coach.forecast import as_it_stands
from games.bots.coach.training import train
from games.bots.hard.policy import Policy
from games.bots.hard.public_state import softmax
from games.bots.hard.selfplay import play_out
from games.bots.hard.training import random_round


def test_a_little_training_already_foresees_how_bets_end(monkeypatch):
    monkeypatch.setattr("games.bots.coach.training.LEARNING_RATE", 0.1)  # a short run takes long strides
    monkeypatch.setattr("games.bots.coach.training.TABLES_A_STEP", 64)
    policy = Policy.load()
    tables, hands = random_round(4, 200, np.random.default_rng(1))
    late = list(play_out(policy, tables, hands, None))[-1]
    own = (tables.seats == late.seats).argmax(axis=0), tables.columns
    ended = as_it_stands(tables.bets[own], tables.goats[own])
    foreseen = softmax(train(policy, steps=12, seed=0).run(late.opinion.position_trace[0])[-1])
    assert (foreseen * ended).sum(axis=0).mean() > 0.4  # untrained, it gives each ending a third
