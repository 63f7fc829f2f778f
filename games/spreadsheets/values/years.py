"""The year of dates that have none, such as a tab named "3 septembre"."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.spreadsheets.notes import Answer, Choice, Notes, Place, quoted

_MONTHS_BACK_IN_A_NEW_YEAR = 6
_BEFORE_A_SEASON, _AFTER_A_SEASON = timedelta(30), timedelta(90)
_YEARS_OFFERED = 4
MonthAndDay = tuple[int, int]


class Years(NamedTuple):
    today: date
    given: int | None = None  # that of the file's first such date
    season: tuple[date, date] | None = None  # the league's first and last sheets, if a year was given before

    def of(
        self, days: Mapping[str, MonthAndDay], places: Mapping[str, Place], notes: Notes
    ) -> dict[str, int]:
        """By cell, for cells in the file's order. Nothing comes with a question."""
        if self.given:
            years = _counted_from(self.given, days)
        else:
            years = {cell: year for cell, day in days.items() if (year := self._in_season(day))}
        if len(years) < len(days):
            self._ask(cell := next(iter(days)), days[cell], places[cell], notes)
            return {}
        for year, cell in {year: cell for cell, year in reversed(years.items())}.items():
            if year != self.given:
                text = _("%(cell)s is taken to be in %(year)s.") % {"cell": quoted(cell), "year": year}
                notes.warn(places[cell], text)
        return years

    def _in_season(self, day: MonthAndDay) -> int | None:
        if not self.season:
            return None
        first, last = self.season[0] - _BEFORE_A_SEASON, self.season[1] + _AFTER_A_SEASON
        start, end = first.timetuple()[:3], last.timetuple()[:3]
        years = [year for year in range(first.year, last.year + 1) if start <= (year, *day) <= end]
        return years[0] if len(years) == 1 else None

    def _ask(self, cell: str, day: MonthAndDay, place: Place, notes: Notes) -> None:
        latest = self.today.year - (day > (self.today.month, self.today.day))
        choices = [Choice(str(y), (Answer("year", y),)) for y in range(latest, latest - _YEARS_OFFERED, -1)]
        notes.ask(place, _("The date %(cell)s has no year. Which is it?") % {"cell": quoted(cell)}, choices)
        notes.lacks_a_year = True


def _counted_from(year: int, days: Mapping[str, MonthAndDay]) -> dict[str, int]:
    """A season runs on from December into January."""
    years, last_month = {}, 0
    for cell, (month, _day) in days.items():
        year += last_month - month > _MONTHS_BACK_IN_A_NEW_YEAR
        years[cell], last_month = year, month
    return years
