"""Dates as people write them. Whether 05/03 is in March is settled once for a whole file."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import date, timedelta
from enum import IntEnum, auto
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.spreadsheets.formats.tabs import DateCell
from games.spreadsheets.notes import Notes, Place, quoted
from games.spreadsheets.values.cells import wrong_cell
from games.spreadsheets.values.years import Years

_MONTH_NAMES = [
    "janvier january janv jan",
    "fevrier february fevr fev feb",
    "mars march mar",
    "avril april avr apr",
    "mai may",
    "juin june jun",
    "juillet july juil juill jul",
    "aout august aou aug",
    "septembre september sept sep",
    "octobre october oct",
    "novembre november nov",
    "decembre december dec",
]
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_WEEKDAY = (
    "(?:(?:lun|mar|mer|jeu|ven|sam)(?:di|credi|dredi|edi)?|dim(?:anche)?"
    "|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)"
)
_LEAD = "(?:soiree|seance|rencontre|resultats?|meeting|results?|date|du|le|of|on|the)"
_TIME = (
    r"(?:[ ,t-]+(?:a |at )?\d{1,2}(?:(?::| ?h ?)\d\d(?::\d\d(?:[.,]\d+)?)?| ?h| ?[ap]m) ?(?:[ap]\.?m\.?)?)"
)
_ZONE = r"(?: ?(?:z|utc|gmt|ces?t)?(?:[+-]\d\d:?(?:\d\d)?)?)"
_GAP = "[ ,./_-]"
_DAY = r"(?P<day>\d{1,2})(?:er|st|nd|rd|th)?"
_MONTH = f"(?P<name>{'|'.join(_MONTHS)})"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_FORMS = [
    re.compile(rf"(?:(?:{_LEAD}|{_WEEKDAY})[ ,.:]+)*?{form}\.?(?:{_TIME}{_ZONE})?(?: \(?{_WEEKDAY}\.?\)?)?")
    for form in (
        rf"(?P<year>\d{{4}}){_GAP}+(?P<month>\d{{1,2}}){_GAP}+{_DAY}",
        r"(?P<year>(?:19|20)\d\d)(?P<month>0\d|1[0-2])(?P<day>\d\d)",
        rf"(?P<one>\d{{1,2}}){_GAP}+(?P<two>\d{{1,2}}){_GAP}+{_YEAR}",
        rf"{_DAY}(?: of)?{_GAP}*{_MONTH}{_GAP}*{_YEAR}",
        rf"{_MONTH}{_GAP}*{_DAY}{_GAP}+{_YEAR}",
        rf"(?P<year>\d{{4}}){_GAP}+{_MONTH}{_GAP}+{_DAY}",
        r"(?P<one>\d{1,2}(?=/|[.-]\d\d)|\d\d(?=-))[/.-](?P<two>\d{1,2})",
        rf"{_DAY}(?: of)?{_GAP}*{_MONTH}",
        rf"{_MONTH}{_GAP}*{_DAY}",
    )
]
_SIGN_OF_A_DATE = re.compile(rf"\d[/.-]\d|\b{_MONTH}\b")
_DAY_NUMBER = re.compile(r"([1-6]\d{4})(?:[.,]\d+)?")  # 1927 to 2091; four digits could be a year
_LONGEST = 70
_EARLIEST_YEAR = 1900


class Form(IntEnum):
    PLAIN = auto()
    EITHER_ORDER = auto()
    DAY_NUMBER = auto()


class Written(NamedTuple):
    """A date before the file's order is known. In EITHER_ORDER, `day` is only the first number."""

    form: Form
    day: int
    month: int = 0
    year: int | None = 0  # None if the cell gives none


def parse(cell: str) -> Written | None:
    if len(cell) > _LONGEST:
        return None
    text = _plain(cell)
    if number := _DAY_NUMBER.fullmatch(text):
        return Written(Form.DAY_NUMBER, int(number[1]))
    for form in _FORMS:
        if match := form.fullmatch(text):
            found = match.groupdict()
            year = int(found["year"]) if "year" in found else None
            if "one" in found:
                return Written(Form.EITHER_ORDER, int(found["one"]), int(found["two"]), year)
            month = _MONTHS[found["name"]] if "name" in found else int(found["month"])
            return Written(Form.PLAIN, int(found["day"]), month, year)
    return None


def is_like_a_date(cell: str) -> bool:
    """ "12.50" is sooner a number than a day with no year."""
    written = parse(cell)
    return bool(written) and not (lacks_a_year(cell) and re.fullmatch(r"\d+\.(?!0[1-9]|1[0-2])\d+", cell))


def lacks_a_year(cell: str) -> bool:
    return (written := parse(cell)) is not None and written.year is None


def may_hold_a_date(text: str) -> bool:
    """Far quicker than to parse each run of its words."""
    return bool(_SIGN_OF_A_DATE.search(_plain(text)))


def may_be_one_day(one: str, other: str) -> bool:
    """Whatever their years, and whether the day or the month comes first."""
    days = [
        {day.day, day.month} for day in map(parse, (one, other)) if day and day.form is not Form.DAY_NUMBER
    ]
    return not days[1:] or days[0] == days[1]


def is_month(cell: str) -> bool:
    return bool(re.fullmatch(rf"{_MONTH}\.?(?:{_GAP}+{_YEAR})?", _plain(cell[:_LONGEST])))


