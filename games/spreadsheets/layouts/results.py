"""A results file as score sheets. Whether their scores are possible is for the rules to say."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from games.rules.bets import HEARTS_AT_AN_END
from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS, rounds_in_game
from games.spreadsheets.formats.detection import read_tabs
from games.spreadsheets.layouts.block_titles import above_header
from games.spreadsheets.layouts.column_roles import Role, is_one_of_a_series
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.records import ROWS_SEARCHED, Break, Form, choose_tabs, no_rows, records_under
from games.spreadsheets.layouts.result_rows import Line, TabReader
from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.notes import Notes, Place
from games.spreadsheets.values.dates import Calendar, is_like_a_date, read_dates, spelled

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


def read_results(
    data: bytes, calendar: Calendar, notes: Notes, progress: Callable[[float], None] = lambda _share: None
) -> Results:
    headers = choose_tabs(read_tabs(data, notes), _FORM, notes)
    date_cells: dict[str, Place] = {}
    lines: list[Line] = []
    rows = sum(len(header.tab.rows) for header in headers)
    for header in headers:
        for line in TabReader(header, date_cells, notes).lines(records_under(header, _FORM, notes)):
            lines.append(line)
            if len(lines) % 1000 == 0:
                progress(len(lines) / rows)
    if not lines and not notes.errors:
        raise no_rows()
    from_1904 = any(header.tab.counts_from_1904 for header in headers)
    days = read_dates(date_cells, calendar, notes, latest_year=calendar.today.year + 10, from_1904=from_1904)
    _warn_of_unlikely_dates({day: date_cells[cell] for cell, day in days.items()}, calendar.today, notes)
    mentions: dict[Mention, Place] = {}
    for line in lines:
        if line.who and line.who not in mentions:
            mentions[line.who] = line.place(Role.PLAYER)
    return Results([s for s in _gather(lines, days, notes) if _is_one_table(s, notes)], mentions)


def _header_fault(layout: Layout) -> str:
    has_scores = Role.HEARTS in layout or layout.rounds
    if _is_grid(layout, is_complete=bool(has_scores and layout.name_roles and Role.DATE in layout)):
        return _(
            "This is a grid, with players or dates across the top, which doesn't tell each table's game. "
            "Use the results template: a row for each player in each game, "
            "under the headers date, game, table, player, hearts."
        )
    if not layout.name_roles:
        return _("No column gives the player. Head one “player”, or two “first name” and “last name”.")
    if not has_scores:
        return _("No column gives the hearts. Head one “hearts”, or several “round 1”, “round 2”…")
    if Role.DATE not in layout and Role.DATE not in above_header(layout):
        return _("No column gives the date. Head one “date”.")
    return ""


def _is_grid(layout: Layout, *, is_complete: bool) -> bool:
    others = [header for column, header in layout.row.cells.items() if column not in layout.meanings]
    if sum(map(is_one_of_a_series, others)) > 1:
        return True
    if is_complete:
        return False
    if Role.DATE in layout and not layout.name_roles and Role.HEARTS not in layout and not layout.rounds:
        return len(others) >= MIN_PLAYERS and layout.row.number <= ROWS_SEARCHED
    return sum(map(is_like_a_date, others)) > 1


_FORM = Form({*Role, *range(1, 10)} - {Role.BIRTH_DATE}, _header_fault)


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
        key = (line.layout.tab.name, line.online_id or (days[line.date], line.game, table))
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


def _is_one_table(sheet: FileSheet, notes: Notes) -> bool:
    """Two tables of three must never pass for one of six."""
    first, *rest = sheet.lines
    if sheet.online_id:
        return True
    if not first.has_table and (apart := [line for line in rest if line.after is Break.EMPTY_ROW]):
        notes.error(
            apart[0].place(),
            _(
                "An empty row above splits this game. "
                "If it parts two tables, add a “table” column. If not, remove it."
            ),
        )
        return False
    if len(sheet.lines) != MAX_PLAYERS:
        return True
    fourth = sheet.lines[MIN_PLAYERS]
    could_be_two = _could_be_two_tables(sheet.lines)
    if could_be_two and fourth.after is not Break.NONE and not fourth.states_table:
        notes.error(
            fourth.place(Role.TABLE),
            _("This row may start a second table of three. Write its table's number in a “table” column."),
        )
        return False
    if not first.has_table:
        notes.warn(
            first.place(),
            _("Six rows are read as one table. If they are two tables of three, add a “table” column."),
        )
    elif could_be_two and _is_in_two_halves(sheet.lines):
        notes.warn(
            fourth.place(Role.TABLE),
            _("Six rows are read as one table, but look like two of three. Check their game and table."),
        )
    return True


def _could_be_two_tables(lines: list[Line]) -> bool:
    rounds = rounds_in_game(MIN_PLAYERS)
    return all(
        (line.total or 0) <= HEARTS_AT_AN_END * rounds and not any(line.rounds[rounds:]) for line in lines
    )


def _is_in_two_halves(lines: list[Line]) -> bool:
    steps = [below.row.number - above.row.number for above, below in pairwise(lines)]
    is_apart = [step > 1 for step in steps] == [False, False, True, False, False]
    is_restated = [line.states_table for line in lines] == [True, False, False] * 2
    rounds = {sum(hearts is not None for hearts in line.rounds) for line in lines}
    return is_apart or is_restated or rounds == {rounds_in_game(MIN_PLAYERS)}
