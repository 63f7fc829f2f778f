"""Bots against bots. Each deal is played once from every seat, so that no entrant has better cards."""

import time
from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from statistics import fmean, variance
from typing import NamedTuple

import numpy as np

from games.bots.choose import BOTS, Bot, move_of
from games.bots.hard.player import NetworkPlayer
from games.bots.hard.policy import WEIGHTS_V1
from games.rules.bets import Bet
from games.rules.cards import DEFAULT_HEADS, Card
from games.rules.game import apply_move, start_game
from games.rules.sight import Sight, sight_of

FEWEST_DEALS_FOR_AN_INTERVAL = 10


class RandomPlayer:
    """The yardstick: any legal move."""

    def choose_bet(self, sight: Sight, rng: np.random.Generator) -> Bet:
        return sight.legal_bets[rng.integers(len(sight.legal_bets))]

    def choose_card(self, sight: Sight, rng: np.random.Generator) -> Card:
        return sight.legal_cards[rng.integers(len(sight.legal_cards))]


ENTRANTS: dict[str, Bot] = {
    **{level.value: bot for level, bot in BOTS.items()},
    "random": RandomPlayer(),
    "hard-v1": NetworkPlayer(WEIGHTS_V1),
}


class Outcome(NamedTuple):
    """How one entrant did in one game."""

    hearts_a_round: float
    win_share: float  # a shared first place is split evenly
    seconds_a_move: float  # CPU time


class Estimate(NamedTuple):
    mean: float
    interval: tuple[float, float] | None  # at 95%


class Standing(NamedTuple):
    hearts_a_round: Estimate
    win_share: Estimate
    seconds_a_move: float


def deals_for(games: int, size: int) -> int:
    """How many deals give that many games, since each deal is played once from every seat."""
    return ceil(games / size)


def play_games(bots: Sequence[Bot], deals: int, seed: int) -> Iterator[list[Outcome]]:
    """Each game's outcomes, in the order of `bots`. The games of one deal come together."""
    for deal in range(deals):
        for shift in range(len(bots)):
            rng = np.random.default_rng([seed, deal, shift])
            by_seat = play_game([*bots[shift:], *bots[:shift]], f"arena {seed} {deal}", rng)
            yield by_seat[-shift:] + by_seat[:-shift]


def play_game(bots: Sequence[Bot], seed: str, rng: np.random.Generator) -> list[Outcome]:
    state = start_game(size=len(bots), first=0, seed=seed, heads=DEFAULT_HEADS)
    seconds: list[list[float]] = [[] for _ in bots]
    while (seat := state.seat_to_move) is not None:
        sight = sight_of(state, seat)
        started = time.process_time()
        move = move_of(bots[seat], sight, rng)
        seconds[seat].append(time.process_time() - started)
        state = apply_move(state, seat, move).state
    result = state.result
    assert result is not None
    return [
        Outcome(hearts / len(state.scores), (rank == 1) / result.ranks.count(1), fmean(spent))
        for hearts, rank, spent in zip(result.hearts, result.ranks, seconds, strict=True)
    ]


def standings(games: Sequence[Sequence[Outcome]]) -> list[Standing]:
    """One standing an entrant. The games of one deal share its luck, so a deal is one sample."""
    size = len(games[0])
    by_deal = np.array(games).reshape(-1, size, size, len(Outcome._fields)).mean(axis=1)
    return [
        Standing(_mean(hearts), _share(wins), fmean(seconds))
        for hearts, wins, seconds in by_deal.transpose(1, 2, 0).tolist()
    ]


def _mean(samples: list[float]) -> Estimate:
    mean, count = fmean(samples), len(samples)
    if count < FEWEST_DEALS_FOR_AN_INTERVAL:
        return Estimate(mean, None)
    margin = _student_95(count) * sqrt(variance(samples) / count)
    return Estimate(mean, (mean - margin, mean + margin))


def _share(samples: list[float]) -> Estimate:
    """The mean and Wilson's interval, which holds near 0 and 1. The samples' spread sets its size."""
    mean, count = fmean(samples), len(samples)
    if count < FEWEST_DEALS_FOR_AN_INTERVAL:
        return Estimate(mean, None)
    spread = variance(samples)
    trials = count * mean * (1 - mean) / spread if spread else count
    pull = _student_95(count) ** 2 / trials
    centre = (mean + pull / 2) / (1 + pull)
    margin = sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    return Estimate(mean, (max(centre - margin, 0), min(centre + margin, 1)))


def _student_95(samples: int) -> float:
    """Student's two-sided 95% point, right to two decimals from ten samples up."""
    freedom = samples - 1
    return 1.96 + 2.373 / freedom + 3.1 / freedom**2