def _not_a_date(cell: str, written: Written | None) -> str:
    if written and written.year is None:
        return _("The date %(cell)s has no year. Write it in full, as 2026-03-19.") % {"cell": quoted(cell)}
    return _("%(cell)s is not a date. Write it as 2026-03-19 or 19 March 2026.") % {"cell": quoted(cell)}


def spelled(day: date) -> str:
    return date_format(day, "j F Y")


def _plain(cell: str) -> str:
    text = unicodedata.normalize("NFKD", cell).lower().lstrip("'")
    return re.sub("[\u2010-\u2015]", "-", re.sub("[\u0300-\u036f]", "", text))


class Calendar(NamedTuple):
    """What is known from outside the file."""

    today: date
    day_first: bool = True
    season: tuple[date, date] | None = None  # the dates of the league's first and last sheets


def read_dates(
    cells: Mapping[str, Place],
    calendar: Calendar,
    notes: Notes,
    *,
    latest_year: int,
    from_1904: bool,
    years: Years | None = None,
) -> dict[str, date]:
    """Reads a file's distinct dates, each given with its first place. Those left out have their error.

    A year in two digits is the last such year up to `latest_year`. With no `years`, a date needs its year.
    """
    written = {cell: found for cell in cells if (found := parse(cell))}
    day_first = _settle_order(written, cells, notes)
    order = calendar.day_first if day_first is None else day_first
    yearless = {cell: _month_and_day(found, order) for cell, found in written.items() if found.year is None}
    if years and yearless:
        told = years.of(yearless, cells, notes)
        written |= {cell: written[cell]._replace(year=year) for cell, year in told.items()}
        cells = {cell: place for cell, place in cells.items() if cell in told or cell not in yearless}
    dates = {}
    for cell, place in cells.items():
        try:
            dates[cell] = _date(written[cell], order, latest_year, from_1904)
        except (KeyError, ValueError):
            if not (cell in written and _order_shown(written[cell]) not in (None, day_first)):
                notes.error(place, wrong_cell(cell, _not_a_date(cell, written.get(cell))))
    _warn_of_guesses({cell: written[cell] for cell in dates}, dates, cells, notes, day_first)
    return dates


def _order_shown(written: Written) -> bool | None:
    """Whether the day comes first, if only one order gives a date."""
    low, high = sorted((written.day, written.month))
    return written.day == high if written.form is Form.EITHER_ORDER and 0 < low <= 12 < high <= 31 else None


def _settle_order(written: Mapping[str, Written], places: Mapping[str, Place], notes: Notes) -> bool | None:
    proofs = [(cell, order) for cell, found in written.items() if (order := _order_shown(found)) is not None]
    if not proofs:
        return None
    first, day_first = proofs[0]
    for cell, order in proofs:
        if order != day_first:
            notes.error(
                places[cell],
                _("%(cell)s and %(other)s (%(place)s) put day and month in different orders. Use one order.")
                % {"cell": quoted(cell), "other": quoted(first), "place": places[first]},
            )
    return day_first


def _month_and_day(written: Written, day_first: bool) -> tuple[int, int]:
    is_swapped = written.form is Form.EITHER_ORDER and not day_first
    return (written.day, written.month) if is_swapped else (written.month, written.day)


def _date(written: Written, day_first: bool, latest_year: int, from_1904: bool) -> date:
    if written.form is Form.DAY_NUMBER:
        return (date(1904, 1, 1) if from_1904 else date(1899, 12, 30)) + timedelta(written.day)
    if (year := written.year) is None:
        raise ValueError(written)
    if year < 100:
        year = latest_year - (latest_year - year) % 100
    if year <= _EARLIEST_YEAR:  # which is also where a small number lands in a date cell
        raise ValueError(year)
    return date(year, *_month_and_day(written, day_first))


def _warn_of_guesses(
    written: Mapping[str, Written],
    dates: Mapping[str, date],
    places: Mapping[str, Place],
    notes: Notes,
    day_first: bool | None,
) -> None:
    def warn(cells: list[str], text: str) -> None:
        if cells:
            notes.warn(places[cells[0]], text % {"cell": quoted(cells[0]), "date": spelled(dates[cells[0]])})

    swappable = [cell for cell, day in dates.items() if day.month != day.day <= 12]
    typed = [cell for cell in dates if written[cell].form is Form.EITHER_ORDER]
    if day_first is None:
        warn(
            [cell for cell in swappable if written[cell].form is Form.EITHER_ORDER],
            _(
                "No date in the file shows whether the day or the month comes first, so the club's order "
                "is used: %(cell)s is read as %(date)s, and the others likewise."
            ),
        )
    elif all(dates[cell].day > 12 for cell in typed):
        # A spreadsheet set to the other order turns 05/03 into 3 May, and leaves 19/03 as text.
        warn(
            [cell for cell in swappable if isinstance(cell, DateCell)],
            _(
                "Some dates are text and others date cells, so the spreadsheet may have swapped day and "
                "month in these. Check that this one is %(date)s."
            ),
        )
    warn(
        [cell for cell in dates if written[cell].form is Form.DAY_NUMBER],
        _("%(cell)s is read as a spreadsheet's day number, %(date)s, and the others likewise."),
    )
