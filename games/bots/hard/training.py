"""Teach the policy by self-play (actor-critic): `python -m games.bots.hard.training`."""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import trange

from games.bots.arrays import Floats, Ints, heads_by_card
from games.bots.hard.features import Position
from games.bots.hard.network import Learner, Network
from games.bots.hard.policy import BET_SCORES, SUMMARY, VALUE, WEIGHTS, Policy
from games.bots.hard.public_state import PublicState, softmax
from games.bots.hard.selfplay import Decision, play_out, rewards
from games.rules.bets import HEARTS_AT_AN_END, HEARTS_BY_ROWS
from games.rules.cards import CARDS, DEFAULT_HEADS, HAND_SIZE, HEAD_COUNTS
from games.rules.seating import TABLE_SIZES, rounds_in_game

STEPS = 12_000
TABLES_A_STEP = 256
LEARNING_RATE = 0.025
# The share of a move's credit that comes from what followed it, rather than from the next estimate.
HINDSIGHT = 0.75
# The reward for keeping options open, at the start. It fades to a fifth.
BET_CURIOSITY = 0.2
CARD_CURIOSITY = 0.04
VALUE_WEIGHT = 1.0
_USUAL_HEARTS = (0, 0, 0, *HEARTS_BY_ROWS.values(), HEARTS_AT_AN_END)
_SUMMARY_WIDTH = SUMMARY.stop - SUMMARY.start


class Pace(NamedTuple):
    """Multiples of the settings above."""

    tables: int = 1
    rate: float = 1
    curiosity: float = 1


FROM_NOTHING = Pace()
REFINING = Pace(tables=2, rate=0.36, curiosity=0.4)


def random_round(size: int, count: int, rng: np.random.Generator) -> tuple[PublicState, Ints]:
    """Tables at any stage of a game, some with an unusual deck, and their hands."""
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


def untrained_policy(rng: np.random.Generator) -> Policy:
    tables, hands = random_round(TABLE_SIZES[0], 1, rng)
    sample = Position(tables, hands[:, 0])
    return Policy(
        Network.untrained([len(sample.describe()), 128, 128, SUMMARY.stop], rng),
        Network.untrained([_SUMMARY_WIDTH + len(sample.describe_cards()), 48, 32, 1], rng),
    )


class Trainer:
    def __init__(self, policy: Policy, pace: Pace = FROM_NOTHING) -> None:
        self.policy, self.pace = policy, pace
        self.position = Learner(policy.position)
        self.card = Learner(policy.card)

    def learn_from_a_round(self, size: int, progress: float, rng: np.random.Generator) -> None:
        tables, hands = random_round(size, TABLES_A_STEP * self.pace.tables, rng)
        decisions = list(play_out(self.policy, tables, hands, rng))
        outcomes = rewards(tables)
        for decision in reversed(decisions):
            mover = decision.seats, tables.columns
            surprise = outcomes[mover] - decision.opinion.value
            self._note(decision, surprise, curiosity=self.pace.curiosity * (1 - 0.8 * progress))
            outcomes[mover] = decision.opinion.value + HINDSIGHT * surprise
        for learner in (self.position, self.card):
            learner.step(LEARNING_RATE * self.pace.rate * (1 - progress))

    def _note(self, decision: Decision, surprise: Floats, curiosity: float) -> None:
        """Favour the chosen move as far as it did better than expected, and expect better next time."""
        opinion = decision.opinion
        chances = softmax(opinion.scores)
        rarity = -np.log(chances + 1e-9)
        curiosity *= BET_CURIOSITY if opinion.card_trace is None else CARD_CURIOSITY
        score_slope = chances * (curiosity * (rarity - (chances * rarity).sum(axis=0)) - surprise)
        score_slope[decision.chosen, np.arange(len(surprise))] += surprise

        slope = np.zeros_like(opinion.position_trace[-1])
        slope[VALUE] = VALUE_WEIGHT * surprise
        if opinion.card_trace is None:
            slope[BET_SCORES] = score_slope
        else:
            by_card = self.card.note(opinion.card_trace, score_slope.reshape(1, -1))
            by_table = by_card.reshape(-1, *chances.shape).sum(axis=1)
            slope[SUMMARY] = self.policy.card.layers[0][:, :_SUMMARY_WIDTH].T @ by_table
        self.position.note(opinion.position_trace, slope)


def train(steps: int, seed: int, refine: Policy | None = None) -> Policy:
    """From nothing, or from a trained policy, which is first widened."""
    rng = np.random.default_rng(seed)
    if refine:
        wider = Policy(refine.position.widened([192, 192], rng), refine.card.widened([64, 48], rng))
        trainer = Trainer(wider, REFINING)
    else:
        trainer = Trainer(untrained_policy(rng))
    for step in trange(steps, unit="step", disable=None):
        trainer.learn_from_a_round(TABLE_SIZES[step % len(TABLE_SIZES)], step / steps, rng)
    return trainer.policy


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the hard bot by self-play.")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--refine", type=Path, help="weights to start from")
    options = parser.parse_args()
    train(options.steps, options.seed, options.refine and Policy.load(options.refine)).save(options.output)


if __name__ == "__main__":
    main()
