"""Rows such as "Poule A" and "Poule B" above an evening's players: do they start tables, or games?"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.bets import HEARTS_AT_AN_END
from games.spreadsheets.answers import Answers, header_digest, header_key, role_label
from games.spreadsheets.formats.tabs import Row, Tab
from games.spreadsheets.layouts.block_titles import Heading, heading
from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.contents import figures_in
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.unread import MOST_ASKED, ROWS_SAMPLED
from games.spreadsheets.notes import Answer, Choice, Notes, ShownColumn, listed, quoted

_ROWS_TO_A_DATE = 3  # below a title, past another title and a repeated header


class _Title(NamedTuple):
    word: str
    number: int
    at: int  # the index of its row, in the tab
    day: str


def words_of_titles(tab: Tab, answers: Answers) -> set[str]:
    """By `header_key`, since an answer names such a word as it would a column."""
    return {header_key(word) for _at, found in _headings(tab, answers) for word in found.numbered}


def ask_about_numbered_titles(header: Layout, notes: Notes) -> None:
    rows, headings = header.tab.rows, list(_headings(header.tab, header.answers))
    given = {*header.columns, *header.numbered, *(role for _at, found in headings for role in found.cells)}
    for titles in list(_by_word(header, headings).values())[:MOST_ASKED]:
        word, texts = titles[0].word, [_text(rows[title.at]) for title in titles[:3]]
        if (told := header.answers.role_of(word)) in (Role.GAME, Role.TABLE, Role.IGNORED):
            notes.columns.setdefault(word, ShownColumn(word, word, told, texts, header_digest(word)))
        elif roles := [role.value for role in _likely_roles(header, titles) if role not in given]:
            text = _("The rows %(titles)s part an evening's players. What does %(word)s number?")
            text %= {"titles": listed(texts), "word": quoted(word)}
            choices = [Choice(role_label(r), (Answer("columns", r, word),)) for r in (*roles, "ignore")]
            notes.ask(header.place(rows[titles[0].at]), text, choices)


def _headings(tab: Tab, answers: Answers) -> Iterator[tuple[int, Heading]]:
    for at, row in enumerate(tab.rows):
        if len(row.cells) == 1 and (found := heading(_text(row), answers)):
            yield at, found


def _by_word(header: Layout, headings: list[tuple[int, Heading]]) -> dict[str, list[_Title]]:
    titles, day = defaultdict(list), ""
    for at, found in headings:
        below = header.tab.rows[at + 1 : at + 1 + _ROWS_TO_A_DATE]
        played = (row for row in below if len(row.cells) > 1 and row.cells != header.row.cells)
        day = next((header.cell(row, Role.DATE) for row in played), "") or found.cells.get(Role.DATE, day)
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


def _text(row: Row) -> str:
    return " ".join(row.cells.values())
