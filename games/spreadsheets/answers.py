"""What the organiser has said about a file, so that it needn't be guessed."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.names import fold
from games.spreadsheets.layouts.column_roles import ANSWERED, Meaning, Role
from games.spreadsheets.notes import Choice

# Who a spelling is, when it is no member. A name can't start with a line break.
NEW_MEMBER, VISITOR = "\nnew", "\nvisitor"

_ROLES = {
    "date": (Role.DATE, pgettext_lazy("role", "Date")),
    "game": (Role.GAME, pgettext_lazy("role", "Game number")),
    "table": (Role.TABLE, pgettext_lazy("role", "Table")),
    "round": (Role.ROUND, pgettext_lazy("role", "Round number")),
    "player": (Role.PLAYER, pgettext_lazy("role", "Name")),
    "surname first": (Role.PLAYER, pgettext_lazy("role", "Name, surname first")),
    "first name": (Role.FIRST_NAME, pgettext_lazy("role", "First name")),
    "last name": (Role.LAST_NAME, pgettext_lazy("role", "Surname")),
    "public name": (Role.PUBLIC_NAME, pgettext_lazy("role", "Public name")),
    "hearts": (Role.HEARTS, pgettext_lazy("role", "Hearts")),
    "own hearts": (Role.OWN_HEARTS, pgettext_lazy("role", "This player's hearts")),
    "rank": (Role.RANK, pgettext_lazy("role", "Rank")),
    "points": (Role.POINTS, pgettext_lazy("role", "Total points")),
    "added points": (Role.ADDED_POINTS, pgettext_lazy("role", "Points to add up")),
    "number": (Role.NUMBER, pgettext_lazy("role", "Member number")),
    "birth date": (Role.BIRTH_DATE, pgettext_lazy("role", "Birth date")),
    "visitor": (Role.VISITOR, pgettext_lazy("role", "Visitor, yes or no")),
    "status": (Role.STATUS, pgettext_lazy("role", "Sign-up status")),
    "category": (Role.CATEGORY, pgettext_lazy("role", "Category")),
    "team": (Role.TEAM, pgettext_lazy("role", "Team")),
    "online": (Role.ONLINE, pgettext_lazy("role", "Online game")),
    "forfeit": (Role.FORFEIT, pgettext_lazy("role", "Forfeit, yes or no")),
    "ignore": (Role.IGNORED, pgettext_lazy("role", "Not read")),
}
ROLE_NAMES = list(_ROLES)
_NUMBERED = re.compile(r"(round|player|first name|last name|hearts|table) ?([1-9][0-9]?)")


def meaning_named(name: str) -> Meaning | None:
    """From a role as `--column` takes it: "table", "round 2", "player 3"."""
    name = {"name": "player", "surname": "last name"}.get(fold(name), fold(name))
    if numbered := _NUMBERED.fullmatch(name):
        word, number = numbered[1], int(numbered[2])
        return Meaning(number, ANSWERED) if word == "round" else Meaning(_ROLES[word][0], ANSWERED, number)
    if name not in _ROLES:
        return None
    return Meaning(_ROLES[name][0], ANSWERED, is_surname_first=name == "surname first")


def role_name(meaning: Meaning) -> str:
    if isinstance(meaning.key, int):
        return f"round {meaning.key}"
    if meaning.is_surname_first and not meaning.nth:
        return "surname first"
    key = Role.PLAYER if meaning.key is Role.NAME else meaning.key
    name = next(name for name, (role, _label) in _ROLES.items() if role is key)
    return f"{name} {meaning.nth}" if meaning.nth else name


def role_label(name: str) -> str:
    if not (numbered := _NUMBERED.fullmatch(name)):
        return str(_ROLES[name][1])
    if numbered[1] == "round":
        return _("Hearts of round %(number)s") % {"number": numbered[2]}
    return f"{_ROLES[numbered[1]][1]} {numbered[2]}"


def roles_for(column: str, *names: str) -> list[Choice]:
    return [Choice(role_label(name), column, name) for name in names]


def header_key(header: str) -> str:
    return fold(header[:200]) or header


def header_digest(header: str) -> str:
    """How a club remembers a header, since one may be somebody's name."""
    return hashlib.sha256(header_key(header).encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class Answers:
    columns: Mapping[str, str] = field(default_factory=dict)  # by header or column letter, a role's name
    # By spelling: a member's id, name or number, or NEW_MEMBER, or VISITOR.
    names: Mapping[str, str] = field(default_factory=dict)
    # By a new member's name, whether it starts with the surname. "" is for all that nothing else tells.
    surname_first: Mapping[str, bool] = field(default_factory=dict)
    has_header: bool | None = None  # None leaves it to be seen
    date: str = ""  # for a file that gives none
    remembered_columns: Mapping[str, str] = field(default_factory=dict)  # by `header_digest`
    remembered_names: Mapping[str, UUID] = field(default_factory=dict)  # by `spelling_key`

    @cached_property
    def by_header(self) -> dict[str, str]:
        return {header_key(header): role for header, role in self.columns.items()}


NO_ANSWERS = Answers()
