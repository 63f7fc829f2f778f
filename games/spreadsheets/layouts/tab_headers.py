"""Which tabs are read. A tab that may matter and can't be read is a question."""

from django.utils.translation import gettext as _

from games.rules.seating import MIN_PLAYERS
from games.spreadsheets.answers import Answers, header_key, meaning_named, subject_digest
from games.spreadsheets.formats.tabs import Tab
from games.spreadsheets.layouts.column_notes import show_columns, show_rows
from games.spreadsheets.layouts.column_roles import Role, meaning_of
from games.spreadsheets.layouts.contents import could_be
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.header_search import Form, Lack, header_of, headers_learnt, may_be_data
from games.spreadsheets.layouts.proposals import proposals_for
from games.spreadsheets.layouts.title_questions import dates_in_titles, words_of_titles
from games.spreadsheets.notes import WHOLE_FILE, Answer, Choice, Notes, Place, Unreadable, listed, quoted
from games.spreadsheets.values.dates import is_like_a_date


def picked_tabs(tabs: list[Tab], answers: Answers, notes: Notes) -> list[Tab]:
    notes.tabs = [tab.name for tab in tabs]
    if notes.tabs == [""]:  # a text file has no tab to pick
        return tabs
    keys = {header_key(name) for name in notes.tabs}
    notes.picked_tabs = list(_recalled_tabs(answers, notes) if answers.tabs is None else answers.tabs)
    for name in notes.picked_tabs:
        if header_key(name) not in keys:
            text = _("No tab is named %(name)s. The file has: %(tabs)s.")
            raise Unreadable(text % {"name": quoted(name), "tabs": listed(notes.tabs)})
    picked = set(map(header_key, notes.picked_tabs)) or keys
    if answers.destination and answers.tabs is not None:
        # An evening's tab that is left out today may be the one that is filled next week.
        lasting = (name for name in notes.tabs if not is_like_a_date(name))
        notes.learnt |= {_digest(name, answers): str(header_key(name) in picked) for name in lasting}
    return [tab for tab in tabs if header_key(tab.name) in picked]


def _recalled_tabs(answers: Answers, notes: Notes) -> list[str]:
    """All but those left out last time, if the file still has one that was picked."""
    was_read = {name: answers.remembered.get(_digest(name, answers)) for name in notes.tabs}
    if not {"True", "False"} <= set(was_read.values()):
        return []
    for name in (name for name in notes.tabs if was_read[name] == "False"):
        pass_over_tab(name, _("It was left out last time."), notes)
    return [name for name in notes.tabs if was_read[name] != "False"]


def _digest(tab: str, answers: Answers) -> str:
    return subject_digest("tab", f"{answers.destination} {header_key(tab)}")


def choose_tabs(tabs: list[Tab], form: Form, notes: Notes) -> list[Layout]:
    """The header of each tab to read, or none until a question is answered. The other tabs are named."""
    picked = {tab.name for tab in picked_tabs(tabs, form.answers, notes)}
    every = [header_of(tab, form) for tab in tabs]
    _check_answers(every, form, notes)
    lacks = {header: form.lack(header) for header in every if header.tab.name in picked}
    complete = [header for header, lack in lacks.items() if not lack]
    unread = {header: lack for header, lack in lacks.items() if lack}
    must_read_all = form.answers.tabs or not complete
    if wanted := [header for header in unread if must_read_all or form.answers.keeps(header.tab.name)]:
        largest = max(wanted, key=_size)
        _ask_what_lacks(largest, unread[largest], notes)
        notes.lacks_a_date = [lack.role for lack in unread.values()].count("date") == 1 and (
            unread[largest].role == "date"
        )
        return []
    show_rows(complete[0], notes)
    for header, lack in unread.items():
        if form.answers.keeps(header.tab.name) is not False and _may_matter(header, complete, form):
            _ask_about_tab(header, lack.text, notes)
        else:
            pass_over_tab(header.tab.name, _why_unread(header, lack), notes)
    complete = _without_unwanted(_without_results(complete, form, notes), form, notes)
    for header in complete:
        notes.learnt |= headers_learnt(header.tab, form.answers)
        if header.tab.is_hidden:
            notes.warn(Place(header.tab.name), _("This tab is hidden, and is read all the same."))
        if not header.row.number:
            notes.warn(Place(header.tab.name), _("There is no header, so the first row is read too."))
    return [] if notes.questions else complete


