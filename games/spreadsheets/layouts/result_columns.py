"""The columns that a results file needs, and what one that isn't read could be."""

from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.across import ask_about_players_across
from games.spreadsheets.layouts.block_titles import is_dated_by_a_title
from games.spreadsheets.layouts.column_roles import LOOSE_RANK, NAME_ROLES, Role
from games.spreadsheets.layouts.contents import (
    are_dates,
    are_hearts,
    are_names,
    are_rounds,
    figures_in,
    is_total_of_hearts,
    likelihood,
)
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.header_search import Form, Lack
from games.spreadsheets.layouts.rounds import ask_about_round_columns, settle_round_column
from games.spreadsheets.layouts.statuses import ask_about_statuses
from games.spreadsheets.layouts.unread import Unread, cells_of
from games.spreadsheets.layouts.wide import arrange
from games.spreadsheets.notes import Notes
from games.spreadsheets.values.cells import is_absent, yes_or_no
from games.spreadsheets.values.dates import is_like_a_date

_KEYS = {*Role, *range(1, 10)} - {Role.BIRTH_DATE, Role.RANK, Role.POINTS, Role.ADDED_POINTS}
_GRID_SEARCHED = 20  # headers, for a grid's dates


def _lack(layout: Layout) -> Lack | None:
    has_scores = Role.HEARTS in layout or layout.rounds or layout.views
    is_complete = has_scores and (layout.name_roles or layout.views)
    if is_complete and (Role.DATE in layout or is_dated_by_a_title(layout)):
        return None
    if _has_several_dates(layout.row):
        return Lack(
            _(
                "This is a grid of players by dates, which doesn't tell who shared a table. "
                "Import it as a past season's ranking (import_standings), or use the results template."
            )
        )
    if not layout.name_roles and not layout.views and not layout.numbered.keys() & set(NAME_ROLES):
        text = _("No column gives the player. Head one “player”, or two “first name” and “last name”.")
        return Lack(text, "player")
    if not has_scores:
        return Lack(
            _("No column gives the hearts. Head one “hearts”, or several “round 1”, “round 2”…"), "hearts"
        )
    above = layout.tab.rows[max(0, layout.start - layout.height - 1)]
    if is_complete and layout.views and _has_several_dates(above):
        return Lack(_("The dates run across the top. Give each evening its own tab, or its own rows."))
    if is_complete:
        return Lack(_("No column gives the date. Head one “date”."), "date")
    return Lack(_("Each numbered player needs their own column of hearts, such as “hearts 1”."))


def _has_several_dates(row: Row) -> bool:
    return sum(map(is_like_a_date, islice(row.cells.values(), _GRID_SEARCHED))) > 1


def _ask(header: Layout, rows: list[Row], notes: Notes) -> None:
    ask_about_statuses(header, rows, notes)
    ask_about_players_across(header, rows, notes)
    if not notes.questions:
        ask_about_round_columns(header, rows, notes)
        settle_round_column(header, rows, notes)


def _suspects(unread: Unread) -> Iterator[tuple[str, bool]]:
    """Tables and games are told later, by how they group the lines."""
    header, rows, column, cells = unread
    is_series = len(siblings := header.siblings(column)) > 1
    # A title may give only the day that the file was begun, and "Date d'envoi" the day that it was sent.
    if (Role.DATE not in header or header.rank(Role.DATE) > 0) and are_dates(cells):
        yield "date", Role.DATE not in header or header.rank(Role.DATE) == LOOSE_RANK
    if not header.is_a_row_a_table and _marks_those_with_no_hearts(unread):
        yield "status", True
    if not header.is_a_row_a_table and Role.VISITOR not in header and _marks_a_few_people(unread):
        yield "visitor", False
    if any(Role.PLAYER in view.fixed for view in header.views.values()):
        if column in header.meanings and are_hearts(cells):  # "Invité" may be a player
            yield "own hearts", header.meanings[column].key is Role.VISITOR
    elif header.is_a_row_a_table:
        if are_names(cells) and header.next_of(Role.PLAYER) < header.next_of(Role.HEARTS):
            yield "player #", True
        if are_hearts(cells):
            is_beside_names = column - 1 not in header.settled and are_names(cells_of(column - 1, rows))
            yield "hearts #", is_beside_names or header.next_of(Role.HEARTS) < header.next_of(Role.PLAYER)
    elif header.views:
        if is_series and Role.TABLE not in header and Role.TABLE not in header.numbered:
            yield "table #", "1" in cells
        if are_hearts(cells):
            yield "hearts #", any(map(str.isdigit, unread.heading))
    elif Role.HEARTS in header and header.rank(Role.HEARTS) > 0 and not header.rounds:
        # "Total" may add up several games, and "Points" be those of the places.
        read = cells_of(header.columns[Role.HEARTS][0], rows)
        if is_series and Role.GAME not in header and are_hearts(cells):
            if not are_rounds([cell for other in siblings for cell in cells_of(other, rows)]):
                yield "hearts #", True
        elif all(map(is_total_of_hearts, cells)) and len(set(cells)) > 1 and cells != read:
            yield "hearts", likelihood("hearts", cells) > likelihood("hearts", read)


def _marks_those_with_no_hearts(unread: Unread) -> bool:
    """Like a "no" under "Présent", beside a formula's 0."""
    header, rows, column, cells = unread
    if any(cell.isdigit() or (yes_or_no(cell) is None and not is_absent(cell)) for cell in cells):
        return False
    scores = header.views or header.score_columns
    scored = [row for row in rows if any(figures_in(row.cells.get(other, "") for other in scores))]
    return bool(scored) and not {row.cells.get(column) for row in scored}.issuperset(cells)


def _marks_a_few_people(unread: Unread) -> bool:
    header, rows, column, cells = unread
    if any(cell.isdigit() or yes_or_no(cell) is None for cell in cells):
        return False
    marks = {(header.name(row), yes_or_no(row.cells.get(column, ""))) for row in rows}
    return len(marks) == len(dict(marks)) and 0 < sum(bool(mark) for _name, mark in marks) * 2 < len(marks)


RESULTS = Form(
    _KEYS, ("date", "player", "hearts"), _lack, _suspects, _ask, arrange, recast={Role.POINTS: Role.HEARTS}
)
