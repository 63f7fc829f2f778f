"""The columns that a ranking needs, and the questions that they raise."""

import re
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from games.names import fold
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.column_roles import (
    PERSON_ROLES,
    Meaning,
    Role,
    is_one_of_a_series,
    meaning_of,
)
from games.spreadsheets.layouts.contents import are_numbers, are_running_totals, figures_in
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.header_search import Form, Lack
from games.spreadsheets.layouts.unread import ROWS_SAMPLED, Unread
from games.spreadsheets.notes import Notes, either_way, quoted
from games.spreadsheets.values.cells import whole_number
from games.spreadsheets.values.dates import is_like_a_date, is_month

_RANK = re.compile(
    r"(?:t ?|no? ?|= ?)?([1-9][0-9]{0,5}) ?(?:ere?|re|eme|nde?|e|st|rd|th)? ?(?:=|ex.*|tied?)?"
)
_MARK = re.compile("[0-9][.,][0-9]")
GROUPED = re.compile("([1-9][0-9]{0,2})[.,]([0-9]{3})")  # thousands, or three decimals
MOST_POINTS = 10**6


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


def _ask(header: Layout, rows: list[Row], notes: Notes) -> None:
    rows = rows[:ROWS_SAMPLED]
    _ask_about_running_totals(header, rows, notes)
    _ask_about_thousands(header, rows, notes)
    _ask_about_second_ranking(header, rows, notes)


def _ask_about_running_totals(header: Layout, rows: list[Row], notes: Notes) -> None:
    columns = sorted(columns_of_points(header))
    by_player = (figures_in(row.cells.get(column, "") for column in columns) for row in rows)
    if header.answers.running_totals is None and are_running_totals(by_player):
        text = _("Everyone's points grow from column to column. Are they running totals?")
        notes.ask(header.place_of_column(header.row, columns[-1]), text, either_way("running_totals"))


def _ask_about_thousands(header: Layout, rows: list[Row], notes: Notes) -> None:
    """Another number with a mark, such as "12,5", shows that it is the decimal one."""
    columns = columns_of_points(header)
    marked = {row.cells[c]: (row, c) for row in rows for c in columns if _MARK.search(row.cells.get(c, ""))}
    if marked and all(map(GROUPED.fullmatch, marked)) and header.answers.thousands is None:
        cell, choices = next(iter(marked)), either_way("thousands")
        is_a_workbooks_own = "." in cell and not header.tab.delimiter  # as its number cells are read
        text = _("%(cell)s could be in the thousands, or have decimals. Which?") % {"cell": quoted(cell)}
        notes.ask(
            header.place_of_column(*marked[cell]), text, choices[::-1] if is_a_workbooks_own else choices
        )


def _ask_about_second_ranking(header: Layout, rows: list[Row], notes: Notes) -> None:
    firsts = [index for index, row in enumerate(rows) if written_rank(header.cell(row, Role.RANK)) == 1]
    points = {_sum_of(header, rows[index]) for index in firsts}
    if len(points) > 1 and firsts[-1] - firsts[0] >= len(firsts) and header.answers.by_points is None:
        text = _("The ranks start again here. If this is another season, give it a file of its own.")
        notes.ask(header.place(rows[firsts[-1]], Role.RANK), text, either_way("by_points"))


def columns_of_points(header: Layout) -> list[int]:
    return header.columns[Role.POINTS][:1] if Role.POINTS in header else header.columns[Role.ADDED_POINTS]


def _sum_of(header: Layout, row: Row) -> float:
    return sum(figures_in(row.cells.get(column, "") for column in columns_of_points(header)))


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
    points = [_sum_of(header, row) for row in rows]
    by_points = [1 + sum(other > own for other in points) for own in points]
    written = [written_rank(row.cells.get(column, "")) for row in rows]
    if Role.RANK not in header and _are_ranks(cells) and written != by_points:
        yield "rank", not meaning_of(unread.heading) or by_points[0] == 1  # "N°" may only count the rows
    # With no total, a column such as "Finale" may belong in the sum, be the sum, or be a mere count.
    if Role.POINTS not in header and column not in header.meanings and are_numbers(cells):
        yield "points", figures_in(cells) == points
        yield "added points", True


def _are_ranks(cells: Sequence[str]) -> bool:
    """They start at 1, and either rise down the page or leave room for no more than those ahead."""
    ranks = [rank for cell in cells if (rank := written_rank(cell))]
    is_a_ranking = ranks == sorted(ranks) or all(rank <= at for at, rank in enumerate(sorted(ranks), 1))
    return len(set(ranks)) * 2 > len(cells) and min(ranks) == 1 and is_a_ranking


def written_rank(cell: str) -> int | None:
    if 0 < (number := whole_number(cell) or 0) < MOST_POINTS:
        return number
    numbered = _RANK.fullmatch(fold(cell.replace("°", " ")[:40]))
    return int(numbered[1]) if numbered else None


RANKING = Form(
    {*PERSON_ROLES, Role.RANK, Role.POINTS, Role.ADDED_POINTS},
    ("player", "points"),
    _lack,
    _suspects,
    _ask,
    arrange=_arrange,
    signs_of_results=(Role.DATE, Role.TABLE),
    recast={Role.HEARTS: Role.POINTS},
)
