"""Two networks: one sizes up the position and scores the bets, the other scores each card in hand."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.bots.arrays import Flags, Floats, Ints
from games.bots.hard.features import Position
from games.bots.hard.network import Network
from games.bots.hard.public_state import PublicState
from games.rules.bets import ALL_BETS

WEIGHTS = Path(__file__).with_name("weights.npz")
WEIGHTS_V1 = Path(__file__).with_name("weights_v1.npz")  # the first release's, kept as a yardstick

# A stretch of the board is scored once, whichever edge the tile lies on.
_SPANS = list(dict.fromkeys((bet.low, bet.high) for bet in ALL_BETS))
_PLACES = [[n for n, bet in enumerate(ALL_BETS) if (bet.low, bet.high) == span] for span in _SPANS]
SPAN_OF_BET = [_SPANS.index((bet.low, bet.high)) for bet in ALL_BETS]  # each bet's row among the scores
_LEFT, _RIGHT = np.array([(places[0], places[-1]) for places in _PLACES]).T

# The rows of the position network's output.
VALUE = 0
BET_SCORES = slice(1, 1 + len(_SPANS))
SUMMARY_WIDTH = 32
SUMMARY = slice(BET_SCORES.stop, BET_SCORES.stop + SUMMARY_WIDTH)  # handed on to the card network
_FORBIDDEN = np.float32(-1e4)


class Choice(NamedTuple):
    """What the mover faces at each table, ready for the networks."""

    moves: Ints  # by [option, table]: cards, or numbers of bets
    is_allowed: Flags  # by [option, table]
    position: Floats
    cards: Floats | None  # None for a bet

    @classmethod
    def at(cls, tables: PublicState, hand: Ints) -> Choice:
        position = Position(tables, hand)
        if not tables.is_betting:
            return cls(hand, hand > 0, position.describe(), position.describe_cards())
        free = tables.free_bets()
        bets = np.where(free[_LEFT], _LEFT[:, None], _RIGHT[:, None])
        return cls(bets, free[_LEFT] | free[_RIGHT], position.describe(), None)

    def only(self, columns: Ints) -> Choice:
        cards = None if self.cards is None else self.cards.take(columns, axis=-1)
        position = self.position.take(columns, axis=-1)
        return Choice(self.moves[:, columns], self.is_allowed[:, columns], position, cards)

    def split(self, policies: Ints | Flags) -> Iterator[tuple[int, Ints, Choice]]:
        """Given which policy moves at each table: each of them, its tables' columns, and what it faces."""
        for policy in np.unique(policies).tolist():
            columns = np.flatnonzero(policies == policy)
            yield policy, columns, self if len(columns) == len(policies) else self.only(columns)


class Opinion(NamedTuple):
    moves: Ints  # by [option, table]: cards, or numbers of bets
    scores: Floats  # by [option, table]; their softmax is how often each option is played in training
    position_trace: list[Floats]
    card_trace: list[Floats] | None

    @property
    def value(self) -> Floats:
        """The reward that the mover expects from the round."""
        value: Floats = self.position_trace[-1][VALUE]
        return value


class Policy(NamedTuple):
    position: Network
    card: Network

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> Policy:
        with np.load(path) as stored:
            networks = [[stored[key] for key in stored if key.startswith(name)] for name in cls._fields]
        return cls(*(Network(layers) for layers in networks))

    def save(self, path: Path) -> None:
        layers = {
            f"{name}{depth}": layer
            for name, network in self._asdict().items()
            for depth, layer in enumerate(network.layers)
        }
        with path.open("wb") as file:
            np.savez(file, **layers)

    def consider(self, tables: PublicState, hand: Ints) -> Opinion:
        return self.weigh(Choice.at(tables, hand))

    def weigh(self, choice: Choice) -> Opinion:
        moves, trace = choice.moves, self.position.run(choice.position)
        if choice.cards is None:
            return Opinion(moves, np.where(choice.is_allowed, trace[-1][BET_SCORES], _FORBIDDEN), trace, None)
        summary = trace[-1][SUMMARY, None].repeat(len(moves), axis=1)
        card_trace = self.card.run(np.concatenate([summary, choice.cards]).reshape(-1, moves.size))
        return Opinion(moves, card_trace[-1].reshape(moves.shape), trace, card_trace)
