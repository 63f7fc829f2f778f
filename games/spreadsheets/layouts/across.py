"""With players across the top: is each header a player?"""

from django.utils.translation import gettext as _

from games.rules.seating import MIN_PLAYERS
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.column_roles import ANSWERED, Role
from games.spreadsheets.layouts.contents import (
    are_rounds,
    figures_in,
    follows_from,
    is_like_a_whole_name,
    is_total_of_hearts,
)
from games.spreadsheets.layouts.header_row import ROWS_SEARCHED, Layout
from games.spreadsheets.layouts.unread import ROWS_SAMPLED, ask_role
from games.spreadsheets.layouts.wide import shared_words
from games.spreadsheets.matching.spelling import spelling_key
from games.spreadsheets.notes import Notes, leave_out_or_keep, listed, quoted
from games.spreadsheets.values.cells import is_absent

_MOST_EQUAL_BY_CHANCE = 3
_MOST_OFFERED = 30
Scores = list[dict[int, str]]  # for each row, by column


def ask_about_players_across(header: Layout, rows: list[Row], notes: Notes) -> None:
    names = {c: view.fixed[Role.PLAYER] for c, view in header.views.items() if Role.PLAYER in view.fixed}
    new = [
        column
        for column, name in names.items()
        if spelling_key(name) not in header.answers.members and header.meanings[column].rank != ANSWERED
    ]
    scores = [
        {column: cell for column, cell in row.cells.items() if column in names and not is_absent(cell)}
        for row in rows[:ROWS_SAMPLED]
    ]
    if not all(spelling_key(name) in header.answers.members for name in names.values()):
        _ask_about_shared_words(header, list(names.values()), notes)
    if not any(_ask_about_unlikely_player(header, column, scores[:ROWS_SEARCHED], notes) for column in new):
        _confirm_newcomers(header, names, new, scores, notes)


def _ask_about_shared_words(header: Layout, names: list[str], notes: Notes) -> None:
    """The word may be a family's name, or say what the column holds."""
    for word in shared_words(names):
        if header.answers.keeps(word) is None:
            text = _("The headers %(columns)s share the word %(word)s. Keep it in the players' names?")
            text %= {"columns": listed(names[:3]), "word": quoted(word)}
            notes.ask(header.place(header.row), text, leave_out_or_keep(word))


def _ask_about_unlikely_player(header: Layout, column: int, scores: Scores, notes: Notes) -> bool:
    cells = [row[column] for row in scores if column in row]
    others = [cell for row in scores for other, cell in row.items() if other != column]
    numbering = [Role.ROUND] * (bool(cells) and are_rounds(others)) + [Role.GAME, Role.TABLE]
    lacking = [role.value for role in numbering if role not in header]
    roles = [*lacking, "ignore", "own hearts"] if "1" in cells else ["ignore", "own hearts", *lacking]
    is_constant = len(cells) > _MOST_EQUAL_BY_CHANCE and len(set(cells)) == 1
    if len(cells) * 2 > len(scores) and _is_computed(column, scores):
        why = _("The column %(column)s follows from the others, so it may not be a player's.")
        ask_role(header, column, ["own hearts"] * (len(cells) == 1) + roles, notes, why)  # once is chance
    elif is_constant or not all(map(is_total_of_hearts, cells)):
        ask_role(header, column, roles, notes, _("The column %(column)s may not be a player's."))
    else:
        return False
    return True


def _is_computed(column: int, scores: Scores) -> bool:
    """From the scores on its left, or from those on its right."""
    return any(
        follows_from(
            (figure, figures_in(cell for other, cell in row.items() if (other - column) * side > 0))
            for row in scores
            for figure in figures_in([row.get(column, "")])
        )
        for side in (-1, 1)
    )


def _confirm_newcomers(
    header: Layout, names: dict[int, str], new: list[int], scores: Scores, notes: Notes
) -> None:
    """Nothing tells "Bonus" from "Yann", but that a table would be too small without Yann."""
    needed = {column for row in scores if len(row) <= MIN_PLAYERS for column in row}
    whole = {c for c, name in names.items() if is_like_a_whole_name(name)}
    sure = needed | (whole if len(whole) * 2 > len(names) else set())
    unsure = [column for column in new if column not in sure and not header.answers.explains(names[column])]
    if played := [column for column in reversed(unsure) if any(column in row for row in scores)]:
        choices = [
            header.choice(_("%(name)s is no player") % {"name": quoted(names[column])}, {column: "ignore"})
            for column in played[:_MOST_OFFERED]
        ]
        last = [row[played[0]] for row in scores if played[0] in row]
        is_last_low = (
            len(last) > 1 and are_rounds(last) and not are_rounds([c for row in scores for c in row.values()])
        )
        # With the columns that are still empty, so that the week they are filled needs no answer.
        choices.insert(
            is_last_low, header.choice(_("Yes, each is a player"), dict.fromkeys(unsure, "own hearts"))
        )
        text = _("Is each of these new names a player? %(names)s")
        text %= {"names": listed((names[column] for column in unsure), most=len(unsure))}
        notes.ask(header.place_of_column(header.row, played[0]), text, choices)
