"""A past season of which only the ranking is left: names with points, or a grid of players by dates."""

import re
from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.names import fold
from games.spreadsheets.answers import NO_ANSWERS, Answers
from games.spreadsheets.formats.detection import read_tabs
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.column_roles import (
    PERSON_ROLES,
    Meaning,
    Role,
    is_one_of_a_series,
    meaning_of,
)
from games.spreadsheets.layouts.contents import are_numbers, figures_in
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.header_search import Form, Lack
from games.spreadsheets.layouts.records import no_rows, records_under
from games.spreadsheets.layouts.tab_headers import choose_tabs
from games.spreadsheets.layouts.unread import Unread
from games.spreadsheets.matching.mentions import Mention, read_mention
from games.spreadsheets.notes import FIRST_ROWS, Answer, Choice, Notes, Place, quoted
from games.spreadsheets.values.cells import decimal_number, is_absent, is_ditto, whole_number, wrong_cell
from games.spreadsheets.values.dates import is_like_a_date, is_month

_RANK = re.compile(
    r"(?:t ?|no? ?|= ?)?([1-9][0-9]{0,5}) ?(?:ere?|re|eme|nde?|e|st|rd|th)? ?(?:=|ex.*|tied?)?"
)
_TIED = re.compile("=|ex ?(?:aequo|equo)?|tied?")
_UNRANKED = re.compile("n ?c|non classee?|unranked|hc|dq")
_MOST_POINTS = 10**6


class RankedRow(NamedTuple):
    who: Mention
    rank: int | None  # None for someone who is listed and not ranked
    points: Decimal
    place: Place
    rank_as_written: str


def read_ranking(data: bytes, notes: Notes, answers: Answers = NO_ANSWERS) -> list[RankedRow]:
    """Best first."""
    form = _FORM._replace(answers=answers)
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
    rows = rows if any(row.rank for row in rows) else _by_points(rows)
    if unranked := next((row for row in rows if not row.rank and not row.rank_as_written), None):
        notes.warn(unranked.place, _("The rank is empty, so this player is listed unranked."))
    rows.sort(key=lambda row: (row.rank is None, row.rank or 0))
    notes.first_rows = [
        {"rank": row.rank, "player": row.who.name, "points": row.points} for row in rows[:FIRST_ROWS]
    ]
    return rows


def _arrange(header: Layout) -> None:
    for column, text in header.row.cells.items():
        is_a_meeting = is_like_a_date(text) or is_month(text) or is_one_of_a_series(text)
        if is_a_meeting and (column not in header.meanings or header.meanings[column].nth):
            header.assign(column, Meaning(Role.ADDED_POINTS, 0))
    claims = {c: meaning.rank for c, meaning in header.meanings.items() if meaning[::2] == (Role.POINTS, 0)}
    if any(claims.values()) and header.rank(Role.POINTS) == 0:
        # Hearts are a ranking's points only where no column is headed as points or as a total.
        header.meanings = {c: meaning for c, meaning in header.meanings.items() if claims.get(c) != 0}
        header.columns[Role.POINTS] = [c for c in claims if claims[c] == min(filter(None, claims.values()))]
    corner = min(header.row.cells, default=0) - 1
    if not header.name_roles and corner >= 0 and len(header.columns.get(Role.ADDED_POINTS, ())) > 1:
        header.assign(corner, Meaning(Role.PLAYER, 0))


def _lack(header: Layout) -> Lack | None:
    if not header.name_roles:
        return Lack(
            _("No column gives the name. Head one “name”, or two “first name” and “last name”."), "player"
        )
    if Role.POINTS not in header and Role.ADDED_POINTS not in header:
        return Lack(_("No column gives the points. Head one “points”, or several with dates."), "points")
    return None


def _suspects(unread: Unread) -> Iterator[tuple[str, bool]]:
    header, rows, column, cells = unread
    columns = header.columns[Role.POINTS][:1] if Role.POINTS in header else header.columns[Role.ADDED_POINTS]
    points = [sum(figures_in(row.cells.get(c, "") for c in columns)) for row in rows]
    by_points = [1 + sum(other > own for other in points) for own in points]
    written = [_written_rank(row.cells.get(column, "")) for row in rows]
    if Role.RANK not in header and _are_ranks(cells) and written != by_points:
        yield "rank", not meaning_of(unread.heading) or by_points[0] == 1  # "N°" may only count the rows
    # With no total, a column such as "Finale" may belong in the sum, be the sum, or be a mere count.
    if Role.POINTS not in header and column not in header.meanings and are_numbers(cells):
        yield "points", figures_in(cells) == points
        yield "added points", True


def _are_ranks(cells: Sequence[str]) -> bool:
    """They start at 1, and either rise down the page or leave room for no more than those ahead."""
    ranks = [rank for cell in cells if (rank := _written_rank(cell))]
    is_a_ranking = ranks == sorted(ranks) or all(rank <= at for at, rank in enumerate(sorted(ranks), 1))
    return len(set(ranks)) * 2 > len(cells) and min(ranks) == 1 and is_a_ranking


def _written_rank(cell: str) -> int | None:
    if 0 < (number := whole_number(cell) or 0) < _MOST_POINTS:
        return number
    numbered = _RANK.fullmatch(fold(cell.replace("°", " ")[:40]))
    return int(numbered[1]) if numbered else None


def _points(layout: Layout, row: Row, notes: Notes) -> Decimal | None:
    """None comes with its error."""
    columns = layout.columns[Role.POINTS][:1] if Role.POINTS in layout else layout.columns[Role.ADDED_POINTS]
    total = Decimal(0)
    for column in columns:
        cell, place = row.cells.get(column, ""), layout.place_of_column(row, column)
        if not cell and Role.POINTS in layout:
            notes.error(place, _("The points are missing. Write 0 for none."))
            return None
        if not cell or is_absent(cell):
            continue
        if (number := decimal_number(cell)) is None or abs(total := total + number) >= _MOST_POINTS:
            notes.error(
                place, wrong_cell(cell, _("%(cell)s is not a number of points.") % {"cell": quoted(cell)})
            )
            return None
        if re.fullmatch("[1-9][0-9]?[.,][0-9]{3}", cell):
            text = _("%(cell)s is read as a number with decimals, not as thousands.")
            notes.warn(place, text % {"cell": quoted(cell)})
    return total.quantize(Decimal("0.01"), ROUND_HALF_UP)


def _rank(layout: Layout, row: Row, above: RankedRow | None, points: Decimal, notes: Notes) -> int | None:
    cell = layout.cell(row, Role.RANK)
    word = fold(cell.replace("°", " ")[:40])
    if rank := _written_rank(cell):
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


_FORM = Form(
    {*PERSON_ROLES, Role.RANK, Role.POINTS, Role.ADDED_POINTS},
    ("player", "points"),
    _lack,
    _suspects,
    arrange=_arrange,
    signs_of_results=(Role.DATE, Role.TABLE),
    recast={Role.HEARTS: Role.POINTS},
)
