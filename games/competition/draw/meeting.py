"""The draw of a whole meeting. Effort is counted in steps, never by the clock, so a seed fixes the result."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from math import ceil, comb

import numpy as np

from games.competition.draw.casting import recast
from games.competition.draw.chance import Chance
from games.competition.draw.costs import OVER_CAP, REPEAT, TEAMMATES, Faults, Past, meetings
from games.competition.draw.cycles import cyclic_games
from games.competition.draw.fields import field_games
from games.competition.draw.search import improve
from games.competition.draw.seating import (
    DEFAULT_SIZE,
    Game,
    fewest_repeats,
    fewest_together,
    seat_in_order,
    table_sizes,
)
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
    teams: Sequence[Hashable | None] = (),
) -> list[Game]:
    """The best tables found, by these aims in order.

    Teammates sit apart; the pair that meets most meets as little as can be; repeats are fewest; the
    season's pairings are avoided and odd-sized tables shared out.

    `played` are tonight's tables that stand, and `season` those of earlier meetings. In both, None is
    somebody who isn't in this draw. `teams` holds each player's team, or None.
    """
    if players not in PLAYER_COUNTS or games not in GAME_COUNTS or size not in TABLE_SIZES:
        raise ValueError(f"No draw seats {players} players for {games} games at tables of {size}.")
    if teams and len(teams) != players:
        raise ValueError(f"`teams` has {len(teams)} items for {players} players.")
    sizes, chance = table_sizes(players, size), Chance(seed)
    sides = _sides(teams)
    planner = _Planner(sizes, games, _past(sizes, size, played, season, sides), sides, chance)
    drawn = planner.plan() if len(sizes) > 1 else [[list(range(players))]] * games
    return [[chance.shuffled(table) for table in sorted(game, key=len, reverse=True)] for game in drawn]


def _sides(teams: Sequence[Hashable | None]) -> list[list[int]]:
    """The players by team, each of those without one standing alone. Empty if nobody has a teammate."""
    sides: dict[Hashable, list[int]] = {}
    for player, team in enumerate(teams):
        sides.setdefault(object() if team is None else team, []).append(player)
    return list(sides.values()) if len(sides) < len(teams) else []


def _past(
    sizes: list[int],
    size: int,
    played: Sequence[Sequence[int | None]],
    season: Sequence[Sequence[int | None]],
    sides: list[list[int]],
) -> Past:
    players = sum(sizes)
    tonight, earlier = (
        meetings(([player for player in table if player is not None] for table in tables), players)
        for tables in (played, season)
    )
    odd_size = 0 if sizes[0] == sizes[-1] else max(sizes, key=lambda own: abs(own - size))
    as_odd = [table for table in played if abs(len(table) - size) >= abs(odd_size - size)]
    odd_turns = [sum(player in table for table in as_odd) for player in range(players)]
    return Past(tonight, earlier, np.array(odd_turns, dtype=np.int64), odd_size, meetings(sides, players))


class _Planner:
    def __init__(
        self, sizes: list[int], games: int, past: Past, sides: list[list[int]], chance: Chance
    ) -> None:
        self.sizes, self.games, self.past, self.chance = sizes, games, past, chance
        self.players = players = sum(sizes)
        self.sides = sides
        self.floor = self._floor()
        self.goal = TEAMMATES * self.floor.teammates_together + REPEAT * self.floor.repeats
        # Two caps on the steps: a small meeting has few seatings to try, and a large one's steps are slow.
        self.effort = min(players * players * games // 2, 400_000 // (200 + players + players * games // 12))

    def plan(self) -> list[Game]:
        drafts = [self._mend([], self.effort // 4)]
        if pattern := field_games(self.sizes):
            drafts.append(self._mend(pattern, self.effort))
        dearer = self._dearer_drafts()
        while min(map(self.past.cost, drafts)) >= self.goal + REPEAT and (draft := next(dearer, None)):
            drafts.append(draft)
        drafts += self._levelled(min(drafts, key=self.past.faults))
        fewest = min(map(self.past.faults, drafts))
        self.past = replace(self.past, cap=fewest.most_meetings)
        finalists = [draft for draft in drafts if self.past.faults(draft) == fewest][:2]
        return min(map(self._polish, finalists), key=self.past.cost)

    def _floor(self) -> Faults:
        """A lower bound on any draw's faults, by counting. It can't always be reached."""
        tonight, pairs = self.past.tonight, comb(self.players, 2)
        together = self.games * fewest_together(map(len, self.sides), len(self.sizes))
        fresh_teammates = int(((tonight == 0) * self.past.teammates).sum()) // 2
        fresh_pairs = pairs - int(np.count_nonzero(tonight)) // 2 - max(fresh_teammates - together, 0)
        repeats = fewest_repeats(self.sizes, self.games, fresh_pairs)
        seated = int(tonight.sum()) // 2 + self.games * sum(comb(size, 2) for size in self.sizes)
        return Faults(together, max(ceil(seated / pairs), int(tonight.max()), 1 + (repeats > 0)), repeats)

    def _levelled(self, games: list[Game]) -> Iterator[list[Game]]:
        """Lower by one the most times that a pair meets, while that can be done; then mend the repeats."""
        most = at_first = self.past.faults(games).most_meetings
        # Stop at 2: the first drafts have already looked for a draw in which nobody meets twice.
        while most > max(self.floor.most_meetings, 2) and (lower := self._under_cap(games, most - 1)):
            games, most = lower, self.past.faults(lower).most_meetings
        if most < at_first:
            capped, steps = replace(self.past, cap=most), 3 * self.effort
            yield improve(games, capped, self.chance, steps=steps, goal=self.goal, repeats_only=True)

    def _under_cap(self, games: list[Game], cap: int) -> list[Game] | None:
        capped, steps = replace(self.past, cap=cap), 2 * self.effort
        goal = TEAMMATES * self.past.faults(games).teammates_together + OVER_CAP - 1
        for start in (games, self._start([]), self._start([])):
            found = improve(start, capped, self.chance, steps=steps, goal=goal, repeats_only=True)
            if capped.cost(found) <= goal:
                return found
        return None

    def _dearer_drafts(self) -> Iterator[list[Game]]:
        # A step of the cyclic search costs about a hundredth of a swap.
        if not self.floor.repeats and (
            pattern := cyclic_games(self.sizes, self.games, self.chance, 300 * self.effort)
        ):
            yield self._mend(pattern, self.effort)
        for _ in range(2):
            yield self._mend([], 3 * self.effort)

    def _polish(self, games: list[Game]) -> list[Game]:
        """Improve the season's pairings and the share of odd tables, without adding a repeat."""
        goal = self.goal + self.past.least_spread(self.sizes, self.games)
        if self.past.cost(games) > goal:
            games = self._recast(games)
        return improve(games, self.past, self.chance, steps=self.effort, goal=goal, repeats_only=False)

    def _mend(self, pattern: list[Game], steps: int) -> list[Game]:
        start = self._start(pattern)
        return improve(start, self.past, self.chance, steps=steps, goal=self.goal, repeats_only=True)

    def _start(self, pattern: list[Game]) -> list[Game]:
        """A starting draw: the pattern with players cast into it, plus random games if it has too few."""
        cast = self.chance.shuffled(range(self.players))
        start = [[[cast[part] for part in table] for table in game] for game in pattern[: self.games]]
        while len(start) < self.games:
            start.append(
                self._dealt() if self.sides else seat_in_order(self.chance.shuffled(cast), self.sizes)
            )
        return self._recast(start) if pattern else start

    def _dealt(self) -> Game:
        """A game in which teams are dealt round the tables like cards, which keeps teammates apart."""
        order = self.chance.shuffled(range(len(self.sides)))
        pack = [player for side in order for player in self.chance.shuffled(self.sides[side])]
        return [pack[table :: len(self.sizes)] for table in range(len(self.sizes))]

    def _recast(self, games: list[Game]) -> list[Game]:
        steps = min(2 * self.effort, 20_000_000 // self.players**2)
        return recast(games, self.past, self.chance, steps=steps)
