"""Finds a tab's header, and sorts the rows below it into data and what only surrounds it."""

import re
from collections.abc import Callable, Collection, Iterator
from enum import Enum, auto
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.names import fold
from games.spreadsheets.formats.tabs import Row, Tab
from games.spreadsheets.layouts.column_roles import Key, Role, count_headers
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.totals_and_footnotes import SUM_WORD, TOTAL, has_sum_word
from games.spreadsheets.notes import Notes, Place, Unreadable, quoted
from games.spreadsheets.values.cells import whole_number, yes_or_no
from games.spreadsheets.values.dates import is_like_a_date

ROWS_SEARCHED = 100
_MOST_TITLES = 2
_RULE = re.compile(r"[-–—=_*~`:+ ]+|```\w+")
_REMARK = re.compile(r"\(.*\)|\[.*\]")


class Form(NamedTuple):
    """A kind of file: the columns it may have, and why a header won't do ("" if it will)."""

    keys: Collection[Key]
    fault: Callable[[Layout], str]


class Break(Enum):
    """What stands between a record and the one before."""

    NONE = auto()
    EMPTY_ROW = auto()
    OTHER_ROW = auto()


class Record(NamedTuple):
    layout: Layout
    row: Row
    after: Break


def find_header(tab: Tab, form: Form) -> Layout | None:
    layouts = (_layout_at(tab, index, form) for index in range(min(len(tab.rows), ROWS_SEARCHED)))
    found = None
    for layout in layouts:
        if found and (len(found.columns) > 1 or layout.row.number > found.row.number + 10):
            break
        # One word may be a mere title, like "Joueurs", with the real header a little below.
        if not form.fault(layout) and (not found or len(layout.columns) > 1):
            found = layout
    return found


def why_unread(tab: Tab, form: Form) -> tuple[int, str]:
    """How near the tab comes to having a header, and what it lacks."""
    layouts = [Layout(tab, row, form.keys) for row in tab.rows[:ROWS_SEARCHED]]
    nearest = max(layouts, key=lambda layout: (len(layout.columns), _count_words(layout.row)))
    seen = ", ".join(quoted(cell) for cell in list(nearest.row.cells.values())[:12])
    shown = _("Row %(number)d has: %(cells)s.") % {"number": nearest.row.number, "cells": seen}
    return len(nearest.columns), f"{form.fault(nearest)} {shown}"


def choose_tabs(tabs: list[Tab], form: Form, notes: Notes) -> list[Layout]:
    """The header of each tab that has one. The other tabs are named."""
    headers = [(tab, find_header(tab, form)) for tab in tabs]
    unread = [(*why_unread(tab, form), tab) for tab, layout in headers if layout is None]
    if len(unread) == len(tabs):
        _nearness, reason, nearest = max(unread, key=lambda found: found[0])
        notes.error(Place(nearest.name), reason)
        unread = [found for found in unread if found[2] is not nearest]
    for _nearness, reason, tab in unread:
        notes.warn(Place(tab.name), _("This tab is passed over. %(reason)s") % {"reason": reason})
    for tab, layout in headers:
        if layout and tab.is_hidden:
            notes.warn(Place(tab.name), _("This tab is hidden, and is read all the same."))
    return [layout for _tab, layout in headers if layout]


def no_rows() -> Unreadable:
    return Unreadable(_("The file has its header, but nothing below it."))


