"""A players file as a list of people."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.spreadsheets.formats.detection import read_tabs
from games.spreadsheets.layouts.column_roles import NAME_ROLES, Role, meaning_of
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.records import Break, Form, Record, choose_tabs, no_rows, records_under
from games.spreadsheets.layouts.totals_and_footnotes import is_sentence
from games.spreadsheets.matching.mentions import Mention, read_mention
from games.spreadsheets.notes import Notes, Place
from games.spreadsheets.values.cells import is_unknown
from games.spreadsheets.values.dates import Calendar, read_dates, spelled

_MOST_FOOTNOTES = 5


class PlayerRow(NamedTuple):
    who: Mention
    birth_date: date | None
    place: Place


def read_players(data: bytes, calendar: Calendar, notes: Notes) -> list[PlayerRow]:
    headers = _without_results(choose_tabs(read_tabs(data, notes), _FORM, notes), notes)
    found: list[tuple[Mention, str, Place]] = []
    born: dict[str, Place] = {}
    for header in headers:
        for record in records_under(header, _FORM, notes):
            layout, row, _after = record
            if _is_remark(record):
                notes.warn(layout.place(row), _("A row of remarks is passed over."))
            elif who := read_mention(layout, row, notes):
                cell = layout.cell(row, Role.BIRTH_DATE)
                found.append((who, cell, layout.place(row, Role.PLAYER)))
                if not is_unknown(cell):
                    born.setdefault(cell, layout.place(row, Role.BIRTH_DATE))
    if not found and not notes.errors:
        raise no_rows()
    from_1904 = any(header.tab.counts_from_1904 for header in headers)
    days = read_dates(born, calendar, notes, latest_year=calendar.today.year, from_1904=from_1904)
    for cell, day in days.items():
        if day > calendar.today:
            notes.error(born[cell], _("The birth date %(date)s is in the future.") % {"date": spelled(day)})
    return [PlayerRow(who, days.get(cell), place) for who, cell, place in found]


def _header_fault(layout: Layout) -> str:
    if layout.name_roles:
        return ""
    return _("No column gives the name. Head one “name”, or two “first name” and “last name”.")


_FORM = Form({*NAME_ROLES, Role.NUMBER, Role.BIRTH_DATE, Role.VISITOR}, _header_fault)


def _without_results(headers: list[Layout], notes: Notes) -> list[Layout]:
    """A club's one workbook has its members beside its results and standings."""
    lists = [header for header in headers if not _has_scores(header)]
    for header in headers:
        if lists and header not in lists:
            reason = _("It holds results, not the list of members.")
            notes.warn(Place(header.tab.name), _("This tab is passed over. %(reason)s") % {"reason": reason})
    return lists or headers


def _has_scores(header: Layout) -> bool:
    keys = (meaning.key for cell in header.row.cells.values() if (meaning := meaning_of(cell)))
    return any(key in (Role.HEARTS, 1) for key in keys)


def _is_remark(record: Record) -> bool:
    """Nothing in the columns that are read, or a sentence by itself, like "Mis à jour le 5 mars"."""
    layout, row, after = record
    if not any(layout.cell(row, key) for key in layout.columns):
        return True
    is_apart = after is not Break.NONE or row in layout.tab.rows[-_MOST_FOOTNOTES:]
    return len(row.cells) == 1 and is_apart and is_sentence(*row.cells.values())
