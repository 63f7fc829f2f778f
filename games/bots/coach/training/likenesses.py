"""Teach a small policy to move as a bot does, by watching the real bot play."""

from collections.abc import Iterator

import numpy as np
from tqdm import trange

from games.bots.arrays import BET_NUMBER, Ints
from games.bots.choose import Bot, move_of
from games.bots.hard.learning import PolicyLearner
from games.bots.hard.policy import SPAN_OF_BET, Choice, Policy
from games.bots.hard.selfplay import make_moves
from games.bots.hard.training import random_round, untrained_policy
from games.rules.bets import Bet
from games.rules.game import GameState, apply_move
from games.rules.rounds import Round
from games.rules.seating import TABLE_SIZES
from games.rules.sight import sight_of

DEALS = 400  # each at this many tables:
TABLES = 96
# Bets are few and give most away, so most rounds are watched no further than their bets.
SHARE_PLAYED_OUT = 0.25
STEPS_A_DEAL = 12
TURNS_A_STEP = 10
LEARNING_RATE = 0.02

Turn = tuple[Choice, Ints]  # and the option that was chosen at each table


def watch(bot: Bot, size: int, rng: np.random.Generator) -> Iterator[Turn]:
    """A round's choices, at tables where the bot has every seat."""
    tables, hands = random_round(size, TABLES, rng)
    games = [
        GameState("", tuple(heads[1:]), Round.begin(1, 0, tuple(map(tuple, dealt))))
        for heads, dealt in zip(tables.heads.T.tolist(), hands.T.tolist(), strict=True)
    ]
    while tables.tricks_left > 1:
        seats, made = tables.seats[tables.mover], []
        for table, seat in enumerate(seats.tolist()):
            step = apply_move(games[table], seat, move_of(bot, sight_of(games[table], seat), rng))
            games[table] = step.state
            made.append(BET_NUMBER[step.made] if isinstance(step.made, Bet) else step.made)
        moves, choice = np.array(made), Choice.at(tables, hands[: tables.tricks_left, seats, tables.columns])
        yield choice, np.take(SPAN_OF_BET, moves) if tables.is_betting else (choice.moves == moves).argmax(0)
        make_moves(tables, hands, moves)


def train_likeness(bot: Bot, deals: int, rng: np.random.Generator) -> Policy:
    turns: list[Turn] = []
    for deal in trange(deals, unit="deal", disable=None):
        size = TABLE_SIZES[deal % len(TABLE_SIZES)]
        watched = watch(bot, size, rng)
        turns += watched if deal < SHARE_PLAYED_OUT * deals else [next(watched) for _bet in range(size)]
    learner, steps = PolicyLearner(untrained_policy([64, 64], [32, 16], rng)), deals * STEPS_A_DEAL
    for step in trange(steps, unit="step", disable=None):
        for choice, chosen in (turns[number] for number in rng.integers(len(turns), size=TURNS_A_STEP)):
            learner.imitate(learner.policy.weigh(choice), chosen)
        learner.step(LEARNING_RATE * (1 - step / steps))
    return learner.policy
