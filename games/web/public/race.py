"""The race over the season: which lines to chart, and on what scale."""

from collections.abc import Callable, Sequence
from math import ceil, floor, log10

from django.utils.translation import gettext as _

from games.queries.clubs.laps import Lap
from games.web.public.chart import MARKERS, Chart, Series

_MOST_STEPS = 8


class Race:
    def __init__(self, laps: Sequence[Lap], name_of: Callable[[str], str]) -> None:
        self.dates = [lap.date for lap in laps]
        self._laps, self._name_of = laps, name_of
        self._leaders = laps[-1].players[: len(MARKERS)] if laps else []

    def points_chart(self) -> Chart | None:
        series = [self._series(player, lambda lap: lap.points) for player in self._leaders]
        if not (values := _values(series)):
            return None
        low, high = min(0, *values), max(1, *values)
        step = _round_step(high - low)
        ticks = [step * index for index in range(floor(low / step), ceil(high / step) + 1)]
        return Chart(_("The leaders' points, date by date"), self.dates, series, ticks)

    def places_chart(self, of: str | None = None) -> Chart | None:
        series = [self._series(player, lambda lap: lap.ranks) for player in ([of] if of else self._leaders)]
        if not (values := _values(series)):
            return None
        last = max(3, *values)
        step = 1 if last <= _MOST_STEPS else _round_step(last)
        places = sorted({1.0, *(step * index for index in range(1, ceil(last / step) + 1))}, reverse=True)
        title = _("Place, date by date") if of else _("The leaders' places, date by date")
        return Chart(title, self.dates, series, places)

    def _series(self, player: str, column: Callable[[Lap], Sequence[float | None]]) -> Series:
        values = [
            column(lap)[lap.players.index(player)] if player in lap.players else None for lap in self._laps
        ]
        return Series(self._name_of(player), values)


def _values(series: Sequence[Series]) -> list[float]:
    return [value for one in series for value in one.values if value is not None]


def _round_step(span: float) -> float:
    """A round step for the axis: 1, 2 or 5 times a power of ten."""
    unit = 10.0 ** floor(log10(span / _MOST_STEPS))
    return next(unit * factor for factor in (1, 2, 5, 10) if unit * factor * _MOST_STEPS >= span)
