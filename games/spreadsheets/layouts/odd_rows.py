"""Rows that no word gives away, but that may be nobody's: a sum of those above, or a heading in a list."""

from collections.abc import Iterator
from functools import cache

from django.utils.translation import gettext as _

from games.rules.seating import MIN_PLAYERS
from games.spreadsheets.formats.budget import budgeted
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.contents import HIGHEST_TOTAL, figures_in, is_like_a_whole_name
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.unread import MOST_ASKED, ROWS_SAMPLED
from games.spreadsheets.matching.spelling import spelling_key, words_of
from games.spreadsheets.notes import Notes, leave_out_or_keep, quoted

_NUMBERING = (Role.DATE, Role.GAME, Role.TABLE, Role.ROUND)
_IN_AN_EXPORT = 3  # of those
# The columns of our template and our export, where "JP" is a name.
_IN_OUR_LIST = (Role.NAME, Role.NUMBER, Role.BIRTH_DATE)


def odd_rows(header: Layout, rows: list[Row], notes: Notes) -> set[int]:
    """The numbers of those to pass over. One that has a label is asked about."""
    sums = dict(_sums(header, rows))
    # Alone, a smaller sum could be the score of a player whose name was forgotten.
    passed = [
        rows[index]
        for index, figure in sums.items()
        if not header.name(rows[index]) and (header.views or figure > HIGHEST_TOTAL)
    ]
    odd = [*(rows[index] for index in sums), *_headings(header, rows[:ROWS_SAMPLED])]
    odd = [row for row in odd if not is_like_a_whole_name(header.name(row))]
    odd += [row for row in _group_titles(header, rows[:ROWS_SAMPLED]) if row not in odd]
    if odd:
        passed += _left_out(header, rows, odd, notes)
    for row in passed:
        is_a_sum = row.cells.keys() - set(header.person_columns)
        text = _("A row of totals is passed over.") if is_a_sum else _("A row of remarks is passed over.")
        notes.warn(header.place(row), text)
    return {row.number for row in passed}


def _left_out(header: Layout, rows: list[Row], odd: list[Row], notes: Notes) -> list[Row]:
    """A label is in doubt only if each of its rows is odd, since a player's may be so by chance."""
    numbers, answers = {row.number for row in odd}, header.answers
    usual = {header.name(row) for row in rows if row.number not in numbers}
    labels = {
        name: row
        for row in odd
        if (name := header.name(row)) and name not in usual
        if spelling_key(name) not in answers.members and not answers.explains(name)
    }
    for name in [name for name in labels if answers.keeps(name) is None][:MOST_ASKED]:
        text = _("%(name)s may be a total or a heading. Keep it as a person?") % {"name": quoted(name)}
        notes.ask(header.place(labels[name], Role.PLAYER), text, leave_out_or_keep(name))
    return [row for row in odd if header.name(row) in labels and answers.keeps(header.name(row)) is False]


def _sums(header: Layout, rows: list[Row]) -> Iterator[tuple[int, float]]:
    """By index, those whose scores add up the rows above, from the start of a table or from another sum."""
    readers = dict.fromkeys(header.views.values() or [header])
    scores = {r.columns[key][0] for r in readers for key in (Role.HEARTS, Role.POINTS) if key in r}
    numbering = [header.columns[role][0] for role in _NUMBERING if role in header]
    if not scores or not any(suspects := [_may_be_a_sum(header, row, numbering) for row in rows]):
        return
    figure, fewest = (
        cache(lambda cell: sum(figures_in([cell]))),
        2 if header.is_a_row_a_table else MIN_PLAYERS,
    )
    above: list[dict[int, float]] = []
    starts, running, where = {0.0: 0}, 0.0, list[str]()  # by the sum so far, how many rows came before
    for index, row in budgeted(enumerate(rows)):
        own = {column: figure(cell) for column, cell in row.cells.items() if column in scores}
        total, written = sum(own.values()), [row.cells[c] for c in numbering if c in row.cells]
        start = starts.get(running - total, len(above)) if total > 0 and suspects[index] else len(above)
        is_sum = len(above) - start >= fewest and all(
            sum(other.get(column, 0) for other in above[start:]) == own[column] for column in own
        )
        if is_sum or (own and written not in ([], where)):
            starts.setdefault(running, len(above))
        if is_sum:
            yield index, total
        elif own:
            running, where = running + total, written or where
            above.append(own)


def _may_be_a_sum(header: Layout, row: Row, numbering: list[int]) -> bool:
    """A table's row that has its own date or number is none, nor is a row as full as an export's."""
    if header.is_a_row_a_table:
        return not any(row.cells.get(column, " ")[0].isdigit() for column in numbering)
    return sum(column in row.cells for column in numbering) < _IN_AN_EXPORT or not header.cell(
        row, header.name_roles[0]
    )


def _headings(header: Layout, rows: list[Row]) -> list[Row]:
    """Words alone on a row of a ranking. Among whole names: set apart, in capitals, or in half a name."""
    lone = _lone_rows(header, rows)
    if Role.POINTS in header.wanted:
        return lone
    whole = sum(is_like_a_whole_name(header.name(row)) for row in rows) if lone else 0
    numbers = {header.row.number or -1, *(row.number for row in rows)}
    return [
        row
        for row in (lone if whole >= MIN_PLAYERS and whole * 2 > len(rows) else ())
        if row.number - 1 not in numbers or header.name_roles[1:] or header.name(row).isupper()
    ]


def _group_titles(header: Layout, rows: list[Row]) -> list[Row]:
    """Like "Seniors Hommes", which could be a name. Each is alone above fuller rows, from the very top.

    A member may merely lack a birth date, so in a list the titles must also be set apart or start alike.
    """
    fuller, numbers = {row.number for row in rows if len(row.cells) > 1}, {row.number for row in rows}
    titles = [row for row in _lone_rows(header, rows) if row.number + 1 in fuller]
    if not titles or titles[0] is not rows[0]:
        return []
    first = words_of(header.name(titles[0]))[0]
    are_a_set = any(
        row.number - 1 not in numbers or words_of(header.name(row))[0] == first for row in titles[1:]
    )
    return titles if are_a_set or Role.POINTS in header.wanted else []


def _lone_rows(header: Layout, rows: list[Row]) -> list[Row]:
    """Those of one cell, in a list or a ranking. Results have their own headings."""
    is_ours = [header.columns.get(role) for role in _IN_OUR_LIST] == [[0], [1], [2]]
    if Role.DATE in header.wanted or (is_ours and header.rank(Role.NUMBER) == 1):
        return []
    return [row for row in rows if len(row.cells) == 1]
