"""The tabs that a results workbook has beside its sheets, so that it brings a league back whole.

They are ours, so nothing is guessed: a tab is known by its headers, in either language and any order.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.names import fold
from games.spreadsheets.formats.tabs import Row, Tab
from games.spreadsheets.layouts.header_row import ROWS_SEARCHED
from games.spreadsheets.layouts.totals_and_footnotes import TOTAL
from games.spreadsheets.notes import Notes, Place
from games.spreadsheets.values.cells import is_spreadsheet_error, wrong_cell, yes_or_no
from games.spreadsheets.writing import Column, Spreadsheet, Value

_MOST_COLUMNS = 50
CLOSED = "closed"  # a row of the scoring tab
NAME_COLUMNS = ((pgettext_lazy("column", "first name"), str), (pgettext_lazy("column", "last name"), str))
_DATE, _GAME = (pgettext_lazy("column", "date"), date), (pgettext_lazy("column", "game"), int)
_WHO = (
    (pgettext_lazy("column", "player"), str),
    (pgettext_lazy("column", "number"), str),
    (pgettext_lazy("column", "visitor"), str),
)


class Entry(NamedTuple):
    """A row of such a tab."""

    cells: Sequence[str]  # one for each column, empty or not; then the `NAME_COLUMNS`, if the tab has them
    place: Place


@dataclass(eq=False)
class LeagueTab:
    title: object  # these texts are lazy
    columns: tuple[tuple[object, type[str | int | Decimal | date]], ...]
    telling: int  # the column that a club's own tab of this title is least likely to have

    @property
    def names_people(self) -> bool:
        """Then the `NAME_COLUMNS` follow, though a file may lack them."""
        return any(column is _WHO[0] for column in self.columns)

    def filled(self, rows: Sequence[Sequence[Value]]) -> Spreadsheet:
        columns = (*self.columns, *(NAME_COLUMNS if self.names_people else ()))
        return Spreadsheet(str(self.title), [Column(str(text), kind) for text, kind in columns], rows)

    def header_in(self, tab: Tab) -> tuple[Row, list[int]] | None:
        """With where each column is, or -1 for one that was deleted."""
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                title, wanted = fold(str(self.title)), [fold(str(text)) for text, _kind in self.columns]
                halves = [fold(str(text)) for text, _kind in NAME_COLUMNS if self.names_people]
            # Under another title, these headers among others may be a corner of a tab of sheets.
            is_titled = fold(tab.name) == title
            for row in tab.rows[: ROWS_SEARCHED if is_titled else 1]:
                if len(row.cells) <= (_MOST_COLUMNS if is_titled else len(wanted) + len(halves)):
                    headers = {fold(cell[:80]): column for column, cell in reversed(row.cells.items())}
                    columns = [headers.get(text, -1) for text in wanted]
                    more = [headers[text] for text in halves if text in headers]
                    width = len(row.cells) - len(more)
                    is_whole = -1 not in columns and (is_titled or width == len(columns))
                    if is_whole or (is_titled and self._is_trimmed(width, columns)):
                        return row, columns + (more if len(more) == len(halves) else [])
        return None

    def _is_trimmed(self, width: int, columns: list[int]) -> bool:
        lacking = columns.count(-1)
        return width == len(columns) - lacking > 2 and (lacking == 1 or columns[self.telling] >= 0)


SCORING = LeagueTab(
    pgettext_lazy("tab", "Scoring"),
    ((pgettext_lazy("column", "setting"), str), (pgettext_lazy("column", "value"), str)),
    telling=0,
)
ADJUSTMENTS = LeagueTab(
    pgettext_lazy("tab", "Adjustments"),
    (
        _DATE,
        *_WHO,
        (pgettext_lazy("column", "adjustment"), Decimal),
        (pgettext_lazy("column", "reason"), str),
    ),
    telling=4,
)
ENTRIES = LeagueTab(  # a row for each of a player's categories, since a name may hold any separator
    pgettext_lazy("tab", "Entries"),
    (
        *_WHO,
        (pgettext_lazy("column", "category"), str),
        (pgettext_lazy("column", "team"), str),
        (pgettext_lazy("column", "withdrawn"), str),
    ),
    telling=5,
)
STAGES = LeagueTab(
    pgettext_lazy("tab", "Stages"),
    (
        _DATE,
        _GAME,
        (pgettext_lazy("column", "stage"), str),
        (pgettext_lazy("column", "best overall"), int),
        (pgettext_lazy("column", "best of each table"), int),
    ),
    telling=2,
)
UNPLAYED = LeagueTab(  # the seats at a stage's tables that had no result when the league closed
    pgettext_lazy("tab", "Unplayed"),
    (_DATE, _GAME, (pgettext_lazy("column", "unplayed table"), int), *_WHO),
    telling=2,
)
LEAGUE_TABS = [SCORING, ADJUSTMENTS, ENTRIES, STAGES, UNPLAYED]


def split_off(tabs: list[Tab], notes: Notes) -> tuple[list[Tab], dict[LeagueTab, list[Entry]]]:
    """The tabs that may hold sheets, and the rows of the league's own."""
    others: list[Tab] = []
    ours: dict[LeagueTab, list[Entry]] = {}
    for tab in tabs:
        for kind in LEAGUE_TABS if tabs[1:] else ():
            if header := kind.header_in(tab):
                ours.setdefault(kind, []).extend(_entries(tab, *header, notes))
                break
        else:
            others.append(tab)
    return others or tabs, ours


def _entries(tab: Tab, header: Row, columns: list[int], notes: Notes) -> list[Entry]:
    notes.unused_columns.update({text: None for c, text in header.cells.items() if c not in columns})
    entries = []
    for row in tab.rows:
        cells, place = [row.cells.get(column, "") for column in columns], Place(tab.name, row.number)
        if row.number < header.number:
            if sum(map(bool, cells)) > 1:  # more than a title: sorting may have sunk the header
                notes.warn(
                    place._replace(row=header.number), _("The rows above this header are passed over.")
                )
        elif row.cells == header.cells or not any(cells):
            continue
        elif broken := [c for c in columns if is_spreadsheet_error(row.cells.get(c, ""))]:
            at = Place(tab.name, row.number, broken[0], header.cells[broken[0]])
            notes.error(at, wrong_cell(row.cells[broken[0]], ""))
        elif _is_total(cells):
            notes.warn(place, _("A row of totals is passed over."))
        else:
            entries.append(Entry(cells, place))
    return entries


def _is_total(cells: list[str]) -> bool:
    """An export writes a yes or a no beside a member named "Total"."""
    is_a_person = any(cell.isalpha() and yes_or_no(cell) is not None for cell in cells)
    return bool(TOTAL.fullmatch(fold(next(filter(None, cells))[:80]))) and not is_a_person
