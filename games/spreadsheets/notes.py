"""What there is to say about a file, and where in it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

FIRST_ROWS = 6  # shown in a preview
# By a field of `Answers`: its subject, and the labels of its yes and its no.
YES_OR_NO = {
    "thousands": (
        gettext_lazy("Long numbers"),
        gettext_lazy("Over a thousand"),
        gettext_lazy("With decimals"),
    ),
    "running_totals": (
        gettext_lazy("Columns of points"),
        gettext_lazy("The last is the total"),
        gettext_lazy("Add them up"),
    ),
    "by_points": (
        gettext_lazy("Ranks that start again"),
        gettext_lazy("Rank everyone by points"),
        gettext_lazy("Keep these ranks"),
    ),
}


class Unreadable(Exception):
    """No row of the file can be read. The message says why, and what to do."""


class Place(NamedTuple):
    """As a spreadsheet shows it: rows from 1. Columns are from 0, and CSV has no tab."""

    tab: str = ""
    row: int | None = None
    column: int | None = None
    header: str = ""

    def __str__(self) -> str:
        parts = []
        if self.tab:
            parts.append(_("tab %(name)s") % {"name": quoted(self.tab)})
        if self.row is not None:
            parts.append(_("row %(number)d") % {"number": self.row})
        if self.column is not None:
            column = _("column %(letter)s") % {"letter": column_letters(self.column)}
            parts.append(f"{column} ({self.header})" if self.header else column)
        return ", ".join(parts)


WHOLE_FILE = Place()


class Note(NamedTuple):
    place: Place
    text: str

    def __str__(self) -> str:
        if self.place == WHOLE_FILE:
            return self.text
        return _("%(place)s: %(text)s") % {"place": self.place, "text": self.text}


class Answer(NamedTuple):
    """A value for a field of `Answers`. Where the field is a mapping, `subject` is the key."""

    field: str
    value: Any
    subject: str = ""


class Choice(NamedTuple):
    """One way to settle a question."""

    label: str
    answers: tuple[Answer, ...]


class ShownColumn(NamedTuple):
    name: str  # as an answer gives it
    header: str
    role: str
    first_cells: list[str]
    digest: str  # as the club remembers it


@dataclass
class Notes:
    """An error refuses the whole file; a warning says how something doubtful was read."""

    errors: list[Note] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)
    unused_columns: dict[str, None] = field(default_factory=dict)  # an ordered set
    columns: dict[str, ShownColumn] = field(default_factory=dict)  # by name, as they were understood
    first_rows: list[dict[str, object]] = field(default_factory=list)  # as understood, by role
    questions: dict[Note, list[Choice]] = field(default_factory=dict)  # the errors that a choice settles
    lacking_roles: dict[Note, str] = field(default_factory=dict)  # of questions that seek a role's column
    lacks_a_date: bool = False
    lacks_a_year: bool = False
    statuses: dict[str, bool] = field(default_factory=dict)  # whether people who have each are kept
    tabs: list[str] = field(default_factory=list)  # that may be picked
    picked_tabs: list[str] = field(default_factory=list)  # now or last time
    learnt: dict[str, str] = field(default_factory=dict)  # of tabs and headers, to be remembered
    top_rows: dict[int, str] = field(default_factory=dict)  # by number: any may be picked as the header
    header_row: int = 0  # 0 for none

    def error(self, place: Place, text: str) -> None:
        self.errors.append(Note(place, text))

    def warn(self, place: Place, text: str) -> None:
        self.warnings.append(Note(place, text))

    def ask(self, place: Place, text: str, choices: list[Choice], *, role: str = "") -> None:
        """`choices` has the likeliest first. Tabs that raise one question share it."""
        if all(any(choice not in asked for choice in choices) for asked in self.questions.values()):
            self.error(place, text)
            self.questions[Note(place, text)] = choices
            if role:
                self.lacking_roles[Note(place, text)] = role

    @property
    def about_unused_columns(self) -> str:
        names = listed(self.unused_columns, most=30)
        return _("Columns not read: %(names)s") % {"names": names} if names else ""

    def sort(self) -> None:
        """Each note once, in the file's order."""
        for notes in (self.errors, self.warnings):
            notes[:] = dict.fromkeys(notes)
            notes.sort(key=lambda note: (note.place.tab, note.place.row or 0, note.place.column or 0))


def leave_out_or_keep(subject: str) -> list[Choice]:
    labels = {False: _("Leave out"), True: _("Keep")}
    return [Choice(label, (Answer("kept", keep, subject),)) for keep, label in labels.items()]


def either_way(field: str) -> list[Choice]:
    """For one of `YES_OR_NO`, with the yes first."""
    _subject, yes, no = YES_OR_NO[field]
    return [Choice(str(yes), (Answer(field, True),)), Choice(str(no), (Answer(field, False),))]


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def listed(texts: Iterable[str], *, most: int = 12) -> str:
    return ", ".join(map(quoted, islice(texts, most)))


def quoted(text: str) -> str:
    """A file's own words, short and safe to print on a terminal."""
    return _("“%(text)s”") % {"text": _short_and_printable(text[:200])}


@lru_cache(maxsize=64)  # one bad name may be in an error of every row
def _short_and_printable(text: str) -> str:
    return Truncator("".join(c if c.isprintable() else "\ufffd" for c in text)).chars(90)
