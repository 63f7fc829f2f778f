"""A results file as score sheets. Whether their scores are possible is for the rules to say."""

import copy
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from games.rules.seating import MIN_PLAYERS
from games.spreadsheets.answers import Answers
from games.spreadsheets.formats.tabs import Tab, check_row_count
from games.spreadsheets.layouts.block_titles import above_header
from games.spreadsheets.layouts.column_roles import NAME_ROLES, Role
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.line import Line
from games.spreadsheets.layouts.records import records_under
from games.spreadsheets.layouts.result_rows import TabReader
from games.spreadsheets.layouts.rounds import add_up_rounds, meaning_of_rounds
from games.spreadsheets.layouts.seating import ask_about_unread_games, is_one_table, number_rows
from games.spreadsheets.layouts.tab_headers import Form, Lack, choose_tabs, pass_over_tab
from games.spreadsheets.layouts.wide import arrange
from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.notes import FIRST_ROWS, Notes, Place
from games.spreadsheets.values.dates import Calendar, is_like_a_date, read_dates, spelled

_FIRST_LIKELY_YEAR = 2000
_GRID_SEARCHED = 20  # headers, for a grid's dates


@dataclass(slots=True)
class FileSheet:
    date: date
    game: int
    table: int
    online_id: UUID | None
    lines: list[Line] = field(default_factory=list)

    @property
    def place(self) -> Place:
        return self.lines[0].place()


class Results(NamedTuple):
    sheets: list[FileSheet]
    mentions: dict[Mention, Place]  # where each is first met


def results_in(
    tabs: list[Tab], calendar: Calendar, notes: Notes, progress: Callable[[float], None], answers: Answers
) -> Results:
    form = Form(_KEYS, _header_fault, arrange, answers, {Role.POINTS: Role.HEARTS})
    untouched = copy.deepcopy(vars(notes))
    lines, date_cells = _read_lines(tabs, form, notes, progress)
    if by_round := [line for line in lines if Role.ROUND in line.layout]:
        lines = [line for line in lines if Role.ROUND not in line.layout]
        meaning = meaning_of_rounds(by_round, doubts := Notes())
        if meaning is Role.ROUND:
            lines += add_up_rounds(by_round, notes)
        elif meaning:
            vars(notes).update(untouched)  # the file is read again, now that this column is known
            form = form._replace(recast={**form.recast, Role.ROUND: meaning})
            lines, date_cells = _read_lines(tabs, form, notes, lambda _share: None)
        notes.warnings += doubts.warnings
        notes.errors += doubts.errors
        notes.questions |= doubts.questions
    number_rows(lines)
    ask_about_unread_games(lines, notes)
    from_1904 = any(tab.counts_from_1904 for tab in tabs)
    days = read_dates(date_cells, calendar, notes, latest_year=calendar.today.year + 10, from_1904=from_1904)
    _warn_of_unlikely_dates({day: date_cells[cell] for cell, day in days.items()}, calendar.today, notes)
    mentions: dict[Mention, Place] = {}
    for line in lines:
        if line.who and line.who not in mentions:
            mentions[line.who] = line.place(Role.PLAYER)
    sheets = [sheet for sheet in _gather(lines, days, notes) if is_one_table(sheet.lines, notes)]
    notes.first_rows = [_as_understood(line, days) for line in lines[:FIRST_ROWS]]
    return Results(sheets, mentions)


def _as_understood(line: Line, days: Mapping[str, date]) -> dict[str, object]:
    rounds = " + ".join(str(hearts) for hearts in line.rounds if hearts is not None)
    where = {"date": days.get(line.date), "game": line.game, "table": line.table}
    return {**where, "player": line.who and line.who.name, "hearts": rounds or line.total}


