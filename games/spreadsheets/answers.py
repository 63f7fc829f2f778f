"""What the organiser has said about a file, so that it needn't be guessed."""

import hashlib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.names import fold
from games.spreadsheets.layouts.column_roles import ANSWERED, Meaning, Role

# Who a spelling is, when it is no member. A name can't start with a line break.
NEW_MEMBER, VISITOR = "\nnew", "\nvisitor"
YEARS = range(1901, 3000)

_SURNAME_FIRST = "surname first"
ROLE_NAMES = [*Role.values, _SURNAME_FIRST]
_NUMBERED = re.compile(r"(round|player|first name|last name|hearts|table) ?([1-9][0-9]?)")


def meaning_named(name: str) -> Meaning | None:
    """From a role as `--column` takes it: "table", "round 2", "player 3"."""
    name = {"name": "player", "surname": "last name"}.get(fold(name), fold(name))
    if numbered := _NUMBERED.fullmatch(name):
        word, number = numbered[1], int(numbered[2])
        return Meaning(number, ANSWERED) if word == "round" else Meaning(Role(word), ANSWERED, number)
    if name == _SURNAME_FIRST:
        return Meaning(Role.PLAYER, ANSWERED, is_surname_first=True)
    return Meaning(Role(name), ANSWERED) if name in ROLE_NAMES else None


def role_name(meaning: Meaning) -> str:
    if isinstance(meaning.key, int):
        return f"round {meaning.key}"
    name = (Role.PLAYER if meaning.key is Role.NAME else meaning.key).value
    return f"{name} {meaning.nth}" if meaning.nth else _SURNAME_FIRST if meaning.is_surname_first else name


def role_label(name: str) -> str:
    if not (numbered := _NUMBERED.fullmatch(name)):
        return pgettext("role", "Name, surname first") if name == _SURNAME_FIRST else str(Role(name).label)
    if numbered[1] == "round":
        return _("Hearts of round %(number)s") % {"number": numbered[2]}
    return f"{Role(numbered[1]).label} {numbered[2]}"


def header_on_row(number: int) -> dict[str, Any]:
    """The fields of `Answers` that say so. Row 0 is for a file with no header."""
    return {"header_row": number or None, "has_header": number > 0}


def header_key(header: str) -> str:
    return fold(header[:200]) or header


def header_digest(header: str) -> str:
    """How a club remembers a header, since one may be somebody's name."""
    return hashlib.sha256(header_key(header).encode(errors="replace")).hexdigest()


def subject_digest(kind: str, subject: str = "") -> str:
    """How a club remembers an answer about anything but a header. No header's key has a line break."""
    return hashlib.sha256(f"{kind}\n{subject}".encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class Answers:
    columns: Mapping[str, str] = field(default_factory=dict)  # by header or column letter, a role's name
    # By spelling: a member's id, name or number, or NEW_MEMBER, or VISITOR.
    names: Mapping[str, str] = field(default_factory=dict)
    # By a new member's name, whether it starts with the surname. "" is for all that nothing else tells.
    surname_first: Mapping[str, bool] = field(default_factory=dict)
    has_header: bool | None = None  # None leaves it to be seen
    header_row: int | None = None
    tabs: Sequence[str] | None = None  # those to read. Empty is every tab that fits, and None as last time.
    date: str = ""  # for a file that gives none
    year: int | None = None  # for dates that give none
    kept: Mapping[str, bool] = field(default_factory=dict)  # by status, tab, or word that headers share
    zeros: bool = False  # hearts that are all 0 are right
    # Of a ranking. Like `zeros`, these tell of one file's figures, so the club doesn't remember them.
    thousands: bool | None = None  # "1,245" is 1245
    running_totals: bool | None = None  # a grid's last column is its total
    by_points: bool | None = None  # the file's ranks are passed over
    members: Collection[str] = ()  # the `spelling_key` of every name by which the club knows someone
    destination: str = ""  # the id of the league or club, which tabs are remembered for
    remembered: Mapping[str, str] = field(default_factory=dict)  # by `header_digest` or `subject_digest`
    remembered_names: Mapping[str, UUID] = field(default_factory=dict)  # by `spelling_key`

    @cached_property
    def by_header(self) -> dict[str, str]:
        return {header_key(header): role for header, role in self.columns.items()}

    @cached_property
    def to_remember(self) -> dict[str, str]:
        """All but the columns, in the form of `remembered`."""
        kept = {subject_digest("kept", header_key(text)): str(keep) for text, keep in self.kept.items()}
        return kept | ({subject_digest("year"): "given"} if self.year else {})

    def role_of(self, header: str) -> str:
        """As it is answered now, or was for an earlier file."""
        told = self.by_header.get(header_key(header)) or self.remembered.get(header_digest(header))
        return told if told and header else ""

    def explains(self, name: str) -> bool:
        return header_key(name) in map(header_key, self.names)

    def keeps(self, text: str) -> bool | None:
        digest = subject_digest("kept", header_key(text))
        answer = self.to_remember.get(digest) or self.remembered.get(digest)
        return answer == "True" if answer else None


NO_ANSWERS = Answers()
