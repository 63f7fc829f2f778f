"""Ranks and points after each date of a league. A new sheet has only its own date and later ones ranked."""

import datetime
from array import array
from collections.abc import Sequence
from typing import NamedTuple, Self
from uuid import UUID

from games.competition.scoring import to_show
from games.competition.standings import Line
from games.models import League
from games.queries.clubs.standings import each_date

_MOST_LEAGUES = 8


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
