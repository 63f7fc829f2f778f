"""Teach the policy by playing (actor-critic): `python -m games.bots.hard.training`."""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import trange

from games.bots.arrays import Ints, heads_by_card
from games.bots.hard.features import Position
from games.bots.hard.learning import PolicyLearner
from games.bots.hard.network import Network
from games.bots.hard.policy import SUMMARY, SUMMARY_WIDTH, WEIGHTS, Policy
from games.bots.hard.public_state import PublicState
from games.bots.hard.selfplay import Rival, play_out, rewards
from games.rules.bets import HEARTS_AT_AN_END, HEARTS_BY_ROWS
from games.rules.cards import CARDS, DEFAULT_HEADS, HAND_SIZE, HEAD_COUNTS
from games.rules.seating import TABLE_SIZES, rounds_in_game

STEPS = 12_000
TABLES_A_STEP = 256
LEARNING_RATE = 0.025
# The share of a move's credit that comes from what followed it, rather than from the next estimate.
HINDSIGHT = 0.75
_USUAL_HEARTS = (0, 0, 0, *HEARTS_BY_ROWS.values(), HEARTS_AT_AN_END)


class Pace(NamedTuple):
    """Multipliers of the tables a step, the learning rate and the curiosity, which fades to a fifth."""

    tables: int = 1
    rate: float = 1
    curiosity: float = 1


FROM_NOTHING = Pace()
REFINING = Pace(tables=6, rate=0.24, curiosity=0.3)
RIVALS_SHARE = 0.7  # of the seats, when there is a rival


def random_round(size: int, count: int, rng: np.random.Generator) -> tuple[PublicState, Ints]:
    """Random tables at any stage of a game, some with an unusual deck, and their hands."""
    rounds = rounds_in_game(size)
    rounds_after = rng.integers(rounds, size=count)
    is_past = np.arange(1, rounds)[:, None, None] > rounds_after
    hearts = (rng.choice(_USUAL_HEARTS, (rounds - 1, size, count)) * is_past).sum(axis=0)

    heads = np.tile(heads_by_card(DEFAULT_HEADS)[:, None], count)
    shape = (len(CARDS), count)
    altered = rng.random(shape) < rng.choice([0, 0, 0, 0, 0.2, 1], count)
    richness = rng.random(shape) ** rng.lognormal(0.7, 1, count)
    heads[1:][altered] = np.take(HEAD_COUNTS, (richness[altered] * len(HEAD_COUNTS)).astype(int), mode="clip")

    decks = rng.permuted(np.tile(np.array(CARDS)[:, None], count), axis=0)
    hands = np.sort(decks[: HAND_SIZE * size].reshape(HAND_SIZE, size, count), axis=0)
    return PublicState(heads, hearts, rounds_after), hands


def _widths(position: list[int], card: list[int], rng: np.random.Generator) -> tuple[list[int], list[int]]:
    """The width of every layer of the two networks, given those of the inner layers."""
    tables, hands = random_round(TABLE_SIZES[0], 1, rng)
    sample = Position(tables, hands[:, 0])
    card_inputs = SUMMARY_WIDTH + len(sample.describe_cards())
    return [len(sample.describe()), *position, SUMMARY.stop], [card_inputs, *card, 1]


def untrained_policy(position: list[int], card: list[int], rng: np.random.Generator) -> Policy:
    return Policy(*(Network.untrained(widths, rng) for widths in _widths(position, card, rng)))


def widened_policy(policy: Policy, rng: np.random.Generator) -> Policy:
    position, card = _widths([192, 192], [64, 48], rng)
    return Policy(policy.position.widened(position, rng), policy.card.widened(card, rng))


class Trainer:
    def __init__(self, policy: Policy, pace: Pace = FROM_NOTHING, rival: Policy | None = None) -> None:
        self.policy, self.pace, self.rival = policy, pace, rival
        self.learner = PolicyLearner(policy)

    def learn_from_a_round(self, size: int, progress: float, rng: np.random.Generator) -> None:
        tables, hands = random_round(size, TABLES_A_STEP * self.pace.tables, rng)
        rival = self.rival and Rival(self.rival, rng.random(tables.seats.shape) < RIVALS_SHARE)
        decisions = list(play_out(self.policy, tables, hands, rng, rival=rival))
        outcomes = rewards(tables)
        curiosity = self.pace.curiosity * (1 - 0.8 * progress)
        for decision in reversed(decisions):
            columns = rival.absent_from(decision.seats) if rival else tables.columns
            mover = decision.seats[columns], columns
            surprise = outcomes[mover] - decision.opinion.value
            self.learner.reinforce(
                decision.opinion, decision.chosen, surprise, curiosity, value_slope=surprise
            )
            outcomes[mover] = decision.opinion.value + HINDSIGHT * surprise
        self.learner.step(LEARNING_RATE * self.pace.rate * (1 - progress))


def train(steps: int, seed: int, refine: Policy | None = None, rival: Policy | None = None) -> Policy:
    """Train a new policy, or refine a trained one, which is first widened."""
    rng = np.random.default_rng(seed)
    if refine:
        trainer = Trainer(widened_policy(refine, rng), REFINING, rival)
    else:
        trainer = Trainer(untrained_policy([128, 128], [48, 32], rng), FROM_NOTHING, rival)
    for step in trange(steps, unit="step", disable=None):
        trainer.learn_from_a_round(TABLE_SIZES[step % len(TABLE_SIZES)], step / steps, rng)
    return trainer.policy


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the hard bot.")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--refine", type=Path, help="weights to start from")
    parser.add_argument("--rival", type=Path, help="weights that take most seats; else it plays itself")
    options = parser.parse_args()
    refine, rival = (path and Policy.load(path) for path in (options.refine, options.rival))
    train(options.steps, options.seed, refine, rival).save(options.output)


if __name__ == "__main__":
    main()
