"""A players file as a list of people: a club's own list, bare names, or what a sign-up form exports."""

import re
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.names import fold
from games.spreadsheets.answers import NO_ANSWERS, Answers
from games.spreadsheets.formats.detection import read_tabs
from games.spreadsheets.formats.tabs import Row, Tab
from games.spreadsheets.layouts.column_roles import NAME_ROLES, Meaning, Role, meaning_of
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.records import Record, is_remark, no_rows, records_under
from games.spreadsheets.layouts.sign_ups import categories_of, teams_of
from games.spreadsheets.layouts.tab_headers import Form, Lack, choose_tabs, find_header, pass_over_tab
from games.spreadsheets.matching.mentions import Mention, read_mention
from games.spreadsheets.notes import FIRST_ROWS, WHOLE_FILE, Notes, Place, quoted
from games.spreadsheets.values.cells import is_unknown
from games.spreadsheets.values.dates import Calendar, read_dates, spelled

_CALLED_OFF = re.compile(
    r"(?<!non )(?<!not )(?<!partiellement )(?<!partially )"
    r"\b(?:remboursee?s?|annulee?s?|refunded|cancell?ed)\b(?! partiel)"
)
_NOT_COMING = re.compile(
    "desistee?|desistement|forfait|abandon|withdrawn|(?:en |sur )?liste d attente|wait(?:ing)? ?list(?:ed)?"
)
_BULLET = re.compile(r"^(?:[-•*–] |\d{1,3}[.)] )")
_TITLE = re.compile(
    r"\b(?:liste?|membres|members|joueurs|players|inscrits|adherents|participants|club|\d{4})\b"
)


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
    tabs, form = read_tabs(data, notes), Form(keys, _header_fault, answers=answers)
    headers = _bare_list(tabs, form, notes) or _without_results(choose_tabs(tabs, form, notes), notes)
    found: list[tuple[Mention, str, Place]] = []
    entries: list[tuple[tuple[str, ...], str]] = []
    born: dict[str, Place] = {}
    for header in headers:
        kept: list[Record] = []
        for record in records_under(header, form, notes):
            layout, row, _after = record
            if is_remark(record):
                notes.warn(layout.place(row), _("A row of remarks is passed over."))
            elif not _is_called_off(layout, row, form, notes) and (who := read_mention(layout, row, notes)):
                cell = layout.cell(row, Role.BIRTH_DATE)
                found.append((who, cell, layout.place(row, Role.PLAYER)))
                kept.append(record)
                if not is_unknown(cell):
                    born.setdefault(cell, layout.place(row, Role.BIRTH_DATE))
        entries += zip(categories_of(kept, notes), teams_of(kept, notes), strict=True)
    if not found and not notes.errors:
        if not any(header.first_rows for header in headers):
            raise no_rows()
        notes.error(WHOLE_FILE, _("No row is left with a name to import."))
    days = _birth_dates(born, calendar, notes, from_1904=any(h.tab.counts_from_1904 for h in headers))
    for _who, cell, place in found:
        if cell in born and cell not in days:
            text = _("%(cell)s isn't a whole date that can be read, so the birth date is left empty.")
            notes.warn(born[cell]._replace(tab=place.tab, row=place.row), text % {"cell": quoted(cell)})
    notes.first_rows = [
        {**who.as_understood(), "number": who.number, "birth date": days.get(cell)}
        | {"category": ", ".join(categories), "team": team}
        for (who, cell, _place), (categories, team) in zip(found[:FIRST_ROWS], entries, strict=False)
    ]
    rows = (PlayerRow(who, days.get(cell), place) for who, cell, place in found)
    return [SignUp(row, *entry) for row, entry in zip(rows, entries, strict=True)]


def _header_fault(layout: Layout) -> str:
    if not layout.name_roles and Role.TEAM in layout and len(layout.numbered.get(Role.PLAYER, ())) > 1:
        return _("This list has a row for each team. Give each player a row, with the team beside the name.")
    text = _("No column gives the name. Head one “name”, or two “first name” and “last name”.")
    return "" if layout.name_roles else Lack(text, "player")


_KEYS = {*NAME_ROLES, Role.PUBLIC_NAME, Role.NUMBER, Role.BIRTH_DATE, Role.VISITOR, Role.STATUS}


def _bare_list(tabs: list[Tab], form: Form, notes: Notes) -> list[Layout]:
    """Names alone, one to a row, with no header. A comma there is part of the name: "Dupré, Noé"."""
    tab, *others = tabs
    columns = {column for row in tab.rows for column in row.cells}
    if others or (len(columns) > 1 and (tab.delimiter, columns) != (",", {0, 1})):
        return []
    by_header = {name: role for name, role in form.answers.columns.items() if name != "A"}
    by_header_alone = replace(form.answers, columns=by_header, has_header=None)
    if by_header or find_header(tab, form._replace(answers=by_header_alone)):
        return []
    texts = [(row.number, _BULLET.sub("", ", ".join(row.cells.values()))) for row in tab.rows]
    if len(columns) > 1 and any(re.search(r"[\d@?]", text) for _number, text in texts):
        return []
    rows = [Row(number, {0: text}) for number, text in texts if text]
    first = rows[0].cells[0] if rows[1:] else ""
    is_titled = form.answers.has_header
    if first and (
        _TITLE.search(fold(first)) or first.endswith((":", "?")) if is_titled is None else is_titled
    ):
        notes.may_lack_a_header = True
        notes.warn(Place(tab.name, rows.pop(0).number), _("A row of remarks is passed over."))
    else:
        notes.has_no_header = True
        notes.warn(WHOLE_FILE, _("The file has no header, so every row is read as a name."))
    header = form.layout(Tab(tab.name, rows), Row(0, {}))
    if not header.name_roles:
        header.assign(0, Meaning(Role.PLAYER, 0))
    return [header]


def _is_called_off(layout: Layout, row: Row, form: Form, notes: Notes) -> bool:
    is_sign_up = Role.TEAM in form.keys  # one who won't play a tournament is still a member
    for column in layout.columns.get(Role.STATUS, ()):
        words = fold(status := row.cells.get(column, "")[:200])
        if _CALLED_OFF.search(words) or (is_sign_up and _NOT_COMING.fullmatch(words)):
            text = _("%(name)s is left out, since the status is %(status)s.")
            details = {"name": quoted(layout.name(row)), "status": quoted(status)}
            notes.warn(layout.place_of_column(row, column), text % details)
            return True
    return False


def _birth_dates(
    born: dict[str, Place], calendar: Calendar, notes: Notes, *, from_1904: bool
) -> dict[str, date]:
    told = Notes()  # a date that can't be read refuses nothing here
    days = read_dates(born, calendar, told, latest_year=calendar.today.year, from_1904=from_1904)
    notes.warnings += told.warnings
    for cell, day in days.items():
        if day > calendar.today:
            notes.error(born[cell], _("The birth date %(date)s is in the future.") % {"date": spelled(day)})
    return days


def _without_results(headers: list[Layout], notes: Notes) -> list[Layout]:
    """A club's one workbook has its members beside its results and standings."""
    lists = [header for header in headers if not _has_scores(header)]
    for header in headers:
        if lists and header not in lists:
            pass_over_tab(header, _("It holds results, not the list of members."), notes)
    return lists or headers


def _has_scores(header: Layout) -> bool:
    keys = (meaning.key for cell in header.row.cells.values() if (meaning := meaning_of(cell)))
    return any(key in (Role.HEARTS, 1) for key in keys)