def records_under(layout: Layout, form: Form, notes: Notes) -> Iterator[Record]:
    tab, last = layout.tab, layout.row.number
    start = next(index for index, row in enumerate(tab.rows) if row.number == last) + 1
    _adopt(layout, start, notes)
    _check_titles(layout, tab.rows[: start - layout.height], notes)
    after = Break.NONE
    disagreeing: set[Key] = set()
    for index, row in enumerate(tab.rows[start:], start):
        if row.number == layout.row.number:
            continue  # the lower half of a header
        after = Break.EMPTY_ROW if row.number > last + 1 else after
        last = row.number
        if _is_rule(row):
            after = Break.EMPTY_ROW
        elif _is_header(row, layout) and not form.fault(again := _layout_at(tab, index, form)):
            notes.warn(layout.place(row), _("A repeated header is passed over."))
            if again.row.cells != layout.row.cells:
                _adopt(again, index + again.height, notes)
            else:
                again.columns = layout.columns
            layout, last = again, again.row.number
            after = Break.OTHER_ROW if after is Break.NONE else after
        elif _is_total(row, tab.rows[index - 1], layout):
            notes.warn(layout.place(row), _("A row of totals is passed over."))
            after = Break.OTHER_ROW if after is Break.NONE else after
        elif index == start and all(_REMARK.fullmatch(c) or _RULE.fullmatch(c) for c in row.cells.values()):
            notes.warn(layout.place(row), _("A row of remarks is passed over."))
        else:
            _check_shape(row, layout, disagreeing, notes)
            yield Record(layout, row, after)
            after = Break.NONE


def _count_words(row: Row) -> int:
    return sum(not cell.isdigit() for cell in row.cells.values())


def _layout_at(tab: Tab, index: int, form: Form) -> Layout:
    row = tab.rows[index]
    single = Layout(tab, row, form.keys)
    for below in tab.rows[index + 1 : index + 2]:
        # Merged downwards, a header leaves empty cells below it.
        if single.columns and below.number == row.number + 1:
            double = Layout.of_two_rows(tab, row, below, form.keys)
            gained = double.columns.keys() - single.columns.keys()
            lower = Layout(tab, below, form.keys)
            if len(gained) > 1 and (form.fault(lower) or len(double.columns) > len(lower.columns)):
                return double
    return single


def _adopt(layout: Layout, start: int, notes: Notes) -> None:
    if Role.DATE in layout or Role.HEARTS in layout or layout.rounds:
        layout.drop_row_counter(layout.tab.rows[start : start + ROWS_SEARCHED])
    layout.note_unused(notes)


def _check_titles(layout: Layout, rows: list[Row], notes: Notes) -> None:
    """Sorting a table with its header sinks the header among the rows, and those above must not vanish."""
    named = [row for row in rows if layout.name(row)]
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
    return all(_RULE.fullmatch(cell) for cell in row.cells.values())


def _is_header(row: Row, layout: Layout) -> bool:
    return count_headers(row.cells.values()) >= min(2, len(layout.columns))


def _is_total(row: Row, above: Row, layout: Layout) -> bool:
    if not any(has_sum_word(cell) for cell in row.cells.values()):
        return False
    if (visitor := layout.cell(row, Role.VISITOR)).isalpha() and yes_or_no(visitor) is not None:
        return False  # a visitor mark shows that the row is a person
    if not (name := fold(layout.name(row))):
        return True
    labels = [name, *(fold(layout.cell(row, key)) for key in (Role.DATE, Role.GAME, Role.TABLE))]
    is_a_players_subtotal = SUM_WORD.sub("", name).strip() == fold(layout.name(above)) != name
    return is_a_players_subtotal or any(map(TOTAL.fullmatch, labels))


def _check_shape(row: Row, layout: Layout, disagreeing: set[Key], notes: Notes) -> None:
    if row.width > layout.row.width and (last := max(row.cells)) >= layout.row.width:
        # "12,5" or "Dupont, Jean" without quotes pushes the rest of its line one column on.
        tell = notes.error if layout.tab.delimiter == "," and _ends_in_use(layout) else notes.warn
        tell(
            layout.place_of_column(row, last),
            _("%(cell)s lies past the header's last column. Is there a stray separator on this row?")
            % {"cell": quoted(row.cells[last])},
        )
    for key, columns in layout.columns.items():
        if len(columns) > 1 and key not in disagreeing:
            filled = [column for column in columns if column in row.cells]
            if len({row.cells[column] for column in filled}) > 1:
                disagreeing.add(key)
                notes.error(
                    layout.place_of_column(row, filled[-1]),
                    _("This column and %(other)s mean the same, but differ. Rename or remove the wrong one.")
                    % {"other": layout.place_of_column(row, filled[0])._replace(tab="", row=None)},
                )


def _ends_in_use(layout: Layout) -> bool:
    return layout.row.width - 1 in layout.meanings
