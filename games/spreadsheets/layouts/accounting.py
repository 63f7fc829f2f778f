"""Questions that any kind of file may raise: two columns for one role, and a column that isn't read."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from games.names import fold
from games.spreadsheets.answers import role_label, role_name
from games.spreadsheets.formats.tabs import NOT_CALCULATED, Row
from games.spreadsheets.layouts.column_roles import (
    ANSWERED,
    LOOSE_RANK,
    NAME_ROLES,
    SHARED_ROLES,
    Key,
    Role,
    meaning_of,
)
from games.spreadsheets.layouts.contents import (
    are_hearts,
    are_names,
    are_numbers,
    could_be,
    is_total_of_hearts,
)
from games.spreadsheets.layouts.header_row import HALVES, ROWS_SEARCHED, Layout
from games.spreadsheets.matching.spelling import spelling_key
from games.spreadsheets.notes import Notes, listed, quoted
from games.spreadsheets.values.cells import decimal_number, whole_number, wrong_cell

ROWS_SAMPLED = 5 * ROWS_SEARCHED
_MOST_COLUMNS = 200


def account_for_columns(header: Layout, rows: list[Row], notes: Notes) -> None:
    if _ask_about_formulas(header, rows, notes):
        return
    _ask_about_number(header, rows, notes)
    _ask_about_rival_names(header, rows, notes)
    _ask_about_half_a_name(header, rows, notes)
    for key in header.columns:
        if key not in (*SHARED_ROLES, Role.PLAYER, Role.NAME):
            _ask_about_rivals(header, key, rows, notes)


def cells_of(column: int, rows: Sequence[Row]) -> list[str]:
    """The first filled ones."""
    return [row.cells[column] for row in rows[:ROWS_SAMPLED] if column in row.cells]


def unread_columns(header: Layout, rows: Sequence[Row]) -> dict[int, list[str]]:
    """The filled columns that neither a header nor an answer accounts for, with their first cells."""
    filled = {column for row in rows[:ROWS_SAMPLED] for column in row.cells} - header.settled
    return {
        column: cells_of(column, rows)
        for column in sorted(filled)[:_MOST_COLUMNS]
        if (meaning := meaning_of(header.row.cells.get(column, ""))) is None
        or meaning.rank == LOOSE_RANK
        or (header.views and meaning.key in (*NAME_ROLES, Role.HEARTS))
    }


def ask_role(header: Layout, column: int, roles: Iterable[str], notes: Notes, why: str = "") -> None:
    """`roles` has the likeliest first. `why` is a sentence about %(column)s."""
    why = why or _("The column %(column)s isn't read, but may matter.")
    first_cells = list(dict.fromkeys(cells_of(column, header.first_rows)))[:3]
    asked = _("What does it hold? It starts with %(cells)s.") % {"cells": listed(first_cells)}
    notes.ask(
        header.place_of_column(header.row, column),
        f"{why % {'column': quoted(header.names.of(column))}} {asked}",
        [header.choice(role_label(role), {column: role}) for role in dict.fromkeys(roles)],
    )


def _ask_about_formulas(header: Layout, rows: list[Row], notes: Notes) -> bool:
    """One that was never calculated reads as empty, or as 0."""
    used, numbers = header.used, {row.number: row for row in rows if header.tab.uncalculated}
    spots = [
        (number, column) for number, column in header.tab.uncalculated if column in used and number in numbers
    ]
    first_rows = {column: number for number, column in sorted(spots, reverse=True)}
    for column, number in sorted(first_rows.items()):
        text = " ".join([wrong_cell(NOT_CALCULATED, ""), _("Or can this column be left out?")])
        choice = header.choice(_("Don't read this column"), {column: "ignore"})
        notes.ask(header.place_of_column(numbers[number], column), text, [choice])
    return bool(spots)


def _ask_about_number(header: Layout, rows: list[Row], notes: Notes) -> None:
    """A bare "N°" may count the rows, or be the night's draw. Beside scores, small ones change nothing."""
    if Role.NUMBER not in header or header.rank(Role.NUMBER) <= 0:
        return
    if header.rank(Role.NUMBER) != LOOSE_RANK and not _changes_hands(header, rows):
        return
    column = header.columns[Role.NUMBER][0]
    is_a_count = all(0 < (whole_number(cell) or 0) <= len(rows) for cell in cells_of(column, rows))
    has_names = all(header.name(row) for row in rows if column in row.cells)
    if is_a_count and has_names and Role.BIRTH_DATE not in header.wanted:
        header.drop(Role.NUMBER)
    elif cells_of(column, rows):
        why = _("The column %(column)s may not give members' own numbers.")
        ask_role(header, column, ["ignore", "number"] if is_a_count else ["number", "ignore"], notes, why)


def _changes_hands(header: Layout, rows: list[Row]) -> bool:
    """Whether several numbers each go to several names, which is more than a slip."""
    named = (
        (header.cell(row, Role.NUMBER), spelling_key(header.name(row)))
        for row in rows[:ROWS_SAMPLED]
        if header.name(row)
    )
    owners = Counter(number for number, _name in set(named) if number)
    return sum(count > 1 for count in owners.values()) * 2 > len(owners) > 1


