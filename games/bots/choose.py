"""The bots' entry point: a level and a seat's sight give a move."""

from typing import Protocol

import numpy as np

from games.bots import easy, normal
from games.bots.hard import player as hard
from games.bots.levels import Level
from games.rules.bets import Bet, BetRequest
from games.rules.cards import Card
from games.rules.game import Move
from games.rules.sight import Sight


class Bot(Protocol):
    """Any module with these two functions."""

    def choose_bet(self, sight: Sight, rng: np.random.Generator) -> Bet: ...

    def choose_card(self, sight: Sight, rng: np.random.Generator) -> Card: ...


BOTS: dict[Level, Bot] = {Level.EASY: easy, Level.NORMAL: normal, Level.HARD: hard}


def choose_move(level: Level, sight: Sight, seed: int | None = None) -> Move:
    """A legal move for the seat whose turn it is. The same seed and sight give the same move."""
    return move_of(BOTS[level], sight, np.random.default_rng(seed))


def move_of(bot: Bot, sight: Sight, rng: np.random.Generator) -> Move:
    if sight.legal_bets:
        return BetRequest.of(bot.choose_bet(sight, rng))
    if not sight.legal_cards:
        raise ValueError(f"It is not seat {sight.seat}'s turn.")
    if len(sight.legal_cards) == 1:
        return sight.legal_cards[0]
    return bot.choose_card(sight, rng)
