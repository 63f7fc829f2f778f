"""Meetings without a repeat, in which each game is an earlier one with everybody moved on a place.

Players stand in circles of one length; the few left over stay put. Turning the circles sends a pair
through a whole family of pairs. So if the opening games use no family twice, neither they nor their
turns hold a repeat, and only those one or two games have to be searched for.
"""

from collections.abc import Sequence
from itertools import combinations
from math import ceil, comb

from games.competition.draw.chance import Chance
from games.competition.draw.seating import Game, Table

_MOST_OPENINGS = 3
_STEPS_A_TRY = 1500
_DEEPEST = 800  # the search recurses for each player and table of the openings, and Python stops at 1,000
_BARRED = 1  # the family of pairs that would meet again within one turn of the circles


def cyclic_games(sizes: Sequence[int], games: int, chance: Chance, steps: int) -> list[Game]:
    """At least `games` games, or none if `steps` weren't enough."""
    layouts = _layouts(sizes, games)
    for attempt in range(steps // _STEPS_A_TRY if layouts else 0):
        circles = layouts[attempt % len(layouts)]
        openings = _Openings(circles, sizes, chance).find(ceil(games / circles.length))
        if openings:
            return [
                [[circles.turned(player, turn) for player in table] for table in game]
                for game in openings
                for turn in range(circles.length)
            ]
    return []


class _Circles:
    def __init__(self, players: int, length: int) -> None:
        self.length = length
        self.moving = players - players % length
        # One bit for each family, so that a set of families is an integer.
        self.family = [[0] * players for _ in range(players)]
        self.families = 0
        for a, b in combinations(range(players), 2):
            if not self.family[a][b]:
                self._add_family(a, b)

    def turned(self, player: int, turn: int) -> int:
        if player >= self.moving:
            return player
        return player - player % self.length + (player + turn) % self.length

    def _add_family(self, a: int, b: int) -> None:
        pairs = {frozenset((self.turned(a, turn), self.turned(b, turn))) for turn in range(self.length)}
        whole = len(pairs) == self.length
        self.families += whole
        for x, y in pairs:
            self.family[x][y] = self.family[y][x] = 1 << self.families if whole else _BARRED


def _layouts(sizes: Sequence[int], games: int) -> list[_Circles]:
    """The lengths of circle that leave enough families, and a table for each player who stays put."""
    players, pairs_a_game = sum(sizes), sum(comb(size, 2) for size in sizes)
    openings = min(_MOST_OPENINGS, _DEEPEST // (players + len(sizes)))
    lengths = range(max(3, ceil(games / openings)), games + 4) if openings else ()
    layouts = (_Circles(players, length) for length in lengths if players % length <= len(sizes))
    return [each for each in layouts if each.families >= pairs_a_game * ceil(games / each.length)]


class _Openings:
    """One search for the opening games: depth-first, in a random order, given up after a few steps."""

    def __init__(self, circles: _Circles, sizes: Sequence[int], chance: Chance) -> None:
        self.family = circles.family
        self.moving = circles.moving
        self.sizes = chance.shuffled(sizes)
        self.chance = chance
        self.steps_left = _STEPS_A_TRY
        self.tables: list[Table] = []

    def find(self, games: int) -> list[Game]:
        count = len(self.sizes)
        if not self._open_table([], _BARRED, games * count):
            return []
        return [self.tables[start : start + count] for start in range(0, len(self.tables), count)]

    def _open_table(self, standing: list[int], used: int, wanted: int) -> bool:
        if len(self.tables) == wanted:
            return True
        # Players outside the circles are the hardest to seat, so they go first.
        standing = standing or [
            *range(self.moving, len(self.family)),
            *self.chance.shuffled(range(self.moving)),
        ]
        host, *others = standing
        guests = [(guest, self.family[host][guest]) for guest in others]
        return self._fill([host], [guest for guest in guests if not guest[1] & used], others, used, wanted)

    def _fill(
        self, table: Table, guests: list[tuple[int, int]], standing: list[int], used: int, wanted: int
    ) -> bool:
        """Complete `table` from `guests`, each listed with the pair families that their joining uses."""
        missing = self.sizes[len(self.tables) % len(self.sizes)] - len(table)
        if not missing:
            self.tables.append(table)
            if self._open_table([player for player in standing if player not in table], used, wanted):
                return True
            self.tables.pop()
            return False
        for index in range(len(guests) - missing + 1):
            self.steps_left -= 1
            if self.steps_left < 0:
                break
            guest, families = guests[index]
            taken, with_guest = used | families, self.family[guest]
            still = [
                (other, own | with_guest[other])
                for other, own in (guests[index + 1 :] if missing > 1 else ())
                if not own & taken and not with_guest[other] & (taken | own)
            ]
            if self._fill([*table, guest], still, standing, taken, wanted):
                return True
        return False
