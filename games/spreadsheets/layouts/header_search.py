"""Which row of a tab is its header. A row of data never is, unless the organiser says so."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from types import MappingProxyType
from typing import NamedTuple

from games.spreadsheets.answers import NO_ANSWERS, Answers, header_key, subject_digest
from games.spreadsheets.formats.tabs import Row, Tab
from games.spreadsheets.layouts.column_names import is_a_letter
from games.spreadsheets.layouts.column_roles import (
    SAID_OF_PEOPLE,
    SHARED_ROLES,
    Key,
    meaning_of,
    numbered_meaning_of,
    spans_rounds,
)
from games.spreadsheets.layouts.contents import is_figure
from games.spreadsheets.layouts.header_row import NO_HEADER, ROWS_SEARCHED, Layout
from games.spreadsheets.layouts.unread import Suspects
from games.spreadsheets.matching.spelling import spelling_key
from games.spreadsheets.notes import Notes
from games.spreadsheets.values.dates import is_like_a_date

_CELLS_SEARCHED = 50  # of a row
_ROWS_UNDER_A_TITLE = 10


class Lack(NamedTuple):
    """Why a header won't do. A column in that `role`, if there is one, would settle it."""

    text: str
    role: str = ""


class Form(NamedTuple):
    """A kind of file: the columns that it may have, and those that it needs."""

    keys: Collection[Key]
    needs: Sequence[str]  # roles, as answers name them
    lack: Callable[[Layout], Lack | None]
    suspects: Suspects
    ask: Callable[[Layout, list[Row], Notes], None] = lambda *_: None  # what this kind of file alone raises
    arrange: Callable[[Layout], None] = lambda _header: None  # what the columns mean together
    answers: Answers = NO_ANSWERS
    signs_of_results: Collection[Key] = ()  # a club's one workbook has those beside its members and ranking
    recast: Mapping[Key, Key] = MappingProxyType({})  # what a header's usual meaning is taken for here

    def layout(self, tab: Tab, row: Row, *, height: int = 1) -> Layout:
        layout = Layout(tab, row, height, self.keys, self.recast, self.answers)
        self.arrange(layout)
        return layout


def header_of(tab: Tab, form: Form) -> Layout:
    """The header that the organiser picked, else one that lacks nothing, else the likeliest."""
    if form.answers.has_header is False:
        return form.layout(tab, NO_HEADER)
    if number := form.answers.header_row or recalled_header(tab, form.answers):
        index = next((index for index, row in enumerate(tab.rows) if row.number == number), None)
        return form.layout(tab, Row(number, {})) if index is None else layout_at(tab, index, form)
    # An answer by letter fits every row, so it says nothing of which one is the header.
    by_header = {name: role for name, role in form.answers.columns.items() if not is_a_letter(name)}
    search = form._replace(answers=replace(form.answers, columns=by_header))
    found = complete_header(tab, search) or _likeliest_header(tab, search)
    header = form.layout(tab, found.row, height=found.height)
    if may_be_data(header) and ((headless := form.layout(tab, NO_HEADER)).recalled or header.meanings):
        return headless
    return header


def recalled_header(tab: Tab, answers: Answers) -> int | None:
    """The number of the row that has the words of one picked in an earlier file."""
    rows = tab.rows[:ROWS_SEARCHED] if answers.remembered and not _is_told(answers) else ()
    return next((row.number for row in rows if answers.remembered.get(_digest(row)) == "True"), None)


def headers_learnt(tab: Tab, answers: Answers) -> dict[str, str]:
    """The row that is picked, unless it is like data. It takes the place of any that was picked before."""
    if not _is_told(answers):
        return {}
    rows = tab.rows[:ROWS_SEARCHED]
    learnt = {digest: "False" for digest in map(_digest, rows) if digest in answers.remembered}
    for index, row in enumerate(rows):
        is_a_member = spelling_key(" ".join(row.cells.values())) in answers.members
        if row.number == answers.header_row and not _is_data(tab, index) and not is_a_member:
            learnt[_digest(row)] = "True"
    return learnt


def _is_told(answers: Answers) -> bool:
    return answers.has_header is not None or bool(answers.header_row)


def _digest(row: Row) -> str:
    return subject_digest("header", repr(list(map(header_key, islice(row.cells.values(), _CELLS_SEARCHED)))))


