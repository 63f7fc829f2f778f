"""Questions about the columns that are read: one whose cells belie its header, and two for one role."""

from collections import Counter
from dataclasses import replace

from django.utils.translation import gettext as _

from games.names import fold
from games.spreadsheets.answers import role_label, role_name
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.formats.workbook_xml import NOT_CALCULATED
from games.spreadsheets.layouts.column_roles import ANSWERED, LOOSE_RANK, NAME_ROLES, SHARED_ROLES, Key, Role
from games.spreadsheets.layouts.contents import (
    are_hearts,
    are_names,
    are_numbers,
    are_phone_numbers,
    could_be,
    likelihood,
)
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.header_search import Form
from games.spreadsheets.layouts.unread import MOST_ASKED, ROWS_SAMPLED, ask_role, cells_of
from games.spreadsheets.matching.spelling import spelling_key
from games.spreadsheets.notes import Choice, Notes, listed
from games.spreadsheets.values.cells import decimal_number, whole_number, wrong_cell


def ask_about_read_columns(header: Layout, rows: list[Row], notes: Notes) -> None:
    if _ask_about_misfits(header, rows, notes):
        return
    _ask_about_number(header, rows, notes)
    _ask_about_rival_names(header, rows, notes)
    for key in header.columns:
        if key not in (*SHARED_ROLES, Role.PLAYER, Role.NAME):
            _ask_about_rivals(header, key, rows, notes)


def ask_about_formulas(header: Layout, rows: list[Row], form: Form, notes: Notes) -> bool:
    """One that was never calculated has no value to read."""
    used, text = header.used, wrong_cell(NOT_CALCULATED, "")
    rows = [row for row in reversed(rows) if NOT_CALCULATED in row.cells.values()]
    first = {c: row for row in rows for c, cell in row.cells.items() if cell == NOT_CALCULATED and c in used}
    for column in sorted(first)[:MOST_ASKED]:
        place = header.place_of_column(first[column], column)
        if _can_be_left_out(header, column, form):
            choice = header.choice(_("Don't read this column"), {column: "ignore"})
            notes.ask(place, " ".join([text, _("Or can this column be left out?")]), [choice])
        else:
            notes.error(place, text)
    return bool(first)


def _can_be_left_out(header: Layout, column: int, form: Form) -> bool:
    answers = replace(form.answers, columns={**form.answers.columns, header.names.of(column): "ignore"})
    rest = form._replace(answers=answers).layout(header.tab, header.row, height=header.height)
    unread = (cells for other, cells in rest.samples().items() if other not in rest.settled)
    return not (lack := form.lack(rest)) or any(could_be(lack.role, cells) for cells in unread)


def _ask_about_misfits(header: Layout, rows: list[Row], notes: Notes) -> bool:
    """ "Joueur" may number the seats, "Jour" name the day of the week, and "Place" a town."""
    for key, (column, *_rivals) in header.columns.items():
        rank, cells = header.rank(key), cells_of(column, rows)
        if key in NAME_ROLES:
            is_misfit = not header.whole_name and (rank == 0 or column in header.used) and are_numbers(cells)
        else:
            is_loose = key is Role.RANK or (key is Role.DATE and rank > 0)
            is_misfit = is_loose and (are_names(cells) or (key is Role.DATE and are_hearts(cells)))
        if is_misfit and rank != ANSWERED:
            roles = (
                ["ignore", "number", role_name(header.meanings[column])] if key in NAME_ROLES else ["ignore"]
            )
            ask_role(
                header, column, roles, notes, _("The column %(column)s may not be what its header says.")
            )
            return True
    return False


