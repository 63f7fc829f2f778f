"""Sorts the rows below a header into data and what only surrounds it."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.names import fold
from games.rules.seating import MIN_PLAYERS
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.accounting import ask_about_formulas, ask_about_read_columns
from games.spreadsheets.layouts.column_notes import note_columns
from games.spreadsheets.layouts.column_roles import SAID_OF_PEOPLE, Role, count_headers, meaning_of
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.header_search import Form, layout_at
from games.spreadsheets.layouts.odd_rows import odd_rows
from games.spreadsheets.layouts.totals_and_footnotes import SUM_WORD, TOTAL, has_sum_word, is_sentence
from games.spreadsheets.layouts.unread import ask_about_unread_columns
from games.spreadsheets.notes import Notes, Unreadable, quoted
from games.spreadsheets.values.cells import whole_number, yes_or_no
from games.spreadsheets.values.dates import is_like_a_date

_MOST_FOOTNOTES = 5
_MOST_TITLES = 2
_RULE = re.compile(r"[-–—=_*~`:+ ]+|```\w+")
_REMARK = re.compile(r"\(.*\)|\[.*\]")


class Break(Enum):
    """What stands between a record and the one before."""

    NONE = auto()
    EMPTY_ROW = auto()
    OTHER_ROW = auto()


class Record(NamedTuple):
    layout: Layout
    row: Row
    after: Break


def no_rows() -> Unreadable:
    return Unreadable(_("The file has its header, but nothing below it."))


def records_under(header: Layout, form: Form, notes: Notes) -> list[Record]:
    """None is read while a question about the columns is open, since its errors could be false."""
    records = list(_records(header, form, notes))
    if Role.DATE not in form.keys:  # among results, a lone cell may be a heading
        records = [record for record in records if not _pass_over_remark(record, notes)]
    blocks: dict[tuple[object, ...], tuple[Layout, list[Row]]] = {}
    for layout, group in groupby(records, lambda record: record.layout):
        _first, rows = blocks.setdefault(tuple(layout.row.cells.items()), (layout, []))
        rows += (record.row for record in group)
    odd: set[int] = set()
    for layout, every_row in blocks.values() or [(header, [])]:
        odd |= odd_rows(layout, every_row, notes)
        rows = [row for row in every_row if row.number not in odd]
        if ask_about_formulas(layout, rows, form, notes):
            note_columns(layout, notes)
            return []
        ask_about_read_columns(layout, rows, notes)
        form.ask(layout, rows, notes)
        ask_about_unread_columns(layout, rows, form.suspects, notes)
        note_columns(layout, notes)
    return [] if notes.questions else list(_without(odd, records))


def _without(numbers: set[int], records: list[Record]) -> Iterator[Record]:
    for record in records:
        if record.row.number not in numbers:
            follows_one = record.row.number - 1 in numbers
            yield record._replace(after=Break.OTHER_ROW) if follows_one else record


def _records(layout: Layout, form: Form, notes: Notes) -> Iterator[Record]:
    tab, last, start = layout.tab, layout.row.number, layout.start
    _check_titles(layout, tab.rows[: max(0, start - layout.height)], notes)
    after = Break.NONE
    is_header_word, is_sum_word = cache(meaning_of), cache(has_sum_word)  # a season repeats its cells
    for index, row in enumerate(tab.rows[start:], start):
        if row.number == layout.row.number:
            continue  # the lower half of a header
        after = Break.EMPTY_ROW if row.number > last + 1 else after
        last = row.number
        words = list(filter(is_header_word, row.cells.values()))
        if _is_rule(row):
            after = Break.EMPTY_ROW
        elif _is_header(row, words, layout, after) and not form.lack(again := layout_at(tab, index, form)):
            notes.warn(layout.place(row), _("A repeated header is passed over."))
            if again.row.cells == layout.row.cells:
                again.columns, again.views = layout.columns, layout.views
            layout, last = again, again.row.number
            after = Break.OTHER_ROW if after is Break.NONE else after
        elif any(map(is_sum_word, row.cells.values())) and _is_total(row, tab.rows[index - 1], layout):
            notes.warn(layout.place(row), _("A row of totals is passed over."))
            after = Break.OTHER_ROW if after is Break.NONE else after
        elif index == start and all(_REMARK.fullmatch(c) or _RULE.fullmatch(c) for c in row.cells.values()):
            notes.warn(layout.place(row), _("A row of remarks is passed over."))
        else:
            _check_shape(row, layout, notes)
            yield Record(layout, row, after)
            after = Break.NONE


def _pass_over_remark(record: Record, notes: Notes) -> bool:
    """In a list of people: nothing in the columns that are read, or a sentence by itself."""
    layout, row, after = record
    is_apart = len(row.cells) == 1 and (after is not Break.NONE or row in layout.tab.rows[-_MOST_FOOTNOTES:])
    is_footnote = is_apart and is_sentence(*row.cells.values())
    if is_remark := is_footnote or not any(layout.cell(row, key) for key in layout.columns):
        notes.warn(layout.place(row), _("A row of remarks is passed over."))
    return is_remark


def _check_titles(layout: Layout, rows: list[Row], notes: Notes) -> None:
    """Sorting a table with its header sinks the header among the rows, and those above must not vanish."""
    named = [row for row in rows if layout.name(row) or len(row.cells.keys() & layout.views) >= MIN_PLAYERS]
    for row in named:
        has_score = any(whole_number(layout.cell(row, key)) is not None for key in (Role.HEARTS, 1))
        if has_score and is_like_a_date(layout.cell(row, Role.DATE)):
            text = _("This result is above the header, which is on row %(number)d. Put the header on top.")
            return notes.error(layout.place(row), text % {"number": layout.row.number})
    if len(named) > _MOST_TITLES or any(len(row.cells) >= max(2, len(layout.columns) - 1) for row in named):
        notes.warn(layout.place(layout.row), _("The rows above this header are passed over."))
    return None


def _is_rule(row: Row) -> bool:
    """A line drawn with dashes, or the fence around text copied from a chat."""
    return all(map(_RULE.fullmatch, row.cells.values()))


def _is_header(row: Row, words: list[str], layout: Layout, after: Break) -> bool:
    """`words` are the row's cells that could head a column."""
    if not layout.row.cells or row.cells == layout.row.cells:
        return bool(layout.row.cells)
    has_enough = bool(words) and count_headers(words) >= (2 if len(layout.columns) > 1 else 1)
    return has_enough and not (after is Break.NONE and _describes_a_person(row, layout))


