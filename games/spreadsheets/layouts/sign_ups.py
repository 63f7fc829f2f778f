"""The categories and teams of a sign-up list."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from games.names import fold
from games.spreadsheets.layouts.column_roles import Role, meaning_of
from games.spreadsheets.layouts.records import Record
from games.spreadsheets.notes import Notes, Place, quoted
from games.spreadsheets.values.cells import is_ditto, is_spreadsheet_error, is_unknown, wrong_cell

_NONE = re.compile("aucune?|none|non?|neant|false|faux|0|sans(?: equipe)?|pas d equipe|no team")
_ALONE = re.compile("individuel(?:le)?|individual|seul(?: ?e)?")  # no team, though a fair category
_TICK = re.compile("oui|yes|x|true|vrai|[✓✔☑✅]\ufe0f?")
_BOX = re.compile(r"\[([^][]+)\]$")
# A form joins the boxes that were ticked with commas or semicolons, but not inside brackets.
_CATEGORY = re.compile(r"(?:\([^()]*\)|[^,;])+")
_JOINED = re.compile(r"[^\W\d]{2} ?[/|+] ?[^\W\d]{2}")
_WHOLE_NUMBER = re.compile(r"^(\d+)\.00?$")
_LONGEST = 1000


def categories_of(records: Sequence[Record], notes: Notes) -> list[tuple[str, ...]]:
    """For each of a tab's records."""
    found: list[list[str]] = [[] for _record in records]
    places: dict[str, Place] = {}
    columns: dict[tuple[int, str], list[int]] = {}
    for index, (layout, _row, _after) in enumerate(records):
        for column in layout.columns.get(Role.CATEGORY, ()):
            columns.setdefault((column, layout.row.cells.get(column, "")), []).append(index)
    for (column, header), indexes in columns.items():
        cells = _cells([(records[index], column) for index in indexes], notes)
        box = _box(header, cells)
        for index, cell in zip(indexes, cells, strict=True):
            names = [box] if box and _TICK.fullmatch(cell.lower()) else _CATEGORY.findall(cell[:_LONGEST])
            for name in filter(_is_label, map(str.strip, names)):
                found[index].append(name)
                places.setdefault(name, records[index].layout.place_of_column(records[index].row, column))
    _warn_of_joined(places, notes)
    return [tuple(names) for names in found]


def teams_of(records: Sequence[Record], notes: Notes) -> list[str]:
    """For each of a tab's records."""
    cells = _cells([(record, _team_column(record)) for record in records], notes)
    teams = [cell if _is_label(cell) and not _ALONE.fullmatch(fold(cell)) else "" for cell in cells]
    # Merged cells leave the team on its first row alone, but an empty cell may as well mean no team.
    named = Counter(fold(team) for team in teams if team)
    is_spaced = all(below == "" for team, below in pairwise([*cells, None]) if team and _is_label(team))
    if len(named) > 1 and set(named.values()) == {1} and teams[0] and is_spaced:
        text = _(
            "Each team is named on one row only. Is this player in %(team)s too? "
            "Give every player's team, or “none”."
        )
        notes.error(records[1].layout.place(records[1].row, Role.TEAM), text % {"team": quoted(teams[0])})
    return teams


def _team_column(record: Record) -> int:
    return next((c for c in record.layout.columns.get(Role.TEAM, ()) if c in record.row.cells), -1)


def _cells(wanted: Sequence[tuple[Record, int]], notes: Notes) -> list[str]:
    cells: list[str] = []
    for (layout, row, _after), column in wanted:
        cell = row.cells.get(column, "")
        if is_spreadsheet_error(cell):
            notes.error(layout.place_of_column(row, column), wrong_cell(cell, ""))
        elif is_ditto(cell):
            # Not across a row that was left out, whose cell is the one meant.
            is_next = bool(cells) and wanted[len(cells) - 1][0].row.number == row.number - 1
            if not is_next or not (cell := cells[-1]):
                text = _("%(cell)s has nothing just above it to repeat. Write the name in full.")
                notes.error(layout.place_of_column(row, column), text % {"cell": quoted(row.cells[column])})
        cells.append(_WHOLE_NUMBER.sub(r"\1", cell))
    return cells


def _box(header: str, cells: Sequence[str]) -> str:
    """The category that a column of ticks stands for: "Catégorie [Junior]", or "Junior" once it is picked."""
    if not all(_TICK.fullmatch(cell.lower()) or not _is_label(cell) for cell in cells):
        return ""
    if bracketed := _BOX.search(header):
        return bracketed[1]
    return "" if meaning_of(header) else header


def _is_label(cell: str) -> bool:
    return not is_unknown(cell) and not _NONE.fullmatch(fold(cell))


def _warn_of_joined(places: dict[str, Place], notes: Notes) -> None:
    """A line break in a cell is read as a space, so two known names in a row are suspect too."""
    known = set(map(fold, places))
    for name, place in places.items():
        words = [word for word in fold(name[:100]).split() if word not in ("et", "and")]
        halves = ({" ".join(words[:n]), " ".join(words[n:])} for n in range(1, len(words)))
        if _JOINED.search(name) or any(pair <= known for pair in halves):
            text = _("%(cell)s is read as one category. If it is several, put commas between them.")
            notes.warn(place, text % {"cell": quoted(name)})
