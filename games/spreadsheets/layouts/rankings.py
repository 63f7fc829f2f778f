"""A past season of which only the ranking is left: names with points, or a grid of players by dates."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.names import fold
from games.spreadsheets.answers import NO_ANSWERS, Answers, roles_for
from games.spreadsheets.formats.detection import read_tabs
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.column_roles import ANSWERED, NAME_ROLES, Meaning, Role, is_one_of_a_series
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.records import is_remark, no_rows, records_under
from games.spreadsheets.layouts.tab_headers import Form, Lack, choose_tabs, pass_over_tab
from games.spreadsheets.layouts.totals_and_footnotes import has_sum_word
from games.spreadsheets.matching.mentions import Mention, read_mention
from games.spreadsheets.notes import FIRST_ROWS, Notes, Place, quoted
from games.spreadsheets.values.cells import decimal_number, is_absent, is_ditto, whole_number, wrong_cell
from games.spreadsheets.values.dates import is_like_a_date, is_month

_RANK = re.compile(
    r"(?:t ?|no? ?|= ?)?([1-9][0-9]{0,5}) ?(?:ere?|re|eme|nde?|e|st|rd|th)? ?(?:=|ex.*|tied?)?"
)
_TIED = re.compile("=|ex ?(?:aequo|equo)?|tied?")
_UNRANKED = re.compile("n ?c|non classee?|unranked|hc|dq")
_A_COUNT = re.compile(r"soirees|parties|victoires|presences?|meetings|games|wins|played|cote|rating|age")
_MOST_POINTS = 10**6


class RankedRow(NamedTuple):
    who: Mention
    rank: int | None  # None for someone who is listed and not ranked
    points: Decimal
    place: Place


def read_ranking(data: bytes, notes: Notes, answers: Answers = NO_ANSWERS) -> list[RankedRow]:
    """Best first."""
    form = Form(_KEYS, _header_fault, _arrange, answers, {Role.HEARTS: Role.POINTS})
    # In a club's one workbook, the ranking has tabs of results beside it.
    headers = sorted(choose_tabs(read_tabs(data, notes), form, notes), key=_is_no_ranking)
    for other in headers[1:]:
        pass_over_tab(other, _("A season has one ranking, and another tab's is read."), notes)
    rows: list[RankedRow] = []
    gaps: list[Place] = []  # empty ranks under no rank, which a rank further down shows to be slips
    for header in headers[:1]:
        _ask_about_figures(header, notes)
        header.drop_row_counter(header.first_rows)
        for record in records_under(header, form, notes):
            layout, row, _after = record
            if is_remark(record):
                notes.warn(layout.place(row), _("A row of remarks is passed over."))
            elif (who := read_mention(layout, row, notes)) and (
                points := _points(layout, row, notes)
            ) is not None:
                rank = _rank(layout, row, rows[-1] if rows else None, points, notes)
                if rank:
                    for place in gaps:
                        notes.warn(place, _("The rank is empty, so this player is listed unranked."))
                    gaps = []
                elif not layout.cell(row, Role.RANK) and not (rows and rows[-1].rank):
                    gaps.append(layout.place(row, Role.RANK))
                rows.append(RankedRow(who, rank, points, layout.place(row, Role.PLAYER)))
    if not rows and not notes.errors:
        raise no_rows()
    rows = rows if any(row.rank for row in rows) else _by_points(rows)
    rows.sort(key=lambda row: (row.rank is None, row.rank or 0))
    notes.first_rows = [
        {"rank": row.rank, "player": row.who.name, "points": row.points} for row in rows[:FIRST_ROWS]
    ]
    return rows


def _arrange(header: Layout) -> None:
    if not header.row.cells and not header.meanings and len(samples := header.samples()) == 2:
        names, points = sorted(samples)
        if decimal_number(samples[names][-1]) is None:
            header.assign(names, Meaning(Role.PLAYER, 0))
            header.assign(points, Meaning(Role.POINTS, ANSWERED))
    for column, text in header.row.cells.items():
        is_a_meeting = is_like_a_date(text) or is_month(text) or is_one_of_a_series(text)
        if is_a_meeting and (column not in header.meanings or header.meanings[column].nth):
            header.assign(column, Meaning(Role.ADDED_POINTS, 0))
    claims = [column for column, meaning in header.meanings.items() if meaning[::2] == (Role.POINTS, 0)]
    if claims and header.rank(Role.POINTS) != ANSWERED:
        # In a ranking, a total counts before points, and points before hearts.
        def weight(column: int) -> tuple[bool, int]:
            text = fold(header.row.cells[column])
            return "total" in text and header.meanings[column].rank > 0, header.meanings[column].rank

        header.columns[Role.POINTS] = [c for c in claims if weight(c) == max(map(weight, claims))]
    corner = min(header.row.cells, default=0) - 1
    if not header.name_roles and corner >= 0 and len(header.columns.get(Role.ADDED_POINTS, ())) > 1:
        header.assign(corner, Meaning(Role.PLAYER, 0))


def _header_fault(header: Layout) -> str:
    if not header.name_roles:
        return Lack(
            _("No column gives the name. Head one “name”, or two “first name” and “last name”."), "player"
        )
    if Role.POINTS not in header and Role.ADDED_POINTS not in header:
        return Lack(_("No column gives the points. Head one “points”, or several with dates."), "points")
    return ""


_KEYS = {*NAME_ROLES, Role.PUBLIC_NAME, Role.NUMBER, Role.VISITOR, Role.RANK, Role.POINTS, Role.ADDED_POINTS}


def _is_no_ranking(header: Layout) -> tuple[bool, bool]:
    is_named = re.search("classement|ranking|standings|general|final", fold(header.tab.name))
    return not is_named, Role.RANK not in header


def _ask_about_figures(header: Layout, notes: Notes) -> None:
    """With no total, a column such as "Finale" may belong in the sum, or be a mere count."""
    for column, cells in header.samples().items() if Role.POINTS not in header else ():
        text = header.row.cells.get(column, "")
        is_known = column in header.meanings or has_sum_word(text) or _A_COUNT.search(fold(text))
        if not is_known and all(decimal_number(cell) is not None or is_absent(cell) for cell in cells):
            name = header.names.of(column)
            question = _("The column %(column)s holds figures. Are they points?") % {"column": quoted(name)}
            choices = roles_for(name, "added points", "points", "rank", "ignore")
            notes.ask(header.place_of_column(header.row, column), question, choices)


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
    if 0 < (number := whole_number(cell) or 0) < _MOST_POINTS:
        return number
    if numbered := _RANK.fullmatch(word):
        return int(numbered[1])
    if _TIED.fullmatch(word) or is_ditto(cell) or (not word and above and above.points == points):
        return above.rank if above else None
    if word and not _UNRANKED.fullmatch(word) and not is_absent(cell):
        text = _("%(cell)s is not a rank. Number them 1, 2, 3.") % {"cell": quoted(cell)}
        notes.error(layout.place(row, Role.RANK), wrong_cell(cell, text))
    elif not cell and above and above.rank:
        notes.warn(layout.place(row, Role.RANK), _("The rank is empty, so this player is listed unranked."))
    return None


def _by_points(rows: Sequence[RankedRow]) -> list[RankedRow]:
    best_first = sorted(rows, key=lambda row: -row.points)
    first_with: dict[Decimal, int] = {}
    return [row._replace(rank=first_with.setdefault(row.points, at)) for at, row in enumerate(best_first, 1)]
