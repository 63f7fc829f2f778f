"""A results file as score sheets. Whether their scores are possible is for the rules to say."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from games.rules.seating import MIN_PLAYERS
from games.spreadsheets.answers import Answers, subject_digest
from games.spreadsheets.formats.tabs import Tab, check_row_count
from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.header_search import Form
from games.spreadsheets.layouts.line import Line
from games.spreadsheets.layouts.odd_scores import ask_about_place_points, without_zeros
from games.spreadsheets.layouts.records import records_under
from games.spreadsheets.layouts.result_columns import RESULTS
from games.spreadsheets.layouts.result_rows import TabReader
from games.spreadsheets.layouts.rounds import add_up_rounds
from games.spreadsheets.layouts.seating import ask_about_unread_numbering, is_one_table, number_rows
from games.spreadsheets.layouts.statuses import is_left_out
from games.spreadsheets.layouts.tab_headers import choose_tabs, pass_over_tab
from games.spreadsheets.layouts.title_questions import ask_about_numbered_tabs, ask_about_titles
from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.notes import FIRST_ROWS, Notes, Place
from games.spreadsheets.values.cells import label_number
from games.spreadsheets.values.dates import Calendar, read_dates, spelled
from games.spreadsheets.values.years import Years

_FIRST_LIKELY_YEAR = 2000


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
    lines, date_cells = _read_lines(tabs, RESULTS._replace(answers=answers), notes, progress)
    is_in_doubt = ask_about_unread_numbering(lines, notes)
    if not is_in_doubt and (by_round := [line for line in lines if Role.ROUND in line.layout]):
        lines = [*(line for line in lines if Role.ROUND not in line.layout), *add_up_rounds(by_round, notes)]
    lines = without_zeros(lines, answers, notes)
    number_rows(lines)
    days = _days(date_cells, calendar, answers, notes, from_1904=any(tab.counts_from_1904 for tab in tabs))
    gathered = () if is_in_doubt else _gather(lines, days, notes)
    sheets = [sheet for sheet in gathered if is_one_table(sheet.lines, notes)]
    at_tables = (((sheet.date, sheet.game, sheet.table), sheet.lines) for sheet in sheets)
    if tabs[1:] and ask_about_numbered_tabs(at_tables, answers, notes):
        sheets = []
    ask_about_place_points([sheet.lines for sheet in sheets], answers, notes)
    mentions: dict[Mention, Place] = {}
    for line in lines:
        if line.who and line.who not in mentions:
            mentions[line.who] = line.place(Role.PLAYER)
    notes.first_rows = [_as_understood(line, days) for line in lines[:FIRST_ROWS]]
    return Results(sheets, mentions)


def _days(
    cells: dict[str, Place], calendar: Calendar, answers: Answers, notes: Notes, *, from_1904: bool
) -> dict[str, date]:
    season = calendar.season if subject_digest("year") in answers.remembered else None
    years, latest = Years(calendar.today, answers.year, season), calendar.today.year + 10
    days = read_dates(cells, calendar, notes, latest_year=latest, from_1904=from_1904, years=years)
    _warn_of_unlikely_dates({day: cells[cell] for cell, day in days.items()}, calendar.today, notes)
    return days


def _as_understood(line: Line, days: Mapping[str, date]) -> dict[str, object]:
    rounds = " + ".join(str(hearts) for hearts in line.rounds if hearts is not None)
    where = {"date": days.get(line.date), "game": line.game, "table": line.table}
    return {**where, "player": line.who and line.who.name, "hearts": rounds or line.total}


def _read_lines(
    tabs: list[Tab], form: Form, notes: Notes, progress: Callable[[float], None]
) -> tuple[list[Line], dict[str, Place]]:
    """A line for each player's game or round, and where each date is first written."""
    headers = _without_summaries(choose_tabs(tabs, form, notes), notes)
    date_cells: dict[str, Place] = {}
    lines: list[Line] = []
    rows, done = sum(len(header.tab.rows) for header in headers), 0
    records = [records_under(header, form, notes) for header in headers]
    for header in headers:
        ask_about_titles(header, notes)
    for header, below in zip(headers, records, strict=True) if not notes.questions else ():
        for line in TabReader(header, date_cells, notes).lines(below):
            done += not lines or line.row is not lines[-1].row
            lines.append(line)
            if len(lines) % 1000 == 0:
                check_row_count(filled=len(lines) - 1)  # a wide row stands for several
                progress(done / rows)
    if notes.statuses:  # only now, since a row that is left out may give the date of the next
        lines = [line for line in lines if not is_left_out(line.layout, line.row, notes)]
    return lines, date_cells


def _without_summaries(headers: list[Layout], notes: Notes) -> list[Layout]:
    """Beside a tab with a row for each player, a grid with no tables only sums it up."""
    grids = [h for h in headers if h.views and Role.TABLE not in h and Role.TABLE not in h.numbered]
    if all(header.views for header in headers):
        return headers
    for grid in grids:
        pass_over_tab(
            grid.tab.name, _("It has no table column, and another tab has a row for each player."), notes
        )
    return [header for header in headers if header not in grids]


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
        table = label_number(line.table)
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
