"""Teach the forecast by watching `hard` play itself: `python -m games.bots.coach.training`."""

import argparse
from pathlib import Path

import numpy as np
from tqdm import trange

from games.bots.arrays import Ints
from games.bots.coach.forecast import ENDINGS, WEIGHTS, as_it_stands
from games.bots.hard.network import Learner, Network
from games.bots.hard.policy import WEIGHTS_V1, Policy
from games.bots.hard.public_state import PublicState, softmax
from games.bots.hard.selfplay import draw, play_out
from games.bots.hard.training import random_round
from games.rules.seating import TABLE_SIZES

STEPS = 3000
TABLES_A_STEP = 256
LEARNING_RATE = 0.015
# The share of a forecast's target that comes from what followed it, rather than from the next forecast.
HINDSIGHT = 0.75
# The coach must judge poor bets too, so now and then a bettor heeds the scores less, or hardly at all.
_HEED = np.array([*[20] * 9, 1, 0.3, 0.02], dtype=np.float32)


def _place_bets(policy: Policy, tables: PublicState, hands: Ints, rng: np.random.Generator) -> None:
    while tables.is_betting:
        opinion = policy.consider(tables, hands[:, tables.mover])
        chosen = draw(softmax(opinion.scores * rng.choice(_HEED, tables.count)), rng)
        tables.place(opinion.moves[chosen, tables.columns])


def train(policy: Policy, steps: int, seed: int) -> Network:
    """Train the forecast, starting from the policy's inner layers, which already read a position."""
    rng = np.random.default_rng(seed)
    inner = [layer.copy() for layer in policy.position.layers[:-1]]
    network = Network([*inner, np.zeros((len(ENDINGS), len(inner[-1]) + 1), dtype=np.float32)])
    learner = Learner(network)
    for step in trange(steps, unit="step", disable=None):
        tables, hands = random_round(TABLE_SIZES[step % len(TABLE_SIZES)], TABLES_A_STEP, rng)
        _place_bets(policy, tables, hands, rng)
        decisions = list(play_out(policy, tables, hands, None))
        targets = np.empty((len(ENDINGS), *tables.seats.shape), dtype=np.float32)
        targets[:, tables.seats, tables.columns] = as_it_stands(tables.bets, tables.goats)
        for decision in reversed(decisions):
            trace = network.run(decision.opinion.position_trace[0])
            forecast = softmax(trace[-1])
            surprise = targets[:, decision.seats, tables.columns] - forecast
            learner.note(trace, surprise)
            targets[:, decision.seats, tables.columns] = forecast + HINDSIGHT * surprise
        learner.step(LEARNING_RATE * (1 - step / steps))
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the coach's forecast.")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--policy", type=Path, default=WEIGHTS_V1, help="the weights of the bot to watch")
    options = parser.parse_args()
    network = train(Policy.load(options.policy), options.steps, options.seed)
    with options.output.open("wb") as file:
        np.savez(file, *network.layers)


if __name__ == "__main__":
    main()
