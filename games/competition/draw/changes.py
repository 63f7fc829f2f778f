"""One player leaves or arrives: one game's tables change as little as they can.

A table keeps its index, and so its printed sheet: one that is broken up comes back empty, and a new one
comes last. `teams` gives a player's team, and `met` holds the meeting's other tables.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Generic

from games.competition.draw.seating import Someone, pairings
from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS


def take_off(
    tables: Sequence[Sequence[Someone]],
    player: Someone,
    *,
    size: int,
    teams: Mapping[Someone, Hashable | None] | None = None,
    met: Iterable[Iterable[Someone]] | None = None,
) -> list[list[Someone]]:
    """Remove the player. Nobody else moves, unless the player's table is left too small."""
    room = _Room(tables, size, teams or {}, met or ())
    for table in room.tables:
        if player in table:
            table.remove(player)
            room.mend(table)
    return room.tables


def seat_latecomer(
    tables: Sequence[Sequence[Someone]],
    player: Someone,
    *,
    size: int,
    teams: Mapping[Someone, Hashable | None] | None = None,
    met: Iterable[Iterable[Someone]] | None = None,
) -> list[list[Someone]]:
    """Seat the player at a smallest table. If all are full, two others move to make a new one."""
    room = _Room(tables, size, teams or {}, met or ())
    if not any(room.tables) or any(player in table for table in room.tables):
        return room.tables
    if with_room := room.with_a_free_chair():
        table = min(with_room, key=lambda table: (len(table), room.cost_of_joining(player, table)))
    else:
        room.tables.append(table := [])
    table.append(player)
    room.mend(table)
    return room.tables


class _Room(Generic[Someone]):
    def __init__(
        self,
        tables: Sequence[Sequence[Someone]],
        size: int,
        teams: Mapping[Someone, Hashable | None],
        met: Iterable[Iterable[Someone]],
    ) -> None:
        self.tables = [list(table) for table in tables]
        self.size, self.teams, self.met = size, teams, pairings(met)

    def with_a_free_chair(self) -> list[list[Someone]]:
        return [table for table in self.tables if 0 < len(table) < MAX_PLAYERS]

    def mend(self, short: list[Someone]) -> None:
        """Fill a table that is too small, or break it up: whichever moves fewer players."""
        missing = MIN_PLAYERS - len(short)
        spare = sum(max(len(table) - MIN_PLAYERS, 0) for table in self.tables)
        chairs = sum(MAX_PLAYERS - len(table) for table in self.with_a_free_chair() if table is not short)
        if missing <= spare and (missing <= len(short) or chairs < len(short)):
            for _ in range(missing):
                self._borrow_for(short)
        else:
            self._break_up(short)

    def cost_of_joining(self, player: Someone, table: list[Someone]) -> tuple[int, ...]:
        """In order: teammates, distance from the preferred size, most earlier meetings, and repeats."""
        others = [other for other in table if other != player]
        team, met = self.teams.get(player), [self.met[frozenset((player, other))] for other in others]
        teammates = sum(team is not None and self.teams.get(other) == team for other in others)
        odder = abs(len(others) + 1 - self.size) - abs(len(others) - self.size)
        return teammates, odder, max(met, default=0), sum(times > 0 for times in met)

    def _borrow_for(self, short: list[Someone]) -> None:
        def cost(seat: tuple[Someone, list[Someone]]) -> tuple[int, ...]:
            player, table = seat
            joining, staying = self.cost_of_joining(player, short), self.cost_of_joining(player, table)
            return *(new - old for new, old in zip(joining, staying, strict=True)), -len(table)

        seats = [(player, table) for table in self.tables if len(table) > MIN_PLAYERS for player in table]
        player, table = min(reversed(seats), key=cost)
        table.remove(player)
        short.append(player)

    def _break_up(self, short: list[Someone]) -> None:
        standing = short.copy()
        short.clear()
        for player in standing:
            if tables := self.with_a_free_chair():
                min(tables, key=lambda table: (self.cost_of_joining(player, table), len(table))).append(
                    player
                )
