"""Questions about titles: what "Poule A" numbers, and whether "Concours du 5 mars" dates the rows below."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.bets import HEARTS_AT_AN_END
from games.spreadsheets.answers import Answers, header_digest, header_key, role_label
from games.spreadsheets.formats.tabs import Tab
from games.spreadsheets.layouts.block_titles import Heading, heading, titles_above, titles_below
from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.contents import figures_in
from games.spreadsheets.layouts.header_row import ROWS_SEARCHED, Layout
from games.spreadsheets.layouts.line import Line
from games.spreadsheets.layouts.unread import MOST_ASKED, ROWS_SAMPLED
from games.spreadsheets.notes import Answer, Choice, Notes, Place, ShownColumn, listed, quoted
from games.spreadsheets.values.dates import may_be_one_day

_ROLES_OF_TITLES = (Role.DATE, Role.GAME, Role.TABLE, Role.IGNORED)
# An answer about "Feuil1" would hold for nearly every later workbook.
_UNNAMED_TAB = re.compile("Feuil|Feuille|Sheet|Tabelle|Hoja|Blad|Foglio")
_ROWS_TO_A_DATE = 3  # below a title, past another title and a repeated header


class _Title(NamedTuple):
    word: str
    number: int
    at: int  # the index of its row, in the tab
    day: str


def words_of_titles(tab: Tab, answers: Answers) -> set[str]:
    """By `header_key`, since an answer names such a word as it would a column."""
    titles = [tab.name, *(" ".join(row.cells.values()) for row in tab.rows[:ROWS_SEARCHED])]
    at_the_top = filter(None, (heading(text, answers) for text in titles))
    headings = [*at_the_top, *(found for _at, found in _headings(tab, answers))]
    return {header_key(words) for found in headings for words in (*found.numbered, found.beside_a_date)}


def dates_in_titles(header: Layout) -> list[Choice]:
    """For a tab that has no date."""
    return [
        Choice(
            _("None: the date is in %(title)s") % {"title": quoted(text)},
            (Answer("columns", "date", found.beside_a_date),),
        )
        for text in (*(text for text, _place in titles_above(header)), *titles_below(header))
        if (found := heading(text, header.answers)) and found.beside_a_date
    ]


def ask_about_titles(header: Layout, notes: Notes) -> None:
    headings = list(_headings(header.tab, header.answers))
    _show_answers(header, headings, notes)
    _ask_about_numbered_titles(header, headings, notes)
    _ask_about_dated_titles(header, headings, notes)
    if Role.DATE not in header:
        _ask_about_stale_title(header, notes)


def ask_about_numbered_tabs(
    sheets: Iterable[tuple[object, list[Line]]], answers: Answers, notes: Notes
) -> bool:
    """Like "Tour 1" and "Tour 2", if they give other results for one date, game and table."""
    first_at: dict[object, list[Line]] = {}
    for place, lines in sheets:
        first = first_at.setdefault(place, lines)
        names = [first[0].layout.tab.name, lines[0].layout.tab.name]
        if first is lines or {(x.player, x.total) for x in first} == {(x.player, x.total) for x in lines}:
            continue
        one, other = (found.numbered if (found := heading(name, answers)) else {} for name in names)
        is_same_table = {line.player for line in first} == {line.player for line in lines}
        may_be = {"table": not lines[0].has_table and not is_same_table, "game": not lines[0].has_game}
        roles = [role for role in may_be if may_be[role]]
        for word in (word for word in one if one[word] != other.get(word, one[word])):
            if roles and not answers.role_of(word) and not _UNNAMED_TAB.fullmatch(word):
                text = _("The tabs %(tabs)s hold the same evening. What does %(word)s number?")
                text %= {"tabs": listed(names), "word": quoted(word)}
                notes.ask(Place(names[1]), text, _choices(word, roles))
                return True
    return False


def _choices(words: str, roles: Iterable[str]) -> list[Choice]:
    return [Choice(role_label(role), (Answer("columns", role, words),)) for role in roles]


def _show_answers(header: Layout, headings: list[tuple[int, Heading]], notes: Notes) -> None:
    """As columns, so that the club remembers them, and the preview can change them."""
    above = [text for text, _place in titles_above(header)]
    for text in above + [_text(header, at) for at, _found in headings]:
        found = heading(text, header.answers)
        for words in (*found.numbered, found.beside_a_date) if found else ():
            if (role := header.answers.role_of(words)) in _ROLES_OF_TITLES:
                notes.columns.setdefault(words, ShownColumn(words, words, role, [text], header_digest(words)))


def _ask_about_dated_titles(header: Layout, headings: list[tuple[int, Heading]], notes: Notes) -> None:
    """Like "Rattrapage du 24/09/2026", above players who have no date of their own."""
    answers, asked = header.answers, len(notes.questions)
    for at, (_cells, _numbered, words) in headings:
        if words and at >= header.start and not answers.role_of(words) and _day_below(header, at) == "":
            labels = {"date": _("Yes, it is their date"), "ignore": _("No, it is a remark")}
            choices = [Choice(label, (Answer("columns", role, words),)) for role, label in labels.items()]
            text = _("Does %(title)s give the date of the rows below?") % {"title": quoted(_text(header, at))}
            notes.ask(header.place(header.tab.rows[at]), text, choices)
        if len(notes.questions) >= asked + MOST_ASKED:
            return


def _ask_about_stale_title(header: Layout, notes: Notes) -> None:
    """A copy of last week's tab is renamed, and keeps its title."""
    tab, answers = header.tab.name, header.answers
    found = (heading(text, answers) for text, _place in titles_above(header))
    named, *titles = (said.cells.get(Role.DATE, "") if said else "" for said in found)
    titled = next(filter(None, reversed(titles)), "")
    if may_be_one_day(named, titled) or answers.keeps(titled) is False or answers.keeps(f"{tab}: {titled}"):
        return
    choices = [
        Choice(named, (Answer("kept", False, titled),)),
        Choice(titled, (Answer("kept", True, f"{tab}: {titled}"),)),
    ]
    notes.ask(Place(tab), _("This tab's name and its title give two dates. Which is right?"), choices)