def _read_lines(
    tabs: list[Tab], form: Form, notes: Notes, progress: Callable[[float], None]
) -> tuple[list[Line], dict[str, Place]]:
    """The long form, and where each date is first written."""
    headers = _without_summaries(choose_tabs(tabs, form, notes), notes)
    date_cells: dict[str, Place] = {}
    lines: list[Line] = []
    rows, done = sum(len(header.tab.rows) for header in headers), 0
    for header in headers:
        for line in TabReader(header, date_cells, notes).lines(records_under(header, form, notes)):
            done += not lines or line.row is not lines[-1].row
            lines.append(line)
            if len(lines) % 1000 == 0:
                check_row_count(filled=len(lines) - 1)  # a wide row stands for several
                progress(done / rows)
    return lines, date_cells


def _without_summaries(headers: list[Layout], notes: Notes) -> list[Layout]:
    """Beside a tab with a row for each player, a grid with no tables only sums it up."""
    grids = [h for h in headers if h.views and Role.TABLE not in h and Role.TABLE not in h.numbered]
    if all(header.views for header in headers):
        return headers
    for grid in grids:
        pass_over_tab(grid, _("It has no table column, and another tab has a row for each player."), notes)
    return [header for header in headers if header not in grids]


def _header_fault(layout: Layout) -> str:
    has_scores = Role.HEARTS in layout or layout.rounds or layout.views
    is_complete = has_scores and (layout.name_roles or layout.views)
    if is_complete and (Role.DATE in layout or Role.DATE in above_header(layout)):
        return ""
    if sum(map(is_like_a_date, islice(layout.row.cells.values(), _GRID_SEARCHED))) > 1:
        return _(
            "This is a grid of players by dates, which doesn't tell who shared a table. "
            "Import it as a past season's ranking (import_standings), or use the results template."
        )
    if not layout.name_roles and not layout.views and not layout.numbered.keys() & set(NAME_ROLES):
        text = _("No column gives the player. Head one “player”, or two “first name” and “last name”.")
        return Lack(text, "player")
    if not has_scores:
        return Lack(
            _("No column gives the hearts. Head one “hearts”, or several “round 1”, “round 2”…"), "hearts"
        )
    if is_complete:
        return Lack(_("No column gives the date. Head one “date”."), "date")
    return _("Each numbered player needs their own column of hearts, such as “hearts 1”.")


_KEYS = {*Role, *range(1, 10)} - {Role.BIRTH_DATE, Role.STATUS, Role.RANK, Role.POINTS, Role.ADDED_POINTS}


def _warn_of_unlikely_dates(places: dict[date, Place], today: date, notes: Notes) -> None:
    future = [day for day in places if day > today + timedelta(1)]
    ancient = [day for day in places if day.year < _FIRST_LIKELY_YEAR]
    for day in future[:1]:
        notes.warn(places[day], _("%(date)s is in the future. Is it right?") % {"date": spelled(day)})
    for day in ancient[:1]:
        notes.warn(places[day], _("%(date)s is long ago. Is it right?") % {"date": spelled(day)})


def _gather(lines: list[Line], days: dict[str, date], notes: Notes) -> Iterator[FileSheet]:
    """By date, game and table. A sheet comes once for each tab that has it."""
    sheets: dict[object, FileSheet] = {}
    astray: list[Line] = []
    for line in lines:
        if line.date not in days:
            astray.append(line)
            continue
        table = line.table if isinstance(line.table, int) else ord(line.table) - ord("a") + 1
        own_row = line.row.number if line.layout.is_a_row_a_table else 0
        key = (line.layout.tab.name, own_row, line.online_id or (days[line.date], line.game, table))
        if key not in sheets:
            sheets[key] = FileSheet(days[line.date], line.game, table, line.online_id)
        elif not line.online_id and line.table != sheets[key].lines[0].table:
            notes.error(line.place(Role.TABLE), _("Tables have both letters and numbers here. Use one kind."))
        sheets[key].lines.append(line)
    # A row with a bad date, game or table is already reported. Don't also report its table as too small.
    near = {(line.layout.tab.name, line.row.number + step) for line in astray for step in (-1, 1)}
    for sheet in sheets.values():
        is_cut = near and any((line.layout.tab.name, line.row.number) in near for line in sheet.lines)
        if not is_cut or len(sheet.lines) >= MIN_PLAYERS:
            yield sheet
