"""The tabs that a results workbook has beside its sheets, so that it brings a league back whole.

They are ours, so nothing is guessed: a tab is known by its headers, in either language.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import pgettext_lazy

from games.names import fold
from games.spreadsheets.formats.tabs import Tab
from games.spreadsheets.notes import Place
from games.spreadsheets.writing import Column, Spreadsheet, Value


class Entry(NamedTuple):
    """A row of such a tab."""

    cells: Sequence[str]  # one for each column, empty or not
    place: Place


@dataclass(eq=False)
class LeagueTab:
    title: object  # these texts are lazy
    columns: tuple[tuple[object, type[str | int | Decimal | date]], ...]

    def filled(self, rows: Sequence[Sequence[Value]]) -> Spreadsheet:
        return Spreadsheet(str(self.title), [Column(str(text), kind) for text, kind in self.columns], rows)

    def is_header_of(self, tab: Tab) -> bool:
        headers = {column: fold(cell[:80]) for column, cell in tab.rows[0].cells.items()}
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                if headers == dict(enumerate(fold(str(text)) for text, _kind in self.columns)):
                    return True
        return False


SCORING = LeagueTab(
    pgettext_lazy("tab", "Scoring"),
    ((pgettext_lazy("column", "setting"), str), (pgettext_lazy("column", "value"), str)),
)
ADJUSTMENTS = LeagueTab(
    pgettext_lazy("tab", "Adjustments"),
    (
        (pgettext_lazy("column", "date"), date),
        (pgettext_lazy("column", "player"), str),
        (pgettext_lazy("column", "number"), str),
        (pgettext_lazy("column", "visitor"), str),
        (pgettext_lazy("column", "adjustment"), Decimal),
        (pgettext_lazy("column", "reason"), str),
    ),
)
ENTRIES = LeagueTab(  # a row for each of a player's categories, since a name may hold any separator
    pgettext_lazy("tab", "Entries"),
    (
        (pgettext_lazy("column", "player"), str),
        (pgettext_lazy("column", "number"), str),
        (pgettext_lazy("column", "visitor"), str),
        (pgettext_lazy("column", "category"), str),
        (pgettext_lazy("column", "team"), str),
        (pgettext_lazy("column", "withdrawn"), str),
    ),
)
STAGES = LeagueTab(
    pgettext_lazy("tab", "Stages"),
    (
        (pgettext_lazy("column", "date"), date),
        (pgettext_lazy("column", "game"), int),
        (pgettext_lazy("column", "stage"), str),
        (pgettext_lazy("column", "best overall"), int),
        (pgettext_lazy("column", "best of each table"), int),
    ),
)
LEAGUE_TABS = [SCORING, ADJUSTMENTS, ENTRIES, STAGES]


def split_off(tabs: list[Tab]) -> tuple[list[Tab], dict[LeagueTab, list[Entry]]]:
    """The tabs that may hold sheets, and the rows of the league's own."""
    others: list[Tab] = []
    ours: dict[LeagueTab, list[Entry]] = {}
    for tab in tabs:
        kind = next((kind for kind in LEAGUE_TABS if kind.is_header_of(tab)), None) if tabs[1:] else None
        if kind is None:
            others.append(tab)
            continue
        columns = range(len(kind.columns))
        entries = [
            Entry([row.cells.get(c, "") for c in columns], Place(tab.name, row.number))
            for row in tab.rows[1:]
        ]
        ours.setdefault(kind, []).extend(entries)
    return others or tabs, ours