def _ask_about_numbered_titles(header: Layout, headings: list[tuple[int, Heading]], notes: Notes) -> None:
    given = {*header.columns, *header.numbered, *(role for _at, found in headings for role in found.cells)}
    for titles in list(_by_word(header, headings).values())[:MOST_ASKED]:
        word, texts = titles[0].word, [_text(header, title.at) for title in titles[:3]]
        if header.answers.role_of(word) in _ROLES_OF_TITLES:
            continue
        if roles := [role.value for role in _likely_roles(header, titles) if role not in given]:
            text = _("The rows %(titles)s part an evening's players. What does %(word)s number?")
            text %= {"titles": listed(texts), "word": quoted(word)}
            notes.ask(header.place(header.tab.rows[titles[0].at]), text, _choices(word, (*roles, "ignore")))


def _headings(tab: Tab, answers: Answers) -> Iterator[tuple[int, Heading]]:
    for at, row in enumerate(tab.rows):
        if len(row.cells) == 1 and (found := heading(" ".join(row.cells.values()), answers)):
            yield at, found


def _by_word(header: Layout, headings: list[tuple[int, Heading]]) -> dict[str, list[_Title]]:
    titles, day = defaultdict(list), ""
    for at, found in headings:
        day = _day_below(header, at) or found.cells.get(Role.DATE, day)
        for word, number in found.numbered.items():
            if word not in header.names:
                titles[header_key(word)].append(_Title(word, number, at, day))
    return titles


def _likely_roles(header: Layout, titles: list[_Title]) -> list[Role]:
    """The likelier first, as the first evening that has two of the titles shows it."""
    parted = (a for a, b in pairwise(titles) if a.day == b.day and a.number != b.number)
    if not (first := next(parted, None)):
        return []
    restarts = (b.at for a, b in pairwise(titles) if a.day != b.day or b.number < a.number)
    rows = header.tab.rows[first.at : next((at for at in restarts if at > first.at), first.at + ROWS_SAMPLED)]
    lines = [
        (reader.name(row), max(hearts))
        for row in rows
        for reader in set(header.views.values()) or {header}
        if (hearts := figures_in(row.cells.get(column, "") for column in reader.score_columns))
    ]
    if len(dict(lines)) == len(lines) and not header.is_a_row_a_table:
        return [Role.TABLE, Role.GAME]
    could_be_rounds = not header.rounds and all(hearts <= HEARTS_AT_AN_END for _name, hearts in lines)
    return [] if could_be_rounds else [Role.GAME, Role.TABLE]


def _day_below(header: Layout, at: int) -> str | None:
    """The date cell of the first player under a title. None if no player follows."""
    below = header.tab.rows[at + 1 : at + 1 + _ROWS_TO_A_DATE]
    played = (row for row in below if len(row.cells) > 1 and row.cells != header.row.cells)
    return next((header.cell(row, Role.DATE) for row in played), None)


def _text(header: Layout, at: int) -> str:
    return " ".join(header.tab.rows[at].cells.values())
