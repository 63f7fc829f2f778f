"""Finds each tab's header, or asks which column is which."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.spreadsheets.answers import NO_ANSWERS, Answers, meaning_named
from games.spreadsheets.formats.tabs import Row, Tab
from games.spreadsheets.layouts.column_notes import show_columns
from games.spreadsheets.layouts.column_roles import SHARED_ROLES, Key, Role, count_headers
from games.spreadsheets.layouts.header_row import ROWS_SEARCHED, Layout
from games.spreadsheets.notes import WHOLE_FILE, Choice, Notes, Place, quoted
from games.spreadsheets.values.dates import is_like_a_date

_MOST_OFFERED = 12


class Lack(str):
    """Why a header won't do, when a column in that `role` would settle it."""

    role: str

    def __new__(cls, text: str, role: str) -> "Lack":
        lack = super().__new__(cls, text)
        lack.role = role
        return lack


class Form(NamedTuple):
    """A kind of file: the columns it may have, and why a header won't do ("" if it will)."""

    keys: Collection[Key]
    fault: Callable[[Layout], str]
    arrange: Callable[[Layout], None] = lambda _header: None  # what the columns mean together
    answers: Answers = NO_ANSWERS
    recast: Mapping[Key, Key] = MappingProxyType({})  # what a header's usual meaning is taken for here

    def layout(self, tab: Tab, row: Row, *, height: int = 1) -> Layout:
        layout = Layout(tab, row, self.keys, height=height, answers=self.answers, recast=self.recast)
        self.arrange(layout)
        return layout


def choose_tabs(tabs: list[Tab], form: Form, notes: Notes) -> list[Layout]:
    """The header of each tab that has one. The other tabs are named."""
    if form.answers.has_header is None and len(tabs) == 1 and _starts_with_data(tabs[0], form):
        form = form._replace(answers=replace(form.answers, has_header=False))
    notes.has_no_header = form.answers.has_header is False
    found = [(tab, find_header(tab, form)) for tab in tabs]
    headers = [header for _tab, header in found if header]
    unread = [_nearest_header(tab, form) for tab, header in found if header is None]
    nearest = None if headers else max(unread, key=lambda header: len(header.meanings))
    for header in unread:
        if header is nearest:
            _ask_what_lacks(header, form, notes, is_alone=len(tabs) == 1)
        else:
            pass_over_tab(header, why_unread(header.tab, form)[1], notes)
    for header in headers:
        if header.tab.is_hidden:
            notes.warn(Place(header.tab.name), _("This tab is hidden, and is read all the same."))
    _check_answers([*headers, *unread], form, notes)
    return headers


def pass_over_tab(header: Layout, reason: str, notes: Notes) -> None:
    notes.warn(Place(header.tab.name), _("This tab is passed over. %(reason)s") % {"reason": reason})


def find_header(tab: Tab, form: Form) -> Layout | None:
    if form.answers.has_header is False:
        return None if form.fault(letters := form.layout(tab, Row(0, {}))) else letters
    found = wide = None
    for layout in (layout_at(tab, index, form) for index in range(min(len(tab.rows), ROWS_SEARCHED))):
        if found and (len(found.columns) > 1 or layout.row.number > found.row.number + 10):
            break
        if form.fault(layout):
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
            double = form.layout(tab, Layout.of_two_rows(tab, row, below, form.keys).row, height=2)
            lower = form.layout(tab, below)
            gained = _roles(double) - _roles(single)
            if len(gained) > 1 and (form.fault(lower) or len(_roles(double)) > len(_roles(lower))):
                return double
    return single


def why_unread(tab: Tab, form: Form) -> tuple[int, str]:
    """How near the tab comes to having a header, and what it lacks."""
    nearest = _nearest_header(tab, form)
    return len(nearest.meanings), _why_unread(nearest, form)


def _starts_with_data(tab: Tab, form: Form) -> bool:
    """Offered as headers, a first row's own name and score would be picked, and that row lost."""
    rows, named = tab.rows[:ROWS_SEARCHED], form.answers.columns
    plain = form._replace(answers=replace(form.answers, columns={}))
    if any(count_headers(row.cells.values()) for row in rows) or find_header(tab, plain):
        return False
    if named:
        return all(re.fullmatch("[A-Z]", name) for name in named)
    widest = max(rows, key=lambda row: len(row.cells))
    is_a_grid = any(sum(map(is_like_a_date, row.cells.values())) > 1 for row in (rows[0], widest))
    return not is_a_grid and any(cell[0].isdigit() for cell in widest.cells.values())


def _roles(header: Layout) -> set[tuple[Key, int]]:
    return {(m.key, m.nth) for m in header.meanings.values() if m.key not in SHARED_ROLES}


def _nearest_header(tab: Tab, form: Form) -> Layout:
    def nearness(layout: Layout) -> tuple[int, int, int]:
        words = sum(not cell.isdigit() for cell in layout.row.cells.values())
        return len(layout.columns), len(layout.meanings), words

    rows = [Row(0, {})] if form.answers.has_header is False else tab.rows[:ROWS_SEARCHED]
    return max((form.layout(tab, row) for row in rows), key=nearness)


def _why_unread(header: Layout, form: Form) -> str:
    lack = form.fault(header)
    seen = ", ".join(quoted(cell) for cell in list(header.row.cells.values())[:12])
    shown = _("Row %(number)d has: %(cells)s.") % {"number": header.row.number, "cells": seen}
    return f"{lack} {shown}" if seen else lack


def _ask_what_lacks(header: Layout, form: Form, notes: Notes, *, is_alone: bool) -> None:
    role = lack.role if isinstance(lack := form.fault(header), Lack) else ""
    choices = []
    for column, cells in sorted(header.samples().items()) if role else ():
        if column not in header.meanings or header.meanings[column].key is Role.IGNORED:
            name = header.names.of(column)
            label = name if name == header.row.cells.get(column) else f"{name} ({cells[0][:20]}…)"
            choices.append(Choice(label, name, role))
    notes.ask(Place(header.tab.name), _why_unread(header, form), choices[:_MOST_OFFERED])
    notes.lacks_a_date = role == "date" and is_alone
    notes.may_lack_a_header = not header.meanings
    show_columns(header, notes)


def _check_answers(headers: list[Layout], form: Form, notes: Notes) -> None:
    for column, role in form.answers.columns.items():
        meaning = meaning_named(role)
        if not any(column in header.names for header in headers):
            notes.error(WHOLE_FILE, _("No column is headed %(header)s.") % {"header": quoted(column)})
        elif not meaning or meaning.key not in {*form.keys, *form.recast, Role.IGNORED}:
            notes.error(WHOLE_FILE, _("This kind of file has no %(role)s column.") % {"role": quoted(role)})
