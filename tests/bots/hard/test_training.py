import numpy as np
import pytest

from games.bots.hard.network import Learner, Network
from games.bots.hard.policy import WEIGHTS, WEIGHTS_V1, Policy
from games.bots.hard.selfplay import Rival, play_out
from games.bots.hard.training import random_round, train, untrained_policy


def hearts_in_self_play(policy):
    rng = np.random.default_rng(1)
    tables, hands = random_round(4, 200, rng)
    list(play_out(policy, tables, hands, rng))
    return tables.hearts_won().mean()


def test_the_noted_gradient_is_the_slope_of_the_output():
    rng = np.random.default_rng(0)
    network = Network([layer.astype(float) for layer in Network.untrained([3, 5, 4, 2], rng).layers])
    inputs, slope = rng.normal(size=(3, 6)), rng.normal(size=(2, 6))
    learner = Learner(network)
    learner.note(network.run(inputs), slope)
    for layer, gradient in zip(network.layers, learner.gradients, strict=True):
        for weight in np.ndindex(layer.shape):
            before = (network.run(inputs)[-1] * slope).sum()
            layer[weight] += 1e-7
            rise = (network.run(inputs)[-1] * slope).sum() - before
            assert rise / 1e-7 == pytest.approx(gradient[weight], abs=1e-4)


def test_a_little_training_already_wins_more_hearts_and_can_be_stored(tmp_path, monkeypatch):
    monkeypatch.setattr("games.bots.hard.training.LEARNING_RATE", 0.1)  # a short run takes long strides
    train(steps=40, seed=0).save(tmp_path / "weights.npz")
    untrained = hearts_in_self_play(untrained_policy([128, 128], [48, 32], np.random.default_rng(0)))
    assert hearts_in_self_play(Policy.load(tmp_path / "weights.npz")) > untrained + 0.2


def test_refining_starts_from_a_wider_policy_that_plays_the_same():
    first = Policy.load(WEIGHTS_V1)
    wider = train(steps=0, seed=0, refine=first)
    assert len(wider.position.layers[0]) > len(first.position.layers[0])
    assert hearts_in_self_play(wider) == pytest.approx(hearts_in_self_play(first), abs=0.02)


@pytest.mark.parametrize("weights", [WEIGHTS, WEIGHTS_V1], ids=["hard", "hard-v1"])
def test_the_stored_weights_fit_the_features(weights):
    assert hearts_in_self_play(Policy.load(weights)) > 2.5


def test_a_rival_plays_its_seats_as_it_would_alone_and_teaches_nothing():
    rng, released = np.random.default_rng(0), Policy.load(WEIGHTS_V1)
    tables, hands = random_round(4, 30, rng)
    sits, alone = rng.random(tables.seats.shape) < 0.7, tables.repeated(1)
    list(play_out(released, alone, hands.copy(), None))
    decisions = list(play_out(released, tables, hands, None, rival=Rival(released, sits)))
    assert (tables.goats == alone.goats).all()
    assert sum(len(decision.chosen) for decision in decisions) == (~sits).sum() * 8  # a bet and seven cards
    assert train(2, 0, refine=released, rival=released).position.layers[0].shape[0] == 192
