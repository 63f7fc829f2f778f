"""What every import has: a plan to show first, and the reasons to refuse it."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.errors import Refusal
from games.models import Club
from games.spreadsheets.matching.doubts import Doubt
from games.spreadsheets.matching.person import Person
from games.spreadsheets.notes import Note, Notes
from games.spreadsheets.values.dates import Calendar

Progress = Callable[[float], None]  # is told the share done, from 0 to 1


def no_progress(_share: float) -> None:
    pass


@dataclass
class Plan:
    notes: Notes = field(default_factory=Notes)
    new_members: list[Person] = field(default_factory=list)
    conflicts: list[Note] = field(default_factory=list)  # each needs a confirmation
    has_unknown_names: bool = False
    doubts: dict[str, Doubt] = field(default_factory=dict, kw_only=True)  # by `spelling_key`
    learnt: dict[str, Person] = field(default_factory=dict, kw_only=True)  # spellings just explained
    named: set[Person] = field(default_factory=set, kw_only=True)  # by the file
    members: list[Person] = field(default_factory=list, kw_only=True)  # the club's, who may be picked

    def counts(self) -> list[tuple[str, int]]:
        """What is added, changed and left, each with its label."""
        return [(_("New members"), len(self.new_members))]

    def summary(self, *, with_zeros: bool) -> list[str]:
        line = _("%(label)s: %(count)d")
        return [line % {"label": label, "count": n} for label, n in self.counts() if n or with_zeros]

    def effects(self) -> Iterator[object]:
        """Everything that would be written, in no language."""
        return (
            (person.name, person.number, person.is_visitor, person.surname, person.order)
            for person in self.new_members
        )

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(list(self.effects())).encode()).hexdigest()

    def refuse_unless_sound(self, *, is_confirmed: bool = False, as_previewed: str | None = None) -> None:
        if count := len(self.notes.errors):
            detail = ngettext(
                "Nothing was imported: the file has %(count)d error.",
                "Nothing was imported: the file has %(count)d errors.",
                count,
            )
            raise ImportRefused("invalid_file", detail % {"count": count}, self)
        if as_previewed is not None and as_previewed != self.fingerprint:
            detail = _("Nothing was imported: the club has changed since the preview. Here is a new one.")
            raise ImportRefused("stale_preview", detail, self)
        if self.conflicts and not is_confirmed:
            detail = _("Nothing was imported: some sheets need your confirmation.")
            raise ImportRefused("needs_confirmation", detail, self)


class ImportRefused(Refusal):
    def __init__(self, code: str, detail: str, plan: Plan) -> None:
        super().__init__(code, detail)
        self.plan = plan


def calendar_of(club: Club) -> Calendar:
    return Calendar(club.today(), club.day_first)
