"""A players file as a list of people: a club's own list, bare names, or what a sign-up form exports."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from statistics import median_low
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.names import fold
from games.spreadsheets.answers import NO_ANSWERS, Answers, header_on_row
from games.spreadsheets.formats.detection import read_tabs
from games.spreadsheets.formats.tabs import Row, Tab
from games.spreadsheets.layouts.column_roles import PERSON_ROLES, Meaning, Role
from games.spreadsheets.layouts.contents import PHONE_NUMBER, are_kinds
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.header_search import Form, Lack, complete_header, recalled_header
from games.spreadsheets.layouts.records import Record, no_rows, records_under
from games.spreadsheets.layouts.sign_ups import categories_of, teams_of
from games.spreadsheets.layouts.statuses import ask_about_statuses, is_left_out, is_like_a_status
from games.spreadsheets.layouts.tab_headers import choose_tabs, picked_tabs
from games.spreadsheets.layouts.unread import Unread
from games.spreadsheets.matching.mentions import Mention, read_mention
from games.spreadsheets.notes import FIRST_ROWS, WHOLE_FILE, Notes, Place, quoted
from games.spreadsheets.values.cells import is_unknown
from games.spreadsheets.values.dates import Calendar, parse, read_dates, spelled

_KEYS = {*PERSON_ROLES, Role.BIRTH_DATE, Role.STATUS}
_SCORES = (Role.HEARTS, 1)
_YOUNGEST, _ADULT = 3, 18  # years
_BULLET = re.compile(r"^(?:[-•*–] |\d{1,3}[.)] )")
_CONTACT = re.compile(rf"(?: [-–:])? [(<]?(?:{PHONE_NUMBER.pattern}|[^ @]+@[^ @]+)\)?$")
_TITLE = re.compile(
    r"\b(?:liste?|membres|members|joueurs|players|inscrits|adherents|participants|club|\d{4})\b"
)
_FARES = ("tarif", "ticket")  # which may be categories


class PlayerRow(NamedTuple):
    who: Mention
    birth_date: date | None
    place: Place


class SignUp(NamedTuple):
    person: PlayerRow
    categories: tuple[str, ...] = ()
    team: str = ""


def read_players(
    data: bytes, calendar: Calendar, notes: Notes, answers: Answers = NO_ANSWERS
) -> list[PlayerRow]:
    return [row.person for row in _read(data, calendar, notes, answers, _KEYS)]


def read_sign_ups(data: bytes, calendar: Calendar, notes: Notes, answers: Answers) -> list[SignUp]:
    return _read(data, calendar, notes, answers, {*_KEYS, Role.CATEGORY, Role.TEAM})


def _read(data: bytes, calendar: Calendar, notes: Notes, answers: Answers, keys: set[Role]) -> list[SignUp]:
    tabs, suspects = read_tabs(data, notes), partial(_suspects, calendar.today)
    form = Form(
        keys, ("player",), _lack, suspects, ask_about_statuses, answers=answers, signs_of_results=_SCORES
    )
    tabs, form = _as_bare_list(tabs, form, notes) or (tabs, form)
    headers = choose_tabs(tabs, form, notes)
    people = [
        (who, record)
        for header in headers
        for record in records_under(header, form, notes)
        if not is_left_out(record.layout, record.row, notes)
        if (who := read_mention(record.layout, record.row, notes))
    ]
    if not people and not notes.errors:
        if not any(header.first_rows for header in headers):
            raise no_rows()
        notes.error(WHOLE_FILE, _("No row is left with a name to import."))
    records = [record for _who, record in people]
    told = _birth_dates(records, calendar, notes), categories_of(records, notes), teams_of(records, notes)
    found = [
        SignUp(PlayerRow(who, born, layout.place(row, Role.PLAYER)), categories, team)
        for (who, (layout, row, _after)), born, categories, team in zip(people, *told, strict=True)
    ]
    notes.first_rows = [
        {**who.as_understood(), "number": who.number, "birth date": born}
        | {"category": ", ".join(categories), "team": team}
        for (who, born, _place), categories, team in found[:FIRST_ROWS]
    ]
    return found


def _lack(layout: Layout) -> Lack | None:
    if layout.name_roles:
        return None
    if Role.TEAM in layout and len(layout.numbered.get(Role.PLAYER, ())) > 1:
        return Lack(
            _("This list has a row for each team. Give each player a row, with the team beside the name.")
        )
    return Lack(
        _("No column gives the name. Head one “name”, or two “first name” and “last name”."), "player"
    )


def _suspects(today: date, unread: Unread) -> Iterator[tuple[str, bool]]:
    """Any number of columns may leave someone out: "Paid" says nothing of "Coming"."""
    header, rows, _column, cells = unread
    lacking = [r.value for r in (Role.CATEGORY, Role.TEAM) if r in header.wanted and r not in header]
    is_a_fare = fold(unread.heading[:80]) in _FARES and "category" not in lacking
    is_a_status = any(map(is_like_a_status, cells))
    if is_a_status or (are_kinds(cells, len(rows)) and not is_a_fare):
        yield from ((role, is_a_status and role == "status") for role in (*lacking, "status"))
    age = median_low((today.year - day.year) % 100 if day and day.year else 0 for day in map(parse, cells))
    if Role.BIRTH_DATE not in header and age >= _YOUNGEST:
        yield "birth date", age >= _ADULT  # a later date may as well be the day that they joined


def _as_bare_list(tabs: list[Tab], form: Form, notes: Notes) -> tuple[list[Tab], Form] | None:
    """Names alone, one to a row, with no header. A comma there is part of the name: "Dupré, Noé"."""
    (tab, *others), answers = picked_tabs(tabs, form.answers, notes), form.answers
    columns = {column for row in tab.rows for column in row.cells}
    if others or (len(columns) > 1 and (tab.delimiter, columns) != (",", {0, 1})):
        return None
    untold = form._replace(answers=replace(answers, columns={}, has_header=None))
    if answers.columns.keys() - {"A"} or complete_header(tab, untold):
        return None
    rows = [Row(row.number, {0: _BULLET.sub("", ", ".join(row.cells.values()))}) for row in tab.rows]
    if len(columns) > 1 and any(re.search(r"[\d@?]", row.cells[0]) for row in rows):
        return None
    rows = [Row(row.number, {0: _CONTACT.sub("", row.cells[0])}) for row in rows]
    bare, first = Tab(tab.name, [row for row in rows if row.cells[0]]), rows[0].cells[0]
    if answers.has_header is None and not answers.header_row and not recalled_header(bare, answers):
        is_titled = bool(rows[1:] and (_TITLE.search(fold(first)) or first.endswith((":", "?"))))
        answers = replace(answers, **header_on_row(rows[0].number if is_titled else 0))
        if is_titled:
            notes.warn(Place(tab.name, rows[0].number), _("A row of remarks is passed over."))
    return [bare if one is tab else one for one in tabs], form._replace(arrange=_names_alone, answers=answers)


def _names_alone(header: Layout) -> None:
    if not header.name_roles:
        header.assign(0, Meaning(Role.PLAYER, 0))


def _birth_dates(records: list[Record], calendar: Calendar, notes: Notes) -> list[date | None]:
    """For each record. One that can't be read refuses nothing."""
    cells = [
        (layout.cell(row, Role.BIRTH_DATE), layout.place(row, Role.BIRTH_DATE))
        for layout, row, _after in records
    ]
    first_places = dict(reversed(cells))
    born = {cell: first_places[cell] for cell, _place in cells if not is_unknown(cell)}
    from_1904 = any(record.layout.tab.counts_from_1904 for record in records)
    days = read_dates(born, calendar, told := Notes(), latest_year=calendar.today.year, from_1904=from_1904)
    notes.warnings += told.warnings
    for cell, place in cells:
        if cell in born and cell not in days:
            text = _("%(cell)s isn't a whole date that can be read, so the birth date is left empty.")
            notes.warn(place, text % {"cell": quoted(cell)})
        elif cell in days and days[cell] > calendar.today:
            notes.error(place, _("The birth date %(date)s is in the future.") % {"date": spelled(days[cell])})
    return [days.get(cell) for cell, _place in cells]
