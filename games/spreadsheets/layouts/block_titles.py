"""A date, game or table that is written once over its rows, and not in a column."""

import re
from typing import NamedTuple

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


class Heading(NamedTuple):
    cells: dict[Role, str]  # what it gives the rows below
    numbered: dict[str, int]  # by a word that only an answer can explain: 2 for "Poule B"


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
            cells[Role(told)] = f"n° {number}"
    if rest := rest.strip(_AROUND_PARTS):
        return Heading({Role.DATE: rest, **cells}, numbered) if dates.parse(rest) else None
    return Heading(cells, numbered)


def above_header(layout: Layout) -> dict[Role, tuple[str, Place]]:
    """What the tab's name and titles give in place of missing columns."""
    tab = layout.tab
    titles = [(layout.answers.date, Place(tab.name)), (tab.name, Place(tab.name))]
    for row in tab.rows:
        if row.number > layout.row.number - layout.height:
            break
        titles.append((" ".join(row.cells.values()), Place(tab.name, row.number)))
    headings = [(said, place) for text, place in titles if (said := heading(text, layout.answers))]
    found = [(role, cell, place) for said, place in headings for role, cell in said.cells.items()]
    # The last title holds, but a date with its year holds over one without.
    found.sort(key=lambda title: not dates.lacks_a_year(title[1]))
    return {role: (cell, place) for role, cell, place in found if role not in layout}
