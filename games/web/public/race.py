"""The race over the season: which lines to chart, and on what scale."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from fractions import Fraction
from math import ceil, floor, log10

from django.utils.translation import gettext as _

from games.competition.scoring import to_show
from games.competition.standings import Line
from games.web.public.chart import MARKERS, Chart, Series

_MOST_STEPS = 8
_ByPlayer = dict[str, list[float | None]]  # a value for each date


class Race:
    """Keeps only what is charted, since it is shared between readers for a while."""

    def __init__(self, by_date: Iterable[tuple[date, list[Line]]], name_of: Callable[[str], str]) -> None:
        self.dates: list[date] = []
        self._name_of, self._leaders = name_of, list[str]()
        self._ranks: _ByPlayer = {}
        points = defaultdict[str, dict[date, Fraction]](dict)
        for day, lines in by_date:
            for line in lines:
                ranks = self._ranks.setdefault(line.player, [])
                ranks += [*[None] * (len(self.dates) - len(ranks)), line.rank]
                points[line.player][day] = line.points
            self.dates.append(day)
            self._leaders = [line.player for line in lines[: len(MARKERS)]]
        self._points: _ByPlayer = {
            player: [float(to_show(own[day])) if day in own else None for day in self.dates]
            for player in self._leaders
            for own in [points[player]]
        }

    def points_chart(self) -> Chart | None:
        series = [self._series(player, self._points) for player in self._leaders]
        if not (values := _values(series)):
            return None
        low, high = min(0, *values), max(1, *values)
        step = _round_step(high - low)
        ticks = [step * index for index in range(floor(low / step), ceil(high / step) + 1)]
        return Chart(_("The leaders' points after each meeting"), self.dates, series, ticks)

    def places_chart(self, of: str | None = None) -> Chart | None:
        series = [self._series(player, self._ranks) for player in ([of] if of else self._leaders)]
        if not (values := _values(series)):
            return None
        last = max(3, *values)
        step = 1 if last <= _MOST_STEPS else _round_step(last)
        places = sorted({1.0, *(step * index for index in range(1, ceil(last / step) + 1))}, reverse=True)
        title = _("Place after each meeting") if of else _("The leaders' places after each meeting")
        return Chart(title, self.dates, series, places)

    def _series(self, player: str, values: _ByPlayer) -> Series:
        return Series(self._name_of(player), values.get(player, []))


def _values(series: Sequence[Series]) -> list[float]:
    return [value for one in series for value in one.values if value is not None]


def _round_step(span: float) -> float:
    """1, 2 or 5 times a power of ten."""
    unit = 10.0 ** floor(log10(span / _MOST_STEPS))
    return next(unit * factor for factor in (1, 2, 5, 10) if unit * factor * _MOST_STEPS >= span)
