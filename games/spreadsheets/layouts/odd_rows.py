"""Rows that no word gives away, but that may be nobody's: a sum of those above, or a heading in a list."""

import operator
from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.rules.seating import MIN_PLAYERS
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.contents import HIGHEST_TOTAL, figures_in, is_like_a_whole_name
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.unread import ROWS_SAMPLED
from games.spreadsheets.matching.spelling import spelling_key
from games.spreadsheets.notes import Notes, leave_out_or_keep, quoted
from games.spreadsheets.values.dates import is_like_a_date

_MOST_ASKED = 12
_NUMBERING = (Role.DATE, Role.GAME, Role.TABLE)


def odd_rows(header: Layout, rows: list[Row], notes: Notes) -> set[int]:
    """The numbers of those to pass over. One that has a label is asked about."""
    if header.views:
        unlabelled, labelled = rows[-1:] if _ends_in_sums(header, rows) else [], []
    else:
        sums = list(_sums(header, rows))
        # A smaller sum could be the score of a player whose name was forgotten.
        unlabelled = [row for row, figure in sums if not header.name(row) and figure > HIGHEST_TOTAL]
        labelled = [*(row for row, _figure in sums), *_headings(header, rows[:ROWS_SAMPLED])]
    passed = {
        row.number: row
        for row in (*unlabelled, *(_left_out(header, rows, labelled, notes) if labelled else ()))
    }
    for row in passed.values():
        text = (
            _("A row of totals is passed over.")
            if row.cells.keys() - set(header.person_columns)
            else _("A row of remarks is passed over.")
        )
        notes.warn(header.place(row), text)
    return set(passed)


def _left_out(header: Layout, rows: list[Row], odd: list[Row], notes: Notes) -> list[Row]:
    """A label is in doubt only if each of its rows is odd, since a player's may be so by chance."""
    numbers, answers = {row.number for row in odd}, header.answers
    usual = {header.name(row) for row in rows if row.number not in numbers}
    labels = {
        name: row
        for row in odd
        if (name := header.name(row)) and name not in usual and not is_like_a_whole_name(name)
        if spelling_key(name) not in answers.members and not answers.explains(name)
    }
    for name, row in [(name, row) for name, row in labels.items() if answers.keeps(name) is None][
        :_MOST_ASKED
    ]:
        text = _("%(name)s may be a total or a heading. Keep it as a person?") % {"name": quoted(name)}
        notes.ask(header.place(row, Role.PLAYER), text, leave_out_or_keep(name))
    return [row for row in odd if header.name(row) in labels and answers.keeps(header.name(row)) is False]


def _sums(header: Layout, rows: list[Row]) -> Iterator[tuple[Row, float]]:
    """Those whose score adds up the rows above, from the start of a table or from another sum."""
    scores = header.columns.get(Role.HEARTS) or header.columns.get(Role.POINTS)
    if not scores or not _has_a_stranger(header, rows):
        return
    numbering = [c for role in _NUMBERING for c in header.columns.get(role, ())]
    starts, running, count, where = (
        {0.0: 0},
        0.0,
        0,
        list[str](),
    )  # by the sum so far, how many rows came before
    for row in rows:
        for figure in figures_in([row.cells.get(scores[0], "")]):
            written = [row.cells[column] for column in numbering if column in row.cells]
            is_seated = len(written) == len(_NUMBERING) and header.name(row)  # as each row of an export is
            added = count - starts.get(running - figure, count)
            if is_sum := figure > 0 and added >= MIN_PLAYERS and not is_seated:
                yield row, figure
            if is_sum or written not in ([], where):
                starts.setdefault(running, count)
            if not is_sum:
                running, count, where = running + figure, count + 1, written or where


def _has_a_stranger(header: Layout, rows: list[Row]) -> bool:
    """Spares the sums in a long file where every row has a whole name, or a member's."""
    columns = [header.columns[role][0] for role in header.name_roles]
    names = {" ".join([row.cells.get(column, "") for column in columns]) for row in rows}
    return any(not is_like_a_whole_name(n) and spelling_key(n) not in header.answers.members for n in names)


def _ends_in_sums(header: Layout, rows: list[Row]) -> bool:
    if len(rows) < MIN_PLAYERS or is_like_a_date(header.cell(rows[-1], Role.DATE)):
        return False
    last = {c: figure for c in header.views for figure in figures_in([rows[-1].cells.get(c, "")])}
    sums = (sum(figures_in(row.cells.get(column, "") for row in rows[:-1])) for column in last)
    return sum(map(bool, last.values())) > 1 and all(map(operator.eq, last.values(), sums))


def _headings(header: Layout, rows: list[Row]) -> list[Row]:
    """A word alone on its row, among whole names: on top, in capitals, or in one of two name columns."""
    words = [row for row in rows if len(row.cells) == 1 and " " not in header.name(row)]
    whole = sum(" " in header.name(row) for row in rows)
    if Role.DATE in header.wanted or whole < max(MIN_PLAYERS, len(words) + 1):
        return []
    title = None if header.row.cells else rows[0]
    return [row for row in words if row is title or header.name_roles[1:] or header.name(row).isupper()]
