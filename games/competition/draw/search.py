"""Tabu search over a whole meeting: swap two players of one game, and don't swap them back too soon."""

from collections.abc import Sequence

import numpy as np

from games.competition.draw.chance import Chance
from games.competition.draw.costs import (
    ODD_TABLE,
    OVER_CAP,
    REPEAT,
    TEAMMATES,
    Numbers,
    Past,
    meetings,
    turns_at,
)
from games.competition.draw.seating import Game

_MOST_MOVERS = 24  # players weighed at each step, against every other seat of their game
_TABU_STEPS = range(2, 7)
_NEVER = 1 << 60


def improve(
    games: Sequence[Game], past: Past, chance: Chance, *, steps: int, goal: int, repeats_only: bool
) -> list[Game]:
    """The best draw found in `steps` swaps, or the first that costs `goal` or less."""
    seating = _Seating(games, past, repeats_only=repeats_only)
    cost = past.cost(games)
    if repeats_only:
        cost -= cost % REPEAT
    best, best_seats = cost, seating.seats.copy()
    # Until which step a player may not go back to a table: game, player, table.
    barred = np.zeros((len(games), seating.empty + 1, len(games[0])), dtype=np.int32)
    for step in range(steps):
        if best <= goal:
            break
        savings = seating.savings()
        mending = repeats_only or cost // REPEAT > best // REPEAT
        movers = np.flatnonzero(savings >= REPEAT if mending else seating.taken)
        if len(movers) > _MOST_MOVERS:
            movers = movers[[chance.below(len(movers)) for _ in range(_MOST_MOVERS)]]
        game, chair, table = np.unravel_index(movers, savings.shape)
        player, others = seating.seats[game, chair, table], seating.seats[game]
        changes = seating.changes(savings, game, chair, table)
        tabu = np.maximum(
            barred[game, player][:, None], barred[game[:, None, None], others, table[:, None, None]]
        )
        changes[(tabu > step) & (changes >= best - cost)] = _NEVER
        change = int(changes.min())
        if change == _NEVER:
            continue
        ties = np.flatnonzero(changes == change)
        mover, to_chair, to_table = np.unravel_index(ties[chance.below(len(ties))], changes.shape)
        until = step + _TABU_STEPS[chance.below(len(_TABU_STEPS))]
        barred[game[mover], player[mover], table[mover]] = until
        barred[game[mover], others[mover, to_chair, to_table], to_table] = until
        seating.swap(int(game[mover]), (int(chair[mover]), int(table[mover])), (int(to_chair), int(to_table)))
        cost += change
        if cost < best:
            best, best_seats = cost, seating.seats.copy()
    return [[table[table != seating.empty].tolist() for table in game.T] for game in best_seats]


class _Seating:
    """`seats[game, chair, table]` is a player. A short table's last chair holds `empty`, at no cost."""

    def __init__(self, games: Sequence[Game], past: Past, *, repeats_only: bool) -> None:
        self.empty = players = len(past.odd_turns)
        largest_first = [sorted(game, key=len, reverse=True) for game in games]
        chairs = len(largest_first[0][0])
        padded = [[[*table, self.empty][:chairs] for table in game] for game in largest_first]
        self.seats: Numbers = np.array(padded, dtype=np.int64).transpose(0, 2, 1).copy()
        self.taken = self.seats != self.empty
        tables = [table for game in games for table in game]
        self.fine = not repeats_only
        self.met = np.pad(past.tonight + meetings(tables, players), (0, 1))
        self.season = np.pad(past.season, (0, 1))
        self.apart = np.pad(np.broadcast_to(TEAMMATES * past.teammates, past.season.shape), (0, 1))
        self.cap = past.cap
        # What one more meeting of two players would cost, and what one fewer would save.
        self.joining, self.parting = np.zeros_like(self.met), np.zeros_like(self.met)
        self._price(np.arange(players))
        self.odd_turns = np.pad(past.odd_turns + turns_at(past.odd_size, tables, players), (0, 1))
        self.is_odd = np.array([len(table) == past.odd_size for table in largest_first[0]], dtype=np.int64)

    def savings(self) -> Numbers:
        """For each seat, the cost saved if its player left the table."""
        saved: Numbers = self.parting[self.seats[:, :, None], self.seats[:, None]].sum(axis=1)
        return saved

    def changes(self, savings: Numbers, game: Numbers, chair: Numbers, table: Numbers) -> Numbers:
        """The change in cost if a mover swapped with a seat of the same game: mover, chair, table."""
        movers = np.arange(len(game))
        player, others = self.seats[game, chair, table], self.seats[game]
        with_mover = self.joining[player[:, None, None], others]
        with_table = self.joining[self.seats[game, :, table]].sum(axis=1)
        changes: Numbers = with_table[movers[:, None, None], others] - 2 * with_mover - savings[game]
        changes += with_mover.sum(axis=1, keepdims=True) - savings[game, chair, table][:, None, None]
        if self.fine:
            onto_odd = self.is_odd - self.is_odd[table][:, None, None]
            lead = self.odd_turns[player][:, None, None] - self.odd_turns[others]
            changes += ODD_TABLE * (onto_odd * lead + abs(onto_odd))
        changes[others == self.empty] = _NEVER
        changes[movers, :, table] = _NEVER
        return changes

    def swap(self, game: int, one: tuple[int, int], other: tuple[int, int]) -> None:
        seats = self.seats[game]
        pair = np.array([seats[one], seats[other]])
        shift = np.zeros(self.empty + 1, dtype=np.int64)
        shift[seats[:, one[1]]], shift[seats[:, other[1]]] = -1, 1
        shift[pair] = shift[self.empty] = 0
        self.met[pair[0]] += shift
        self.met[pair[1]] -= shift
        self.met[:, pair] = self.met[pair].T
        self._price(pair)
        onto_odd = self.is_odd[other[1]] - self.is_odd[one[1]]
        self.odd_turns[pair] += onto_odd, -onto_odd
        seats[other], seats[one] = pair

    def _price(self, players: Numbers) -> None:
        met = self.met[players]
        joining = self.apart[players] + OVER_CAP * (met >= self.cap) + REPEAT * (met > 0)
        parting = self.apart[players] + OVER_CAP * (met > self.cap) + REPEAT * (met > 1)
        if self.fine:
            ever = met + self.season[players]
            joining, parting = joining + ever, parting + np.maximum(ever - 1, 0)
        self.joining[players], self.parting[players] = joining, parting
        self.joining[:, players], self.parting[:, players] = joining.T, parting.T
