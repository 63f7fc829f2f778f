"""Finds each tab's header, or asks which column is which."""

from collections.abc import Callable, Collection, Mapping
from types import MappingProxyType
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.spreadsheets.answers import NO_ANSWERS, Answers
from games.spreadsheets.formats.tabs import Row, Tab
from games.spreadsheets.layouts.column_notes import show_columns
from games.spreadsheets.layouts.column_roles import SHARED_ROLES, Key, Role
from games.spreadsheets.layouts.header_row import ROWS_SEARCHED, Layout
from games.spreadsheets.notes import WHOLE_FILE, Choice, Notes, Place, quoted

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
    _check_answers([*headers, *unread], form.answers, notes)
    return headers


def pass_over_tab(header: Layout, reason: str, notes: Notes) -> None:
    notes.warn(Place(header.tab.name), _("This tab is passed over. %(reason)s") % {"reason": reason})


def find_header(tab: Tab, form: Form) -> Layout | None:
    if not form.answers.has_header:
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


def _roles(header: Layout) -> set[tuple[Key, int]]:
    return {(m.key, m.nth) for m in header.meanings.values() if m.key not in SHARED_ROLES}


def _nearest_header(tab: Tab, form: Form) -> Layout:
    def nearness(layout: Layout) -> tuple[int, int, int]:
        words = sum(not cell.isdigit() for cell in layout.row.cells.values())
        return len(layout.columns), len(layout.meanings), words

    rows = tab.rows[:ROWS_SEARCHED] if form.answers.has_header else [Row(0, {})]
    return max((form.layout(tab, row) for row in rows), key=nearness)


def _why_unread(header: Layout, form: Form) -> str:
    lack = form.fault(header)
    seen = ", ".join(quoted(cell) for cell in list(header.row.cells.values())[:12])
    shown = _("Row %(number)d has: %(cells)s.") % {"number": header.row.number, "cells": seen}
    return f"{lack} {shown}" if seen else lack


def _ask_what_lacks(header: Layout, form: Form, notes: Notes, *, is_alone: bool) -> None:
    role = lack.role if isinstance(lack := form.fault(header), Lack) else ""
    spare = [
        c for c in header.samples() if c not in header.meanings or header.meanings[c].key is Role.IGNORED
    ]
    names = [header.names.of(column) for column in sorted(spare)[:_MOST_OFFERED]] if role else []
    notes.ask(Place(header.tab.name), _why_unread(header, form), [Choice(name, name, role) for name in names])
    notes.lacks_a_date = role == "date" and is_alone
    notes.may_lack_a_header = not form.answers.has_header or not header.meanings
    show_columns(header, notes)


def _check_answers(headers: list[Layout], answers: Answers, notes: Notes) -> None:
    for column in answers.columns:
        if not any(column in header.names for header in headers):
            notes.error(WHOLE_FILE, _("No column is headed %(header)s.") % {"header": quoted(column)})
