"""A results file as score sheets. Whether their scores are possible is for the rules to say."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import groupby, islice
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from games.rules.seating import MIN_PLAYERS
from games.spreadsheets.answers import Answers, subject_digest
from games.spreadsheets.formats.tabs import Row, Tab, check_row_count
from games.spreadsheets.layouts.across import ask_about_players_across
from games.spreadsheets.layouts.block_titles import above_header
from games.spreadsheets.layouts.column_roles import LOOSE_RANK, NAME_ROLES, Role
from games.spreadsheets.layouts.contents import (
    are_dates,
    are_hearts,
    are_names,
    are_rounds,
    is_total_of_hearts,
    likelihood,
)
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.header_search import Form, Lack
from games.spreadsheets.layouts.line import Line
from games.spreadsheets.layouts.records import records_under
from games.spreadsheets.layouts.result_rows import TabReader
from games.spreadsheets.layouts.rounds import add_up_rounds, settle_round_column
from games.spreadsheets.layouts.seating import ask_about_unread_numbering, is_one_table, number_rows
from games.spreadsheets.layouts.tab_headers import choose_tabs, pass_over_tab
from games.spreadsheets.layouts.unread import Unread, cells_of
from games.spreadsheets.layouts.wide import arrange
from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.notes import FIRST_ROWS, Answer, Choice, Notes, Place
from games.spreadsheets.values.cells import label_number, yes_or_no
from games.spreadsheets.values.dates import Calendar, is_like_a_date, read_dates, spelled
from games.spreadsheets.values.years import Years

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
    form = Form(_KEYS, _NEEDS, _lack, _suspects, _ask, arrange, answers, recast={Role.POINTS: Role.HEARTS})
    lines, date_cells = _read_lines(tabs, form, notes, progress)
    is_in_doubt = ask_about_unread_numbering(lines, notes)
    if not is_in_doubt and (by_round := [line for line in lines if Role.ROUND in line.layout]):
        lines = [*(line for line in lines if Role.ROUND not in line.layout), *add_up_rounds(by_round, notes)]
    number_rows(lines)
    days = _days(date_cells, calendar, answers, notes, from_1904=any(tab.counts_from_1904 for tab in tabs))
    gathered = () if is_in_doubt else _gather(lines, days, notes)
    sheets = [sheet for sheet in gathered if is_one_table(sheet.lines, notes)]
    if not answers.zeros:
        _ask_about_zeros(lines, notes)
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


def _ask(header: Layout, rows: list[Row], notes: Notes) -> None:
    ask_about_players_across(header, rows, notes)
    if not notes.questions:
        settle_round_column(header, rows, notes)


def _suspects(unread: Unread) -> Iterator[tuple[str, bool]]:
    """Tables and games are told later, by how they group the lines."""
    header, rows, column, cells = unread
    is_series = len(siblings := header.siblings(column)) > 1
    # A title may give only the day that the file was begun, and "Date d'envoi" the day that it was sent.
    if (Role.DATE not in header or header.rank(Role.DATE) > 0) and are_dates(cells):
        yield "date", Role.DATE not in header or header.rank(Role.DATE) == LOOSE_RANK
    if not header.is_a_row_a_table and Role.VISITOR not in header and _marks_a_few_people(unread):
        yield "visitor", False
    if any(Role.PLAYER in view.fixed for view in header.views.values()):
        if column in header.meanings and are_hearts(cells):  # "Invité" may be a player
            yield "own hearts", header.meanings[column].key is Role.VISITOR
    elif header.is_a_row_a_table:
        if are_names(cells) and header.next_of(Role.PLAYER) < header.next_of(Role.HEARTS):
            yield "player #", True
        if are_hearts(cells):
            is_beside_names = column - 1 not in header.settled and are_names(cells_of(column - 1, rows))
            yield "hearts #", is_beside_names or header.next_of(Role.HEARTS) < header.next_of(Role.PLAYER)
    elif header.views:
        if is_series and Role.TABLE not in header and Role.TABLE not in header.numbered:
            yield "table #", "1" in cells
        if are_hearts(cells):
            yield "hearts #", any(map(str.isdigit, unread.heading))
    elif Role.HEARTS in header and header.rank(Role.HEARTS) > 0 and not header.rounds:
        # "Total" may add up several games, and "Points" be those of the places.
        read = cells_of(header.columns[Role.HEARTS][0], rows)
        if is_series and Role.GAME not in header and are_hearts(cells):
            if not are_rounds([cell for other in siblings for cell in cells_of(other, rows)]):
                yield "hearts #", True
        elif all(map(is_total_of_hearts, cells)) and len(set(cells)) > 1 and cells != read:
            yield "hearts", likelihood("hearts", cells) > likelihood("hearts", read)


def _marks_a_few_people(unread: Unread) -> bool:
    header, rows, column, cells = unread
    if any(cell.isdigit() or yes_or_no(cell) is None for cell in cells):
        return False
    marks = {(header.name(row), yes_or_no(row.cells.get(column, ""))) for row in rows}
    return len(marks) == len(dict(marks)) and 0 < sum(bool(mark) for _name, mark in marks) * 2 < len(marks)


def _ask_about_zeros(lines: list[Line], notes: Notes) -> None:
    """Some programs save a formula with 0 for its result."""
    for _tab, group in groupby(lines, lambda line: line.layout.tab.name):
        played = list(group)
        if {hearts for line in played for hearts in (line.total, *line.rounds)} - {None} == {0}:
            text = _(
                "All the hearts are 0. If they are formulas, open the file in a spreadsheet program, "
                "recalculate it, and send it again. Did nobody score?"
            )
            place = played[0].layout.place(played[0].layout.row, Role.HEARTS)
            notes.ask(place, text, [Choice(_("Nobody scored"), (Answer("zeros", True),))])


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
    for header, below in zip(headers, records, strict=True) if not notes.questions else ():
        for line in TabReader(header, date_cells, notes).lines(below):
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
        pass_over_tab(
            grid.tab.name, _("It has no table column, and another tab has a row for each player."), notes
        )
    return [header for header in headers if header not in grids]


def _lack(layout: Layout) -> Lack | None:
    has_scores = Role.HEARTS in layout or layout.rounds or layout.views
    is_complete = has_scores and (layout.name_roles or layout.views)
    if is_complete and (Role.DATE in layout or Role.DATE in above_header(layout)):
        return None
    if sum(map(is_like_a_date, islice(layout.row.cells.values(), _GRID_SEARCHED))) > 1:
        return Lack(
            _(
                "This is a grid of players by dates, which doesn't tell who shared a table. "
                "Import it as a past season's ranking (import_standings), or use the results template."
            )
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
    return Lack(_("Each numbered player needs their own column of hearts, such as “hearts 1”."))


_NEEDS = ("date", "player", "hearts")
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
