"""The mover's position as numbers of about one unit, for the networks to read.

The stored weights depend on every row here and on their order. Add rows at the end, which older weights
leave unread.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.bots.arrays import Floats, Ints
from games.bots.hard.public_state import PublicState, win_chances
from games.rules.bets import ALL_BETS, TOP
from games.rules.cards import CARDS, HAND_SIZE
from games.rules.seating import MAX_PLAYERS, TABLE_SIZES

Rows = list[NDArray[Any]]

_NO_LIMIT = 1000
_LOW = np.array([bet.low for bet in ALL_BETS], dtype=np.float32)
_HIGH = np.array([_NO_LIMIT if bet.high is None else bet.high for bet in ALL_BETS], dtype=np.float32)
_PAYS = np.array([bet.hearts for bet in ALL_BETS], dtype=np.float32)
_GOAT_MARKS = np.arange(0, 48, 6, dtype=np.float32)[:, None]


class Position:
    """One hand at each table, lowest card first, and all that its holder can work out."""

    def __init__(self, tables: PublicState, hand: Ints) -> None:
        self.tables = tables
        self.hand = hand
        columns, size = tables.columns, tables.size
        self.opponents_after = size - 1 - tables.mover

        unseen = tables.unplayed.copy()
        unseen[hand, columns] = False
        unseen_up_to = unseen.cumsum(axis=0, dtype=np.float32)
        self.share_below = unseen_up_to / unseen_up_to[-1]
        self.mean_unseen_heads = (tables.heads * unseen).sum(axis=0) / unseen_up_to[-1]
        self.card_heads = tables.heads[hand, columns].astype(np.float32)
        self.card_beats = self.share_below[hand, columns]
        self.card_strength = self.card_beats ** (size - 1)

        self.has_bet = np.broadcast_to((np.arange(size) < tables.bets_placed)[:, None], tables.bets.shape)
        goats = tables.goats.astype(np.float32)
        self.need = (_LOW[tables.bets] - goats) * self.has_bet
        self.room = (_HIGH[tables.bets] - goats) * self.has_bet
        self.at_stake = _PAYS[tables.bets] * (self.has_bet & (self.room >= 0)) / 4

        trick = np.array(tables.trick or [np.zeros_like(columns)])
        self.best = trick.max(axis=0)
        self.winner = trick.argmax(axis=0)
        self.lowest = trick.min(axis=0) if tables.trick else np.full_like(columns, CARDS[-1])
        self.trick_heads = tables.heads[trick, columns].sum(axis=0)

    def describe(self) -> Floats:
        """The position's features, by [feature, table]."""
        rows = [*self._stage(), *self._hand(), *self._trick(), *self._players(), *self._tells()]
        return np.vstack(rows, dtype=np.float32)

    def describe_cards(self) -> Floats:
        """The cards' features, by [feature, card in hand, table]."""
        hand, mover = self.hand, self.tables.mover
        winner = self.winner, self.tables.columns
        leads = hand > self.best
        loses = ~leads
        win_chance = leads * self.card_beats**self.opponents_after
        heads = self.trick_heads + self.card_heads + self.opponents_after * self.mean_unseen_heads
        worth = (heads + np.minimum(self.lowest, hand)).astype(np.float32)
        place = np.arange(len(hand))[:, None]
        first_to_lead = loses.sum(axis=0)
        rows = [
            hand / 25 - 1,
            np.minimum(hand, 15) / 10,
            self.card_heads / 3,
            self.card_beats * 2 - 1,
            self.card_strength,
            self.card_strength**3,
            leads,
            win_chance,
            hand < self.lowest,
            place / 4,
            place == 0,
            place == len(hand) - 1,
            place == first_to_lead,
            place == first_to_lead - 1,
            worth / 20,
            *(leads * row for row in _landing(self.need[mover], self.room[mover], worth)),
            *(
                loses * self.at_stake[winner] * row
                for row in _landing(self.need[winner], self.room[winner], worth)
            ),
            np.diff(self.card_beats, axis=0, prepend=np.float32(0)) * 4,
            np.diff(self.card_beats, axis=0, append=np.float32(1)) * 4,
            leads * (worth - self.need[mover]).clip(-3, 3) / 3,
            leads * (self.room[mover] - worth).clip(-3, 3) / 3,
            loses * self.at_stake[winner] * (worth - self.room[winner]).clip(-3, 3) / 3,
            loses * self.at_stake[winner] * (self.need[winner] - worth).clip(-3, 3) / 3,
        ]
        features = np.empty((len(rows), *hand.shape), dtype=np.float32)
        for number, row in enumerate(rows):
            features[number] = row
        return features

    def _stage(self) -> Rows:
        tables = self.tables
        same_everywhere = [
            tables.is_betting,
            tables.mover / 3,
            tables.mover == 0,
            self.opponents_after / 3,
            self.opponents_after == 0,
            *(tables.size >= size for size in TABLE_SIZES[1:]),
            *(tables.tricks_left > left for left in range(2, HAND_SIZE)),
        ]
        return [
            np.broadcast_to(np.array(same_everywhere)[:, None], (len(same_everywhere), tables.count)),
            tables.rounds_after == 0,
            tables.rounds_after / 3,
        ]

    def _hand(self) -> Rows:
        gone = np.zeros((HAND_SIZE - len(self.hand), self.tables.count), dtype=np.float32)
        by_card = [self.hand / 25, self.card_beats[::-1], self.card_strength[::-1], self.card_heads[::-1] / 4]
        marks = np.arange(5, CARDS[-1], 5)
        return [
            *(row for rows in by_card for row in (rows, gone)),
            self.card_strength.sum(axis=0) - 1,
            (self.share_below[marks] - marks[:, None] / CARDS[-1]) * 5,
            self.mean_unseen_heads - 1.7,
        ]

    def _trick(self) -> Rows:
        best_beats = self.share_below[self.best, self.tables.columns]
        return [best_beats, best_beats**self.opponents_after, self.lowest / 25 - 1, self.trick_heads / 8]

    def _players(self) -> Rows:
        tables, mover = self.tables, self.tables.mover
        rows = np.arange(tables.size)[:, None]
        alive = self.at_stake > 0
        need = alive * self.need.clip(0, None)
        room = alive * self.room.clip(None, TOP)
        lead = tables.hearts - tables.hearts[mover]
        has_played = np.broadcast_to(rows < len(tables.trick), alive.shape)
        by_player = np.array(
            [
                self.at_stake,
                need / 25,
                room / 30,
                alive & (need == 0),
                self.has_bet & ~alive,
                alive & (self.room > TOP),
                alive & (room < 8),
                tables.goats / 30,
                has_played,
                has_played & (rows == self.winner),
                tables.sum_played / np.maximum(HAND_SIZE - tables.tricks_left + has_played, 1) / 30,
                tables.highest_played / 50,
                lead.clip(-10, 10) / 6,
                win_chances(tables.hearts, tables.rounds_after + 1) * 2,
            ],
            dtype=np.float32,
        )
        from_mover = np.roll(by_player, -mover, axis=1).transpose(1, 0, 2)
        return [
            *from_mover,
            np.zeros(((MAX_PLAYERS - tables.size) * len(by_player), tables.count), dtype=np.float32),
            from_mover[1:].mean(axis=0) * 2,
            by_player[:, self.winner, tables.columns] * bool(tables.trick),
            ((need[mover] - _GOAT_MARKS) / 6).clip(0, 1),
            ((room[mover] - _GOAT_MARKS) / 6).clip(0, 1),
            lead.max(axis=0).clip(0, 10) / 5,
        ]

    def _tells(self) -> Rows:
        """What the others' bets and cards give away of their hands."""
        tables = self.tables
        by_player = np.array(
            [
                self.has_bet * (_LOW[tables.bets] / 25 - 1),
                self.has_bet * (_HIGH[tables.bets] == 0),
                1 - tables.lowest_played / 50,
                1 - tables.lowest_unbeaten / 50,
                tables.last_played / 40,
                tables.last_to_beat / 40,
            ],
            dtype=np.float32,
        )
        others = np.roll(by_player, -tables.mover, axis=1)[:, 1:].transpose(1, 0, 2)
        absent = np.zeros(((MAX_PLAYERS - tables.size) * len(by_player), tables.count), dtype=np.float32)
        return [*others, absent]


def _landing(need: Floats, room: Floats, worth: Floats) -> Rows:
    """Where a trick of this worth would leave a pawn, against its bet."""
    short, spare = need - worth, room - worth
    return [short.clip(0, 30) / 15, spare.clip(-15, 30) / 15, (short <= 0) & (spare >= 0), spare < 0]
