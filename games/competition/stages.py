"""Stages, such as semi-finals and a final: who plays, where they sit, and the ranking that follows."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple, TypeVar

from games.competition.draw.seating import table_sizes
from games.competition.forfeits import merits
from games.competition.scoring import Formula
from games.competition.standings import Line, what_broke_ties

EARLIER_RANK = "earlier_rank"

Someone = TypeVar("Someone")
Ranks = Mapping[str, int | None]  # best first; None for a player who is listed but has no rank


class StageTable(NamedTuple):
    players: Sequence[str]
    hearts: Sequence[int] | None  # by seat; None until its sheet is in
    forfeits: tuple[int, ...] = ()  # seats

    @property
    def merit_by_player(self) -> dict[str, int]:
        return dict(zip(self.players, merits(self.hearts or (), self.forfeits), strict=True))


class Stage(NamedTuple):
    name: str
    tables: Sequence[StageTable]

    @property
    def players(self) -> list[str]:
        return [player for table in self.tables for player in table.players]

    @property
    def forfeiters(self) -> set[str]:
        return {table.players[seat] for table in self.tables for seat in table.forfeits}

    @property
    def is_complete(self) -> bool:
        return all(table.hearts is not None for table in self.tables)


class Cut(NamedTuple):
    """Who is through, and those among whom the organiser must choose for the places left."""

    through: list[str]
    tied: list[str]
    places_left: int


def through_stages(lines: list[Line], stages: Sequence[Stage], members: Collection[str]) -> list[Line]:
    """`lines` in their order after the stages.

    A member who plays only in a stage gets a line with no points.
    """
    if not stages:
        return lines
    by_player = {line.player: line for line in lines}
    ranks = {line.player: line.rank for line in lines}
    for stage in stages:
        newcomers = [player for player in stage.players if player in members and player not in ranks]
        ranks = ranks_after(ranks | dict.fromkeys(newcomers), stage)
    empty = Line("", None, Fraction(0), 0, 0, 0, Fraction(0))
    return [by_player.get(player, empty)._replace(player=player, rank=rank) for player, rank in ranks.items()]


def tie_breaks_of(lines: Sequence[Line], stages: Sequence[Stage], formula: Formula) -> dict[str, str]:
    """What set each player apart from an equal, in the last stage that they finished, or else in `lines`."""
    found: dict[str, str] = {player: step.value for player, step in what_broke_ties(lines, formula).items()}
    ranks = {line.player: line.rank for line in lines}
    for stage in stages:
        for table in stage.tables if stage.is_complete else ():
            places, merit = table_places(table, ranks), table.merit_by_player
            for player in table.players:
                equals = (other for other in table.players if merit[other] == merit[player])
                found[player] = (
                    EARLIER_RANK if any(places[other] != places[player] for other in equals) else ""
                )
        ranks = ranks_after(ranks, stage)
    return found


def ranks_after(before: Ranks, stage: Stage) -> dict[str, int | None]:
    """Ranks with the stage's players above all others. A player missing from `before` is a visitor."""
    places = dict.fromkeys(stage.players, 0)
    if stage.is_complete:
        places = {
            player: place for table in stage.tables for player, place in table_places(table, before).items()
        }
        # A forfeit ranks below all who stayed, at the stage's other tables too.
        places |= dict.fromkeys(stage.forfeiters, len(places) + 1)
    order = {
        player: (0, places[player], rank or inf) if player in places else (1, 0, rank or inf)
        for player, rank in before.items()
        if player in places or rank is not None
    }
    return _ranked(order) | {player: None for player in before if player not in order}


def table_places(table: StageTable, before: Ranks) -> dict[str, int]:
    """Each player's place. Equal hearts go to the better rank before the stage, or share a place."""
    seats = table.merit_by_player.items()
    return _ranked({player: (-merit, before.get(player) or inf) for player, merit in seats})


def ranks_among(ranks: Ranks, players: Collection[str]) -> dict[str, int | None]:
    """The ranks of `players` alone, in the same order, numbered again from 1."""
    kept = {player: rank for player, rank in ranks.items() if player in players}
    return kept | _ranked({player: (rank,) for player, rank in kept.items() if rank is not None})


def cut_at(count: int, ranks: Ranks, eligible: Collection[str]) -> Cut:
    """The best `count` of the eligible players, or all of them if they are fewer."""
    ranked = [player for player, rank in ranks.items() if rank is not None and player in eligible]
    if len(ranked) <= count or ranks[ranked[count - 1]] != ranks[ranked[count]]:
        return Cut(ranked[:count], [], 0)
    tied = [player for player in ranked if ranks[player] == ranks[ranked[count]]]
    through = ranked[: ranked.index(tied[0])]
    return Cut(through, tied, count - len(through))


def snake(best_first: Sequence[Someone], size: int) -> list[list[Someone]]:
    """Seat by snake seeding: at four tables, the first has seeds 1, 8, 9 and 16."""
    tables: list[list[Someone]] = [[] for _size in table_sizes(len(best_first), size)]
    for seed, player in enumerate(best_first):
        lap, step = divmod(seed, len(tables))
        tables[-1 - step if lap % 2 else step].append(player)
    return tables


def last_reached(stages: Iterable[Stage]) -> dict[str, str]:
    return {player: stage.name for stage in stages for player in stage.players}


def _ranked(order: Mapping[str, tuple[float, ...]]) -> dict[str, int]:
    """Rank by key, lowest first. Equals share a rank, and keep their order."""
    first_with: dict[tuple[float, ...], int] = {}
    in_order = enumerate(sorted(order, key=order.__getitem__), 1)
    return {player: first_with.setdefault(order[player], rank) for rank, player in in_order}