def _ask_about_rivals(header: Layout, key: Key, rows: list[Row], notes: Notes) -> None:
    read = header.columns[key]
    role, rank = role_name(header.meanings[read[0]]), header.rank(key)
    looser = [
        c
        for c, m in header.meanings.items()
        if m[::2] == (key, 0) and c not in read and c not in header.views
    ]
    if key is Role.HEARTS and rank > 0 and not header.rounds:
        # "Points" may be those of the places, with the hearts under a word that isn't known.
        looser += [
            column
            for column, cells in unread_columns(header, rows).items()
            if column not in header.meanings and all(map(is_total_of_hearts, cells)) and len(set(cells)) > 2
        ]
    rivals = [*read, *(c for c in looser if rank != ANSWERED and could_be(role, cells_of(c, rows)))]
    if len(rivals) < 2 or not any(
        len({_value(row.cells[c]) for c in rivals if c in row.cells}) > 1 for row in rows
    ):
        return
    if key is Role.HEARTS and rank > 0:
        rivals.sort(key=lambda column: _likeness_to_hearts(cells_of(column, rows)), reverse=True)
    names = [header.names.of(column) for column in rivals]
    choices = [header.choice(name, {column: role}) for column, name in zip(rivals, names, strict=True)]
    notes.ask(header.place_of_column(header.row, rivals[0]), _which_of(names, role), choices)


def _likeness_to_hearts(cells: list[str]) -> tuple[bool, int, int]:
    """Points for places are few and small, and hearts vary."""
    return are_hearts(cells), len(set(cells)), sum(whole_number(cell) or 0 for cell in cells)


def _ask_about_rival_names(header: Layout, rows: list[Row], notes: Notes) -> None:
    """Like "Joueur" beside "Nom", or beside a first name and a surname."""
    claims = {
        c: m
        for c, m in header.meanings.items()
        if m.key in NAME_ROLES and not m.nth and c not in header.views
    }
    if header.whole_name or any(m.rank == ANSWERED and m.key not in HALVES for m in claims.values()):
        return None
    halves = [role for role in header.name_roles if len(header.name_roles) > 1]
    is_one_name = bool(set(halves) & set(HALVES))
    joined = [header.columns[role][0] for role in halves] if is_one_name else []
    for column in joined:
        if claims[column].rank != ANSWERED and are_numbers(cells_of(column, rows)):
            why = _("The column %(column)s may not be a player's.")
            return ask_role(header, column, ["ignore", "number", "last name"], notes, why)
    wholes = [
        column
        for column, meaning in claims.items()
        if meaning.key not in HALVES
        and column not in joined
        and (cells := cells_of(column, rows))
        and (meaning.rank == 0 or are_names(cells) or column in header.used)
    ]
    if wholes and not joined and not any(are_names(cells_of(column, rows)) for column in wholes):
        wholes += [column for column, cells in unread_columns(header, rows).items() if are_names(cells)]
    readings = [*([joined] if joined else []), *([column] for column in wholes)]
    if len(readings) > 1 and any(_names_differ(row, readings) for row in rows):
        readings.sort(key=lambda reading: not are_names(cells_of(reading[0], rows)))
        labels = [" + ".join(map(header.names.of, reading)) for reading in readings]
        ignored = dict.fromkeys([*joined, *wholes], "ignore")
        choices = [
            header.choice(label, dict.fromkeys(wholes, "ignore"))
            if reading is joined
            else header.choice(
                label, {reading[0]: "player"} | {c: r for c, r in ignored.items() if c != reading[0]}
            )
            for label, reading in zip(labels, readings, strict=True)
        ]
        if not joined and len(wholes) == 2 and all(are_names(cells_of(c, rows)) for c in wholes):
            first, last = sorted(wholes, key=lambda column: claims[column].key is Role.NAME)
            label = f"{header.names.of(first)} + {header.names.of(last)}"
            choices.append(header.choice(label, {first: "first name", last: "last name"}))
        notes.ask(header.place_of_column(header.row, readings[0][0]), _which_of(labels, "player"), choices)
    return None


def _ask_about_half_a_name(header: Layout, rows: list[Row], notes: Notes) -> None:
    """Beside names of one word, another column of names may be their other half."""
    if len(header.name_roles) != 1 or not header.row.cells:
        return
    names = cells_of(header.columns[header.name_roles[0]][0], rows)
    if sum(" " in name for name in names) * 2 >= len(names):
        return
    for column, cells in unread_columns(header, rows).items():
        pairs = set(zip(names, cells, strict=False))
        is_one_each = len(cells) == len(names) and len(pairs) == len(set(names))
        if (
            is_one_each
            and are_names(cells)
            and not any(map(meaning_of, cells))
            and len(set(cells)) * 4 > len(pairs) * 3
        ):
            half = "first name" if header.name_roles[0] in (Role.NAME, Role.LAST_NAME) else "last name"
            ask_role(header, column, [half, "player", "ignore"], notes)


def _names_differ(row: Row, readings: list[list[int]]) -> bool:
    words = [set(fold(" ".join(row.cells.get(c, "") for c in reading)).split()) for reading in readings]
    return not all(some <= max(words, key=len) for some in words)


def _value(cell: str) -> object:
    return fold(cell) if (number := decimal_number(cell)) is None else number


def _which_of(names: list[str], role: str) -> str:
    text = _("The columns %(columns)s differ. Which is the “%(role)s” column?")
    return text % {"columns": listed(names), "role": role_label(role)}
