"""A date, game or table that is written once over its rows, and not in a column."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from django.utils.translation import pgettext

from games.spreadsheets.answers import Answers
from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.notes import Place
from games.spreadsheets.values import dates
from games.spreadsheets.values.cells import label_number, table_label

_IN_A_HEADING = {
    Role.GAME: re.compile(
        r"\b(?:(?:partie|game) ?(?:n[°o] ?|: ?)?\d+|\d+ ?(?:[èe]?re|e|[èe]me) partie)\b", re.I
    ),
    Role.TABLE: re.compile(r"\btable(?: ?(?:n[°o] ?|: ?)?\d+| [a-z])\b", re.I),
}
_NUMBERED_WORD = re.compile(r"([^\W\d]{3,20})(?: ?(?:n[°o] ?)?([1-9][0-9]?)| ([A-L])) ?:?")
_BETWEEN_PARTS = re.compile(r"( [-–—|/:] |[,;] )")
_AROUND_PARTS = " -–—,;:/|."
_LONGEST = 200
_MOST_WORDS_IN_A_DATE = 5
_MOST_TITLES_BELOW = 3


class Heading(NamedTuple):
    cells: dict[Role, str]  # what it gives the rows below
    numbered: dict[str, int]  # by a word that only an answer can explain: 2 for "Poule B"
    beside_a_date: str = ""  # other such words: "Concours du" brings the evening's date, "Imprimé le" doesn't


def heading(text: str, answers: Answers) -> Heading | None:
    """What "Soirée du 5 mars 2026 - Partie 2" says, if the text says nothing else."""
    if len(text) > _LONGEST:
        return None
    cells, numbered, rest = {}, {}, ""
    for role, pattern in _IN_A_HEADING.items():
        if match := pattern.search(text):
            cells[role], text = match[0], text.replace(match[0], "", 1)
    for part in [text] if dates.parse(text.strip(_AROUND_PARTS)) else _BETWEEN_PARTS.split(text):
        if match := _NUMBERED_WORD.fullmatch(part.strip(_AROUND_PARTS)):
            numbered[match[1]] = label_number(table_label(match[2] or match[3]) or 0)
        else:
            rest += part
    for word, number in numbered.items():
        if (told := answers.role_of(word)) in (Role.GAME, Role.TABLE):
            name = pgettext("column", "game") if told == Role.GAME else pgettext("column", "table")
            cells[Role(told)] = f"{name} {number}"
    if not (rest := rest.strip(_AROUND_PARTS)):
        return Heading(cells, numbered)
    if not (dated := _date_in(rest)):
        return None
    day, words = dated
    is_the_date = not words or answers.role_of(words) == Role.DATE
    return Heading({Role.DATE: day, **cells}, numbered, words) if is_the_date else Heading({}, {}, words)


@lru_cache(maxsize=256)
def _date_in(text: str) -> tuple[str, str] | None:
    """The longest date that ends or starts the text, and its other words."""
    if dates.parse(text):
        return text, ""
    words = text.split() if dates.may_hold_a_date(text) else []
    for size in range(min(len(words) - 1, _MOST_WORDS_IN_A_DATE), 0, -1):
        for day, others in ((words[-size:], words[:-size]), (words[:size], words[size:])):
            if dates.is_like_a_date(written := " ".join(day).strip(_AROUND_PARTS)):
                return written, " ".join(others).strip(_AROUND_PARTS)
    return None


def titles_above(layout: Layout) -> Iterator[tuple[str, Place]]:
    tab = layout.tab
    yield tab.name, Place(tab.name)
    for row in tab.rows:
        if row.number > layout.row.number - layout.height:
            break
        yield " ".join(row.cells.values()), Place(tab.name, row.number)


def titles_below(layout: Layout) -> list[str]:
    """Those between the header and the first player."""
    rows = takewhile(lambda row: len(row.cells) == 1, layout.first_rows[:_MOST_TITLES_BELOW])
    return [text for row in rows for text in row.cells.values()]


def is_dated_by_a_title(layout: Layout) -> bool:
    below = (heading(text, layout.answers) for text in titles_below(layout))
    return Role.DATE in above_header(layout) or any(found and Role.DATE in found.cells for found in below)


def above_header(layout: Layout) -> dict[Role, tuple[str, Place]]:
    """What the tab's name and titles give in place of missing columns."""
    titles = [(layout.answers.date, Place(layout.tab.name)), *titles_above(layout)]
    headings = [(said, place) for text, place in titles if (said := heading(text, layout.answers))]
    found = [(role, cell, place) for said, place in headings for role, cell in said.cells.items()]
    # The last title holds. But a stale one gives way to any other, and a date with no year to one with it.
    found.sort(
        key=lambda title: (not _is_stale(title[1], title[2], layout), not dates.lacks_a_year(title[1]))
    )
    return {role: (cell, place) for role, cell, place in found if role not in layout}


def _is_stale(cell: str, place: Place, layout: Layout) -> bool:
    """Whether the organiser chose a tab's name over this title."""
    return place.row is not None and layout.answers.keeps(cell) is False
