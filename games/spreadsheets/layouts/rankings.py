"""A past season of which only the ranking is left: names with points, or a grid of players by dates."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.names import fold
from games.spreadsheets.answers import NO_ANSWERS, Answers
from games.spreadsheets.formats.detection import read_tabs
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.column_roles import (
    Role,
)
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.ranking_columns import (
    GROUPED,
    MOST_POINTS,
    RANKING,
    columns_of_points,
    written_rank,
)
from games.spreadsheets.layouts.records import no_rows, records_under
from games.spreadsheets.layouts.tab_headers import choose_tabs
from games.spreadsheets.matching.mentions import Mention, read_mention
from games.spreadsheets.notes import FIRST_ROWS, Answer, Choice, Notes, Place, quoted
from games.spreadsheets.values.cells import decimal_number, is_absent, is_ditto, wrong_cell

_TIED = re.compile("=|ex ?(?:aequo|equo)?|tied?")
_UNRANKED = re.compile("n ?c|non classee?|unranked|hc|dq")


class RankedRow(NamedTuple):
    who: Mention
    rank: int | None  # None for someone who is listed and not ranked
    points: Decimal
    place: Place
    rank_as_written: str


def read_ranking(data: bytes, notes: Notes, answers: Answers = NO_ANSWERS) -> list[RankedRow]:
    """Best first."""
    form = RANKING._replace(answers=answers)
    headers = choose_tabs(read_tabs(data, notes), form, notes)
    if headers[1:]:
        names = [header.tab.name for header in sorted(headers, key=lambda header: Role.RANK not in header)]
        choices = [Choice(name, (Answer("tabs", [name]),)) for name in names]
        notes.ask(Place(names[0]), _("Several tabs could be the ranking. Which is it?"), choices)
    rows: list[RankedRow] = []
    for layout, row, _after in records_under(headers[0], form, notes) if len(headers) == 1 else ():
        who = read_mention(layout, row, notes)
        if who and (points := _points(layout, row, notes)) is not None:
            rank = _rank(layout, row, rows[-1] if rows else None, points, notes)
            rows.append(
                RankedRow(who, rank, points, layout.place(row, Role.PLAYER), layout.cell(row, Role.RANK))
            )
    if not rows and not notes.errors:
        raise no_rows()
    rows = rows if any(row.rank for row in rows) and not answers.by_points else _by_points(rows)
    if unranked := next((row for row in rows if not row.rank and not row.rank_as_written), None):
        notes.warn(unranked.place, _("The rank is empty, so this player is listed unranked."))
    rows.sort(key=lambda row: (row.rank is None, row.rank or 0))
    notes.first_rows = [
        {"rank": row.rank, "player": row.who.name, "points": row.points} for row in rows[:FIRST_ROWS]
    ]
    return rows


def _points(layout: Layout, row: Row, notes: Notes) -> Decimal | None:
    """None comes with its error."""
    total, columns = Decimal(0), columns_of_points(layout)
    if layout.answers.running_totals and Role.POINTS not in layout:
        columns = sorted(c for c in columns if c in row.cells and not is_absent(row.cells[c]))[-1:]
    for column in columns:
        cell, place = row.cells.get(column, ""), layout.place_of_column(row, column)
        if not cell and Role.POINTS in layout:
            notes.error(place, _("The points are missing. Write 0 for none."))
            return None
        if not cell or is_absent(cell):
            continue
        if layout.answers.thousands and (grouped := GROUPED.fullmatch(cell)):
            cell = "".join(grouped.groups())
        if (number := decimal_number(cell)) is None or abs(total := total + number) >= MOST_POINTS:
            notes.error(
                place, wrong_cell(cell, _("%(cell)s is not a number of points.") % {"cell": quoted(cell)})
            )
            return None
    return total.quantize(Decimal("0.01"), ROUND_HALF_UP)


def _rank(layout: Layout, row: Row, above: RankedRow | None, points: Decimal, notes: Notes) -> int | None:
    cell = layout.cell(row, Role.RANK)
    word = fold(cell.replace("°", " ")[:40])
    if rank := written_rank(cell):
        return rank
    if _TIED.fullmatch(word) or is_ditto(cell) or (not word and above and above.points == points):
        return above.rank if above else None
    if word and not _UNRANKED.fullmatch(word) and not is_absent(cell):
        text = _("%(cell)s is not a rank. Number them 1, 2, 3.") % {"cell": quoted(cell)}
        notes.error(layout.place(row, Role.RANK), wrong_cell(cell, text))
    return None


def _by_points(rows: Sequence[RankedRow]) -> list[RankedRow]:
    best_first = sorted(rows, key=lambda row: -row.points)
    first_with: dict[Decimal, int] = {}
    return [row._replace(rank=first_with.setdefault(row.points, at)) for at, row in enumerate(best_first, 1)]