def complete_header(tab: Tab, form: Form) -> Layout | None:
    found: Layout | None = None
    wide: Layout | None = None
    for index, row in enumerate(tab.rows[:ROWS_SEARCHED]):
        if found and (len(found.columns) > 1 or row.number > found.row.number + _ROWS_UNDER_A_TITLE):
            break
        is_lower_half = wide is not None and wide.row.number == row.number
        if is_lower_half or _is_data(tab, index) or form.lack(layout := layout_at(tab, index, form)):
            continue
        if layout.views:
            wide = wide or layout  # it may be only a summary, above a row for each player
        # One word may be a mere title, like "Joueurs", with the real header a little below.
        elif not found or len(layout.columns) > 1:
            found = layout
    return found or wide


def layout_at(tab: Tab, index: int, form: Form) -> Layout:
    row = tab.rows[index]
    single = form.layout(tab, row)
    for below in tab.rows[index + 1 : index + 2]:
        # Merged downwards, a header leaves empty cells below it.
        if single.meanings and below.number == row.number + 1:
            double = form.layout(tab, _merged(row, below), height=2)
            lower = form.layout(tab, below)
            gained = _roles(double) - _roles(single)
            if len(gained) > 1 and (form.lack(lower) or len(_roles(double)) > len(_roles(lower))):
                return double
    return single


def _merged(upper: Row, lower: Row) -> Row:
    """A header over two rows: "Manche" above 1, 2, 3, or "Partie 1" above "Table", "Cœurs"."""
    headers, group = dict(upper.cells), ""
    games = [column for column, text in upper.cells.items() if numbered_meaning_of(text)]
    end = 2 * games[-1] - games[-2] if games[1:] else None  # the last is as wide as the one before
    for column in sorted({*upper.cells, *lower.cells}):
        group, below = upper.cells.get(column, "" if column == end else group), lower.cells.get(column, "")
        if below.isdigit() and spans_rounds(group):
            headers[column] = f"{group.rstrip('sS')} {below}"
        elif meaning_of(below) and numbered_meaning_of(group):
            headers[column] = f"{below} {group}"
        elif below and (meaning_of(below) or column not in upper.cells):
            headers[column] = below
    return Row(lower.number, headers, max(upper.width, lower.width))


def may_be_data(header: Layout) -> bool:
    """Whether nothing shows this row to be a header: no known word, and no word above figures."""
    answers, cells = header.answers, header.row.cells
    if not cells or answers.header_row or answers.has_header or header.recalled or header.views:
        return False
    texts = cells.values()
    if any(
        meaning_of(c) or numbered_meaning_of(c) or is_figure(c) or header_key(c) in answers.by_header
        for c in texts
    ):
        return False
    return not any(
        all(map(is_figure, below)) or (not _has_marks(cells[column]) and all(map(_has_marks, below)))
        for column, below in header.samples().items()
        if column in cells
    )


def _has_marks(cell: str) -> bool:
    """As a licence, a phone number or an email address has."""
    return any(character.isdigit() or character == "@" for character in cell[:80])


def _likeliest_header(tab: Tab, form: Form) -> Layout:
    """Titles are narrower than the table. Of the other rows, it is the first with the most known words."""
    rows = tab.rows[:ROWS_SEARCHED]
    widest = max(len(row.cells) for row in rows)
    wide = [index for index, row in enumerate(rows) if len(row.cells) * 2 > widest]
    layouts = [form.layout(tab, rows[index]) for index in wide if not _is_data(tab, index)]
    if known := [layout for layout in layouts if layout.meanings]:
        return max(known, key=lambda layout: len(layout.meanings))
    is_headless = _is_data(tab, wide[0]) and not form.answers.has_header
    return form.layout(tab, NO_HEADER if is_headless else rows[wide[0]])


def _is_data(tab: Tab, index: int) -> bool:
    row = tab.rows[index]
    cells = dict(list(row.cells.items())[:_CELLS_SEARCHED])
    if sum(map(is_like_a_date, cells.values())) > 1 and not any(map(str.isdigit, cells.values())):
        return False  # a grid of players by dates
    known = {column: meaning.key for column, cell in cells.items() if (meaning := meaning_of(cell))}
    if known and all(key in SAID_OF_PEOPLE for key in known.values()):
        # "Adhérent" heads a column of names, unless other rows say it too.
        others = [other for other in tab.rows[:ROWS_SEARCHED] if other.cells != row.cells]
        return len(cells) > 1 and all(any(o.cells.get(c) == cells[c] for o in others) for c in known)
    return len(set(known.values())) < 2 and any(map(is_figure, cells.values()))


def _roles(header: Layout) -> set[tuple[Key, int]]:
    return {(m.key, m.nth) for m in header.meanings.values() if m.key not in SHARED_ROLES}
