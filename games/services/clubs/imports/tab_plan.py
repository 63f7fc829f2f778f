"""What is done with one of a workbook's other tabs."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any, ClassVar

from django.utils.translation import gettext as _

from games.models import League, User
from games.services.clubs.imports.plans import calendar_of
from games.spreadsheets.layouts.league_tabs import Entry, LeagueTab
from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.matching.person import Person
from games.spreadsheets.notes import Notes, Place, quoted
from games.spreadsheets.values.cells import member_number, yes_or_no
from games.spreadsheets.values.dates import read_dates

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class TabPlan(ABC):
    tab: ClassVar[LeagueTab]
    key: ClassVar[str]  # under which a past import keeps what `write` returned
    label: ClassVar["StrPromise"]  # of its count in the preview

    def __init__(
        self, league: League, entries: Sequence[Entry], notes: Notes, games: set[tuple[date, int]]
    ) -> None:
        self.league, self.notes = league, notes
        self.games = games  # those that the file has sheets of
        self.mentions: dict[Mention, Place] = {}  # matched together with the sheets' names
        self.people: list[Person] = []  # whom `write` needs to be members
        self.place = entries[0].place._replace(row=None) if entries else Place()
        self.read(entries)

    def dates_of(self, entries: Sequence[Entry]) -> dict[str, date]:
        """Of a tab whose first column is a date, by cell."""
        calendar, cells = calendar_of(self.league.club), {e.cells[0]: e.place for e in reversed(entries)}
        return read_dates(cells, calendar, self.notes, latest_year=calendar.today.year + 10, from_1904=False)

    def mention(
        self, name: str, number: str, visitor: str, halves: Sequence[str], place: Place
    ) -> Mention | None:
        """Notes whom a row is about, to be matched. None comes with its error."""
        if (whole := member_number(number)) is None:
            text = _(
                "The spreadsheet has cut this number short. Format the column as text, and type it again."
            )
        elif not name and not whole:
            text = _("The player's name is missing.")
        else:
            who = Mention(name, whole, self.is_yes(visitor, place))
            who = who.cut_as(*halves) if halves else who
            self.mentions.setdefault(who, place)
            return who
        self.notes.error(place, text)
        return None

    def is_yes(self, cell: str, place: Place) -> bool:
        if (answer := yes_or_no(cell)) is None:
            self.notes.error(place, _("%(cell)s is neither yes nor no.") % {"cell": quoted(cell)})
        return bool(answer)

    @abstractmethod
    def read(self, entries: Sequence[Entry]) -> None: ...

    @abstractmethod
    def compare(self, found: Mapping[Mention, Person]) -> Sequence[object]:
        """What would be written, in no language."""

    @abstractmethod
    def write(self, actor: User | None) -> Any:
        """Returns, as JSON with nothing personal, what `undo` needs."""

    @staticmethod
    @abstractmethod
    def undo(league: League, written: Any, actor: User | None) -> None: ...
