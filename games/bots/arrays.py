"""The rules' tables as arrays, for bots that weigh many deals at once."""

import numpy as np
from numpy.typing import NDArray

from games.rules.bets import ALL_BETS, TOP
from games.rules.cards import CARDS, Card, Heads
from games.rules.sight import Sight

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

BET_NUMBER = {bet: number for number, bet in enumerate(ALL_BETS)}
_PAYS = np.array([[bet.hearts_for(goats) for goats in range(TOP + 1)] for bet in ALL_BETS])


def hearts_for(bet_numbers: Ints | int, goats: Ints) -> Ints:
    hearts: Ints = _PAYS[bet_numbers, np.minimum(goats, TOP)]
    return hearts


def heads_by_card(heads: Heads) -> Ints:
    """The heads in an array indexed by card number. Card 0 stands for no card."""
    return np.array((0, *heads))


def unseen_cards(sight: Sight) -> list[Card]:
    """The cards in other hands, mixed with those that were not dealt."""
    seen = {*sight.hand, *(play.card for play in sight.open_trick)}
    seen.update(play.card for trick in sight.tricks for play in trick.plays)
    return [card for card in CARDS if card not in seen]


def shuffles(cards: list[Card], count: int, rng: np.random.Generator) -> Ints:
    """The cards in `count` random orders, one a row."""
    return rng.permuted(np.tile(cards, (count, 1)), axis=1)
