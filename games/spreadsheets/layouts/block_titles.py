"""A date, game or table that is written once over its rows, and not in a column."""

import re

from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.notes import Place
from games.spreadsheets.values import dates

_IN_A_HEADING = {
    Role.GAME: re.compile(
        r"\b(?:(?:partie|game) ?(?:n[°o] ?|: ?)?\d+|\d+ ?(?:[èe]?re|e|[èe]me) partie)\b", re.I
    ),
    Role.TABLE: re.compile(r"\btable(?: ?(?:n[°o] ?|: ?)?\d+| [a-z])\b", re.I),
}


def heading(text: str) -> dict[Role, str]:
    """What "Soirée du 5 mars 2026 - Partie 2" says, if the text says nothing else."""
    found = {}
    for role, pattern in _IN_A_HEADING.items():
        if match := pattern.search(text):
            found[role], text = match[0], text.replace(match[0], "", 1)
    if not (rest := text.strip(" -–—,;:/|.")):
        return found
    return {Role.DATE: rest, **found} if dates.parse(rest) else {}


def above_header(layout: Layout) -> dict[Role, tuple[str, Place]]:
    """What the tab's name and titles give in place of missing columns."""
    tab = layout.tab
    titles = [(layout.answers.date, Place(tab.name)), (tab.name, Place(tab.name))]
    for row in tab.rows:
        if row.number > layout.row.number - layout.height:
            break
        titles.append((" ".join(row.cells.values()), Place(tab.name, row.number)))
    found = [(role, cell, place) for text, place in titles for role, cell in heading(text).items()]
    # The last title holds, but a date with its year holds over one without.
    found.sort(key=lambda title: not dates.lacks_a_year(title[1]))
    return {role: (cell, place) for role, cell, place in found if role not in layout}
