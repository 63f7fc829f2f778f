"""Who is left out of a list of people by their status. A status that isn't known is asked about."""

import re

from django.utils.translation import gettext as _

from games.names import fold
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.unread import MOST_ASKED
from games.spreadsheets.notes import Notes, leave_out_or_keep, quoted

_CALLED_OFF = re.compile("remboursee?s?|annulee?s?|refunded|cancell?ed")
_NOT_COMING = re.compile("desistee?|forfait|withdrawn|liste d attente|wait(?:ing)? ?list(?:ed)?")
_STANDS = re.compile("|(?:valid|confirm|pay)ee?s?|inscrite?|confirmed|paid|registered|attending|checked in")
_NEGATION = re.compile(r"\b(?:not?|non|pas)\b")


def is_like_a_status(cell: str) -> bool:
    words = fold(cell[:200])
    return bool(
        _CALLED_OFF.search(words) or _NOT_COMING.fullmatch(words) or (words and _STANDS.fullmatch(words))
    )


def ask_about_statuses(header: Layout, rows: list[Row], notes: Notes) -> None:
    for column in header.columns.get(Role.STATUS, ()):
        first_rows = {fold(row.cells[column]): row for row in reversed(rows) if column in row.cells}
        known = {row.cells[column]: _keeps(header, row.cells[column]) for row in first_rows.values()}
        notes.statuses |= {status: keep for status, keep in known.items() if keep is not None}
        unknown = [row for row in first_rows.values() if known[row.cells[column]] is None]
        for row in sorted(unknown, key=lambda row: row.number)[:MOST_ASKED]:
            status = row.cells[column]
            choices = leave_out_or_keep(status)
            if bool(_NEGATION.search(fold(status))) == is_like_a_status(status):
                choices.reverse()
            choices.append(header.choice(_("Don't read this column"), {column: "ignore"}))
            text = _("Are people with the status %(status)s imported?") % {"status": quoted(status)}
            notes.ask(header.place_of_column(row, column), text, choices)


def is_left_out(header: Layout, row: Row, notes: Notes) -> bool:
    for column in header.columns.get(Role.STATUS, ()):
        if column in row.cells and not _keeps(header, row.cells[column]):
            text = _("%(name)s is left out, since the status is %(status)s.")
            details = {"name": quoted(header.name(row)), "status": quoted(row.cells[column])}
            notes.warn(header.place_of_column(row, column), text % details)
            return True
    return False


def _keeps(header: Layout, status: str) -> bool | None:
    if (answer := header.answers.keeps(status)) is not None:
        return answer
    words = fold(status[:200])
    # One who won't play a tournament may still be a member, and one who forfeits a game sat at its table.
    is_sign_up = Role.TEAM in header.wanted and Role.HEARTS not in header.wanted
    if _CALLED_OFF.fullmatch(words) or (is_sign_up and _NOT_COMING.fullmatch(words)):
        return False
    return True if _STANDS.fullmatch(words) else None