def _describes_a_person(row: Row, layout: Layout) -> bool:
    """Beside a name, "Adhérent", "Invité" or "Catégorie 2" are values, though each could head a column."""
    names = [layout.cell(row, role) for role in layout.name_roles]
    if not names or not all(names) or count_headers(names):
        return False
    meanings = ((cell, meaning) for cell in row.cells.values() if (meaning := meaning_of(cell)))
    return all(m.key in SAID_OF_PEOPLE and not re.search("nom|name", fold(cell)) for cell, m in meanings)


def _is_total(row: Row, above: Row, layout: Layout) -> bool:
    """Of a row that has a word such as "Total"."""
    if (visitor := layout.cell(row, Role.VISITOR)).isalpha() and yes_or_no(visitor) is not None:
        return False  # a visitor mark shows that the row is a person
    name = fold(layout.name(row))
    if not name and not layout.is_a_row_a_table:
        return True
    labels = [fold(layout.cell(row, key)) for key in (Role.DATE, Role.GAME, Role.TABLE, Role.ROUND)]
    labels.append(name or fold(row.cells[min(row.cells)]))
    is_a_players_subtotal = SUM_WORD.sub("", name).strip() == fold(layout.name(above)) != name
    return is_a_players_subtotal or any(map(TOTAL.fullmatch, labels))


def _check_shape(row: Row, layout: Layout, notes: Notes) -> None:
    if row.width > layout.row.width and (last := max(row.cells)) >= layout.row.width:
        # "12,5" or "Dupont, Jean" without quotes pushes the rest of its line one column on.
        ends_in_use = layout.row.width - 1 in layout.meanings
        tell = notes.error if layout.tab.delimiter == "," and ends_in_use else notes.warn
        tell(
            layout.place_of_column(row, last),
            _("%(cell)s lies past the header's last column. Is there a stray separator on this row?")
            % {"cell": quoted(row.cells[last])},
        )
