"""What a closed league's workbook needs, beyond its sheets, to give the standings that it was closed with.

Both plans apply only to a league that has no result yet, so an old export undoes nothing decided since.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.errors import Refusal
from games.models import AuditEntry, League, ScoreSheet, User
from games.models.clubs.sheets import MAX_GAME_OR_TABLE
from games.queries.clubs.reports import left_out_by_closing
from games.queries.clubs.standings import has_games_or_points
from games.rules.sheets import seating_faults
from games.services.clubs.final_standings import close_as_imported
from games.services.clubs.imports.tab_plan import TabPlan
from games.services.clubs.sheets import store_sheets
from games.services.clubs.storing import SheetDraft
from games.services.clubs.under_way import NOTHING, remove_drawn
from games.spreadsheets.layouts.league_tabs import CLOSED, SCORING, UNPLAYED, Entry
from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.matching.person import Person
from games.spreadsheets.notes import Place
from games.spreadsheets.values.cells import game_number

_NAMES_TOLD = 5
Table = tuple[date, int, int]  # with its game and its number


class UnplayedPlan(TabPlan):
    """A stage's players rank above the others even if its tables were never played."""

    tab, key = UNPLAYED, "unplayed"
    label = gettext_lazy("Unplayed tables added")

    def read(self, entries: Sequence[Entry]) -> None:
        self.listed: dict[Table, list[Mention]] = defaultdict(list)
        self.seated: dict[Table, list[Person]] = {}
        if has_games_or_points(self.league) or self.league.paper_sheets.exists():
            return
        days = self.dates_of(entries)
        for (day, game, table, name, number, visitor, *halves), place in entries:
            numbers = game_number(game) or 0, game_number(table) or 0
            if not all(1 <= each <= MAX_GAME_OR_TABLE for each in numbers):
                self._refuse(place)
            elif (who := self.mention(name, number, visitor, halves, place)) and day in days:
                self.listed[days[day], *numbers].append(who)
        self.games.update(table[:2] for table in self.listed)

    def compare(self, found: Mapping[Mention, Person]) -> Sequence[object]:
        for table, listed in self.listed.items():
            self.seated[table] = [found[who] for who in listed]
            self.people += self.seated[table]
            if seating_faults(self.seated[table]):
                self._refuse(self.mentions[listed[0]])
        return [(table, [who.id or who.name for who in people]) for table, people in self.seated.items()]

    def _refuse(self, place: Place) -> None:
        self.notes.error(place, _("This table can't be read. Export the league again, or remove it."))

    def write(self, actor: User | None) -> Any:
        played = set(
            self.league.paper_sheets.values_list("date", "game", "table")
        )  # typed into the file since
        drafts = [
            SheetDraft(*table, [person.id for person in people if person.id], None)
            for table, people in self.seated.items()
            if table not in played
        ]
        drawn = store_sheets(league=self.league, drafts=drafts, actor=actor, via=AuditEntry.Via.IMPORT)
        return [str(sheet.pk) for sheet in drawn]

    @staticmethod
    def undo(league: League, written: Any, actor: User | None) -> None:
        drawn = league.sheets.filter(pk__in=written)
        if played := drawn.exclude(status=ScoreSheet.Status.WAITING).first():
            detail = _("This import can't be undone: one of its sheets has changed since (%(sheet)s).")
            raise Refusal("changed_since", detail % {"sheet": played})
        remove_drawn(drawn, NOTHING, actor)


class ClosingPlan(TabPlan):
    """An open league follows its club's visitors. Where the file disagrees, only closing keeps its ranks."""

    tab, key = SCORING, "closing"
    label = gettext_lazy("Leagues closed")

    def read(self, entries: Sequence[Entry]) -> None:
        self.places = [
            place for cells, place in entries if cells[0] == CLOSED and self.is_yes(cells[1], place)
        ]
        self.ranked: list[Person] = []

    def compare(self, found: Mapping[Mention, Person]) -> Sequence[object]:
        if not self.places or has_games_or_points(self.league):
            return []
        visitors = {person for who, person in found.items() if who.is_visitor}
        people = list(dict.fromkeys(found.values()))
        changed = [person for person in people if person.id and person.is_visitor != (person in visitors)]
        if not changed:
            return []
        self.ranked = [person for person in people if person not in visitors]
        text = _(
            "This league was closed with other visitors than the club has (%(names)s). "
            "It is closed here too, to keep its standings."
        )
        names = [*map(str, changed[:_NAMES_TOLD]), *["…"] * (len(changed) > _NAMES_TOLD)]
        self.notes.warn(self.places[0], text % {"names": ", ".join(names)})
        if left_out := left_out_by_closing(self.league):
            self.notes.warn(self.places[0], left_out)
        return [[person.id for person in changed]]

    def write(self, actor: User | None) -> Any:
        close_as_imported(self.league, [person.id for person in self.ranked if person.id], actor)
        return True

    @staticmethod
    def undo(league: League, written: Any, actor: User | None) -> None:
        """`undo_import` has reopened the league, since nothing else can be undone until then."""
