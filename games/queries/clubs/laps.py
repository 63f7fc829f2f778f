"""Ranks and points after each date of a league. A new sheet has only its own date and later ones ranked."""

import datetime
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import merge
from itertools import groupby
from typing import NamedTuple, Self
from uuid import UUID

from django.db.models import Q

from games.competition.scoring import to_show
from games.competition.stages import through_stages
from games.competition.standings import Line, Tally
from games.models import Adjustment, League
from games.queries.clubs.played_sheets import PlayedSheet, filled_sheets
from games.queries.clubs.stages import StoredStage, stages_of
from games.queries.clubs.standings import adjust, final_standings, points_filter, ranked_members

_MOST_LEAGUES = 8


class DateStep(NamedTuple):
    date: datetime.date
    digest: int  # of all that the date's standings depend on; valid within one process
    lines: Callable[[], list[Line]]  # call it before taking the next step


class Lap(NamedTuple):
    """The standings on one date. Only what is charted is kept, to spare a worker's memory."""

    date: datetime.date
    players: Sequence[str]  # members' ids, best first
    ranks: Sequence[int | None]
    points: Sequence[float]

    @classmethod
    def of(cls, day: datetime.date, lines: Sequence[Line]) -> Self:
        points = array("d", (float(to_show(line.points)) for line in lines))
        return cls(day, [line.player for line in lines], [line.rank for line in lines], points)


_known: dict[UUID, dict[int, Lap]] = {}  # by league, and by the digest of all that led to the lap


def laps_of(league: League) -> list[Lap]:
    known = _known.get(league.pk, {})
    laps = {
        step.digest: known.get(step.digest) or Lap.of(step.date, step.lines()) for step in each_date(league)
    }
    if not known and len(_known) >= _MOST_LEAGUES:
        _known.clear()
    _known[league.pk] = laps
    return list(laps.values())


def each_date(league: League) -> Iterator[DateStep]:
    """A step for each date that changed the standings. A line's `player` is a member's id."""
    final = {str(line.member.pk): line.member for line in final_standings(league)}
    members, sheets = final or ranked_members(league.club_id), filled_sheets(Q(league=league), league)
    stages, adjustments = stages_of(league), league.adjustments.filter(is_void=False).order_by("date")
    games = filter(points_filter(stages), sheets)
    kinds: list[Iterable[PlayedSheet | Adjustment | StoredStage]] = [games, adjustments, stages]
    changes = merge(*kinds, key=lambda change: change.date)
    tally, played = Tally(league.formula), []
    digest = hash((repr(league.formula), *members))
    for day, that_day in groupby(changes, lambda change: change.date):
        for change in that_day:
            if isinstance(change, Adjustment):
                adjust(tally, change)
                digest = hash((digest, day, change.member_id, str(change.points)))
            elif isinstance(change, StoredStage):
                played.append(change.played)
                digest = hash((digest, day, repr(change.played)))
            else:
                tally.add_game(game := change.game)
                digest = hash((digest, day, *game.players, *game.hearts, game.rounds, game.forfeits))
        yield DateStep(day, digest, lambda: through_stages(tally.standings(members), played, members))
