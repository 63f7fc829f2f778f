"""The draw of a whole meeting. Effort is counted in steps, never by the clock, so a seed fixes the result."""

from collections.abc import Iterator, Sequence
from math import comb

import numpy as np

from games.competition.draw.casting import recast
from games.competition.draw.chance import Chance
from games.competition.draw.costs import REPEAT, Past, meetings
from games.competition.draw.cycles import cyclic_games
from games.competition.draw.fields import field_games
from games.competition.draw.search import improve
from games.competition.draw.seating import DEFAULT_SIZE, Game, fewest_repeats, seat_in_order, table_sizes
from games.rules.seating import MIN_PLAYERS, TABLE_SIZES

PLAYER_COUNTS = range(MIN_PLAYERS, 1001)
GAME_COUNTS = range(1, 31)


def draw_meeting(
    *,
    players: int,
    games: int,
    size: int = DEFAULT_SIZE,
    seed: int,
    played: Sequence[Sequence[int | None]] = (),
    season: Sequence[Sequence[int | None]] = (),
) -> list[Game]:
    """Fewest repeats first; then fewest of the season's pairings, and odd-sized tables shared out.

    `played` are tonight's tables that stand, and `season` those of earlier meetings. In both, None is
    somebody who isn't in this draw.
    """
    if players not in PLAYER_COUNTS or games not in GAME_COUNTS or size not in TABLE_SIZES:
        raise ValueError(f"No draw seats {players} players for {games} games at tables of {size}.")
    sizes, chance = table_sizes(players, size), Chance(seed)
    planner = _Planner(sizes, games, _past(sizes, size, played, season), chance)
    drawn = planner.plan() if len(sizes) > 1 else [[list(range(players))]] * games
    return [[chance.shuffled(table) for table in sorted(game, key=len, reverse=True)] for game in drawn]


def _past(
    sizes: list[int],
    size: int,
    played: Sequence[Sequence[int | None]],
    season: Sequence[Sequence[int | None]],
) -> Past:
    players = sum(sizes)
    tonight, earlier = (
        meetings(([player for player in table if player is not None] for table in tables), players)
        for tables in (played, season)
    )
    odd_size = 0 if sizes[0] == sizes[-1] else max(sizes, key=lambda own: abs(own - size))
    as_odd = [table for table in played if abs(len(table) - size) >= abs(odd_size - size)]
    odd_turns = [sum(player in table for table in as_odd) for player in range(players)]
    return Past(tonight, earlier, np.array(odd_turns, dtype=np.int64), odd_size)


class _Planner:
    def __init__(self, sizes: list[int], games: int, past: Past, chance: Chance) -> None:
        self.sizes, self.games, self.past, self.chance = sizes, games, past, chance
        self.players = players = sum(sizes)
        fresh_pairs = comb(players, 2) - int(np.count_nonzero(past.tonight)) // 2
        self.floor = fewest_repeats(sizes, games, fresh_pairs)
        # Cap the steps both ways: a small meeting has few seatings to try, and a large one's steps are slow.
        self.effort = min(players * players * games // 2, 400_000 // (200 + players + players * games // 12))

    def plan(self) -> list[Game]:
        drafts = [self._mend([], self.effort // 4)]
        if pattern := field_games(self.sizes):
            drafts.append(self._mend(pattern, self.effort))
        dearer = self._dearer_drafts()
        while (fewest := min(map(self._repeats, drafts))) > self.floor and (draft := next(dearer, None)):
            drafts.append(draft)
        finalists = [draft for draft in drafts if self._repeats(draft) == fewest][:2]
        return min(map(self._polish, finalists), key=self.past.cost)

    def _repeats(self, games: list[Game]) -> int:
        return self.past.cost(games) // REPEAT

    def _dearer_drafts(self) -> Iterator[list[Game]]:
        # A step in the circles costs about a hundredth of a swap.
        if not self.floor and (
            pattern := cyclic_games(self.sizes, self.games, self.chance, 300 * self.effort)
        ):
            yield self._mend(pattern, self.effort)
        for _ in range(2):
            yield self._mend([], 3 * self.effort)

    def _polish(self, games: list[Game]) -> list[Game]:
        """Mind the season and the odd tables too, at the price of no repeat."""
        goal = REPEAT * self.floor + self.past.least_spread(self.sizes, self.games)
        if self.past.cost(games) > goal:
            games = self._recast(games)
        return improve(games, self.past, self.chance, steps=self.effort, goal=goal, repeats_only=False)

    def _mend(self, pattern: list[Game], steps: int) -> list[Game]:
        """Cast the pattern at random, add random games if it is short, and search from there."""
        cast = self.chance.shuffled(range(self.players))
        start = [[[cast[part] for part in table] for table in game] for game in pattern[: self.games]]
        while len(start) < self.games:
            start.append(seat_in_order(self.chance.shuffled(cast), self.sizes))
        if pattern:
            start = self._recast(start)
        return improve(
            start, self.past, self.chance, steps=steps, goal=REPEAT * self.floor, repeats_only=True
        )

    def _recast(self, games: list[Game]) -> list[Game]:
        steps = min(2 * self.effort, 20_000_000 // self.players**2)
        return recast(games, self.past, self.chance, steps=steps)