def _ask_about_number(header: Layout, rows: list[Row], notes: Notes) -> None:
    """A bare "N°" may count the rows, or be the night's draw. Beside scores, small ones change nothing."""
    if Role.NUMBER not in header or header.rank(Role.NUMBER) <= 0:
        return
    column, why = (
        header.columns[Role.NUMBER][0],
        _("The column %(column)s may not give members' own numbers."),
    )
    if header.rank(Role.NUMBER) != LOOSE_RANK and not _changes_hands(header, rows):
        cells, names = cells_of(column, rows), [header.columns[role][0] for role in header.name_roles]
        # Our own files put it after the name.
        counts_rows = cells[:3] == ["1", "2", "3"] and column < min(names, default=0)
        if counts_rows or are_phone_numbers(cells):
            ask_role(header, column, ["ignore", "number"], notes, why)
        return
    is_a_count = all(0 < (whole_number(cell) or 0) <= len(rows) for cell in cells_of(column, rows))
    has_names = all(header.name(row) for row in rows if column in row.cells)
    if is_a_count and has_names and Role.BIRTH_DATE not in header.wanted:
        header.recast(Role.NUMBER, Role.IGNORED)
    elif cells_of(column, rows):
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
    rivals = [*read, *(c for c in looser if rank != ANSWERED and could_be(role, cells_of(c, rows)))]
    if len(rivals) < 2 or not any(
        len({_value(row.cells[c]) for c in rivals if c in row.cells}) > 1 for row in rows
    ):
        return
    if key is Role.HEARTS and rank > 0:
        rivals.sort(key=lambda column: likelihood(role, cells_of(column, rows)), reverse=True)
    choices = [header.choice(header.names.of(column), {column: role}) for column in rivals]
    _ask_which(header, rivals, role, choices, notes)


def _ask_about_rival_names(header: Layout, rows: list[Row], notes: Notes) -> None:
    """Like "Joueur" beside "Nom", or beside a first name and a surname."""
    claims = {c: m for c, m in header.meanings.items() if m.key in (Role.PLAYER, Role.NAME) and not m.nth}
    if header.whole_name or header.is_a_row_a_table or any(m.rank == ANSWERED for m in claims.values()):
        return
    halves = [header.columns[role][0] for role in header.name_roles if header.name_roles[1:]]
    wholes = [
        column
        for column, meaning in sorted(claims.items())
        if column not in halves and (cells := cells_of(column, rows))
        if meaning.rank == 0 or are_names(cells) or column in header.used
    ]
    readings = [*filter(None, [halves]), *([column] for column in wholes)]
    if not readings[1:] or not any(_names_differ(row, readings) for row in rows):
        return

    def choice(roles: dict[int, str]) -> Choice:
        others = {column: "ignore" for column in (*halves, *wholes) if column not in roles}
        return header.choice(" + ".join(map(header.names.of, roles)), roles | others)

    pair = halves or sorted(wholes[:2], key=lambda column: claims[column].key is Role.NAME)
    choices = [choice({column: "player"}) for column in wholes]
    are_halves = halves or not any(" " in cell for column in pair for cell in cells_of(column, rows))
    both = choice(dict(zip(pair, ("first name", "last name"), strict=False)))
    choices.insert(0 if are_halves else len(wholes), both)
    _ask_which(header, [*halves, *wholes], "player", choices, notes)


def _names_differ(row: Row, readings: list[list[int]]) -> bool:
    names = (" ".join(row.cells.get(column, "") for column in reading).strip() for reading in readings)
    return len({spelling_key(name) for name in names if name}) > 1


def _value(cell: str) -> object:
    return fold(cell) if (number := decimal_number(cell)) is None else number


def _ask_which(header: Layout, columns: list[int], role: str, choices: list[Choice], notes: Notes) -> None:
    names = list(map(header.names.of, columns))
    text = _("The columns %(columns)s differ. Which is the “%(role)s” column?")
    if len({header.row.cells.get(column) for column in columns}) < len(columns):
        text += " " + _("If they are lists side by side, put one under the other, and send the file again.")
    place = header.place_of_column(header.row, columns[0])
    notes.ask(place, text % {"columns": listed(names), "role": role_label(role)}, choices)