def _without_results(headers: list[Layout], form: Form, notes: Notes) -> list[Layout]:
    meanings = {h: filter(None, map(meaning_of, h.row.cells.values())) for h in headers}
    others = [h for h in headers if not any(m.key in form.signs_of_results for m in meanings[h])]
    for header in (header for header in headers if others and header not in others):
        pass_over_tab(header.tab.name, _("It holds results, so another tab is read."), notes)
    return others or headers


def _without_unwanted(headers: list[Layout], form: Form, notes: Notes) -> list[Layout]:
    """Every tab of results is more evenings, but a second list of people may be of those who have left."""
    if form.needs != ("player",) or form.answers.tabs or not headers[1:]:
        return headers
    wanted = [header for header in headers if form.answers.keeps(header.tab.name) is not False] or headers
    for header in headers:
        name = header.tab.name
        was_picked = form.answers.remembered.get(_digest(name, form.answers)) == "True"
        if header not in wanted:
            pass_over_tab(name, _("The club chose to leave it out."), notes)
        elif header is not wanted[0] and not was_picked and not form.answers.keeps(name):
            _ask_about_tab(header, _("It is another list of names."), notes)
    return wanted


def pass_over_tab(tab: str, reason: str, notes: Notes) -> None:
    notes.warn(Place(tab), _("This tab is passed over. %(reason)s") % {"reason": reason})


def _size(header: Layout) -> int:
    return sum(len(row.cells) for row in header.tab.rows)


def _may_matter(header: Layout, read: list[Layout], form: Form) -> bool:
    """Any tab may hold another evening's results. A list or a ranking is seldom in the smaller tab."""
    if header.first_rows and any(header.row.cells == other.row.cells for other in read):
        return True
    if "date" in form.needs and len(header.first_rows) >= MIN_PLAYERS and is_like_a_date(header.tab.name):
        return True
    columns = header.samples().values()
    has_all = all(any(could_be(role, cells) for cells in columns) for role in form.needs)
    return has_all and ("date" in form.needs or _size(header) > max(map(_size, read)))


def _ask_about_tab(header: Layout, why: str, notes: Notes) -> None:
    name = header.tab.name
    choices = [
        Choice(_("Read it too"), (Answer("kept", True, name),)),
        Choice(_("Read it alone"), (Answer("tabs", [name]),)),
        Choice(_("Leave out"), (Answer("kept", False, name),)),
    ]
    text = _("Should the tab %(name)s be read?") % {"name": quoted(name)}
    notes.ask(Place(name), f"{text} {why}", choices)


def _why_unread(header: Layout, lack: Lack) -> str:
    seen = listed(header.row.cells.values())
    shown = _("Row %(number)d has: %(cells)s.") % {"number": header.row.number, "cells": seen}
    return f"{lack.text} {shown}" if seen else lack.text


def _ask_what_lacks(header: Layout, lack: Lack, notes: Notes) -> None:
    place = Place(header.tab.name)
    show_rows(header, notes)
    show_columns(header, notes)
    titles = dates_in_titles(header) if lack.role == Role.DATE else []
    if may_be_data(header):
        text = _("Is this row a header? It has: %(cells)s.") % {"cells": listed(header.row.cells.values())}
        choices = [
            Choice(_("This file has no header"), (Answer("header_row", 0),)),
            Choice(_("It is the header"), (Answer("header_row", header.row.number),)),
        ]
        notes.ask(place._replace(row=header.row.number), text, choices)
    elif choices := [*titles, *proposals_for(header, lack.role)] if lack.role else []:
        notes.ask(place, _why_unread(header, lack), choices, role=lack.role)
    else:
        notes.error(place, _why_unread(header, lack))


def _check_answers(headers: list[Layout], form: Form, notes: Notes) -> None:
    for column, role in form.answers.columns.items():
        meaning = meaning_named(role)
        titles = (header_key(column) in words_of_titles(header.tab, form.answers) for header in headers)
        if not any(column in header.names for header in headers) and not any(titles):
            notes.error(WHOLE_FILE, _("No column is headed %(header)s.") % {"header": quoted(column)})
        elif not meaning or meaning.key not in {*form.keys, *form.recast, Role.IGNORED}:
            notes.error(WHOLE_FILE, _("This kind of file has no %(role)s column.") % {"role": quoted(role)})
