"""What a workbook's tabs of entries and stages bring to a league."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.errors import InvalidInput
from games.models import AuditEntry, League, Stage, User
from games.names import fold
from games.queries.clubs.entries import entries_of
from games.queries.clubs.stages import stage_names
from games.services.clubs import audit
from games.services.clubs.entries import EntryChanges, clean_label
from games.services.clubs.imports.entries import Listed, join_rows, undo_entries, write_entries
from games.services.clubs.imports.tab_plan import TabPlan
from games.spreadsheets.layouts.league_tabs import ENTRIES, STAGES, Entry
from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.matching.person import Person
from games.spreadsheets.notes import Place, quoted
from games.spreadsheets.values.cells import game_number, whole_number

_MOST_COUNTED = 999


class EntriesPlan(TabPlan):
    tab, key = ENTRIES, "entries"
    label = gettext_lazy("Entries added")

    def read(self, entries: Sequence[Entry]) -> None:
        self.listed: dict[Mention, Listed] = {}
        self.new: dict[Person, EntryChanges] = {}
        for (name, number, visitor, category, team, withdrawn, *halves), place in entries:
            if who := self.mention(name, number, visitor, halves, place):
                row = Listed([category] if category else [], team, self.is_yes(withdrawn, place))
                self.listed[who] = join_rows(self.listed.get(who, Listed()), row, place, self.notes)

    def compare(self, found: Mapping[Mention, Person]) -> Sequence[object]:
        """An old export, sent back to mend one score, must not undo the entries changed since."""
        entered = set(self.league.entries.values_list("member", flat=True))
        now = {e.member.pk: e for e in entries_of(self.league, self.league.club.members.all())}
        for who, listed in self.listed.items():
            person = found[who]
            was = now.get(person.id) if person.id else None
            changes = listed.differences(*((was.categories, was.team, was.is_withdrawn) if was else Listed()))
            if person.id not in entered:
                # A category by age, and nothing else, needs no entry.
                if changes or not listed.categories:
                    self.new[person] = changes
            elif changes:
                text = _("The league's entry for %(name)s isn't this one, and is kept.")
                self.notes.warn(self.mentions[who], text % {"name": quoted(person.name)})
        self.people = list(self.new)
        return [(person.id or person.name, changes) for person, changes in self.new.items()]

    def write(self, actor: User | None) -> Any:
        return write_entries(self.league, self.new, actor)

    @staticmethod
    def undo(league: League, written: Any, actor: User | None) -> None:
        undo_entries(league, written, actor)


class _Named(NamedTuple):
    name: str
    top: int | None
    per_table: int | None
    place: Place


class StagesPlan(TabPlan):
    tab, key = STAGES, "stages"
    label = gettext_lazy("Stages added")

    def read(self, entries: Sequence[Entry]) -> None:
        self.named: dict[tuple[date, int], _Named] = {}
        self.new: dict[tuple[date, int], _Named] = {}
        days = self.dates_of(entries)
        for (day, game, name, top, per_table), place in entries:
            try:
                number, stage = (
                    _count(game, game_number),
                    _Named(clean_label(name, "name"), _count(top), _count(per_table), place),
                )
            except (ValueError, InvalidInput):
                number = None
            if number is None:
                self.notes.error(place, _("This stage can't be read. Export the league again, or remove it."))
            elif day in days and self.named.setdefault((days[day], number), stage)[:3] != stage[:3]:
                self.notes.error(place, _("Another stage above has this date and game. Keep one of them."))

    def compare(self, found: Mapping[Mention, Person]) -> Sequence[object]:
        stored = stage_names(self.league)
        taken = set(map(fold, stored.values()))
        played = self.games | set(self.league.paper_sheets.values_list("date", "game"))
        for game, stage in self.named.items():
            if game in stored:
                continue
            if game not in played or fold(stage.name) in taken:
                text = _("The stage %(name)s is passed over: it has no sheet, or another game has its name.")
                self.notes.warn(stage.place, text % {"name": quoted(stage.name)})
            else:
                self.new[game] = stage
                taken.add(fold(stage.name))
        return [(game, *stage[:3]) for game, stage in self.new.items()]

    def write(self, actor: User | None) -> Any:
        made = []
        for (day, game), (name, top, per_table, _place) in self.new.items():
            # Its sheets may all have been left out, for want of a confirmation.
            if self.league.paper_sheets.filter(date=day, game=game).exists():
                meeting = self.league.meetings.get(date=day)
                audit.at_meeting(meeting, AuditEntry.Action.STAGE_SEATED, actor, name=name, game=game)
                made.append(str(meeting.stages.create(game=game, name=name, top=top, per_table=per_table).pk))
        return made

    @staticmethod
    def undo(league: League, written: Any, actor: User | None) -> None:
        for stage in Stage.objects.filter(pk__in=written):
            told: dict[str, Any] = {"name": stage.name, "game": stage.game}
            audit.at_meeting(stage.meeting, AuditEntry.Action.STAGE_REMOVED, actor, **told)
            stage.delete()


def _count(cell: str, read: Callable[[str], int | None] = whole_number) -> int | None:
    if cell and not 1 <= (read(cell) or 0) <= _MOST_COUNTED:
        raise ValueError(cell)
    return read(cell) if cell else None
