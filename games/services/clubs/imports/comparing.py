"""What a file's sheet does to those that a league already has."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from games.models import AuditEntry, League, ScoreSheet, SheetLine
from games.services.clubs.imports.scoring import CheckedSheet, Played
from games.services.clubs.under_way import loses_scores, played_online
from games.spreadsheets.layouts.results import FileSheet
from games.spreadsheets.matching.person import Person
from games.spreadsheets.notes import Notes
from games.spreadsheets.values.dates import spelled

_VOID, _WAITING = ScoreSheet.Status.VOID, ScoreSheet.Status.WAITING
_MOST_LOOKALIKES = 10  # for each trait, so that time grows no faster than the file


class Action(StrEnum):
    ADD = "add"
    CHANGE = "change"
    SAME = "same"
    LEAVE = "leave"  # void, online, or by the organiser's choice


class Stored(NamedTuple):
    sheet: ScoreSheet
    played: Played

    def __str__(self) -> str:
        return f"{spelled(self.sheet.date)}, {str(self.sheet).lower()}"


class Step(NamedTuple):
    action: Action
    new: CheckedSheet
    old: Stored | None = None
    conflict: str = ""  # why it needs a confirmation


def identity(sheet: FileSheet | ScoreSheet) -> object:
    return sheet.online_id or (sheet.date, sheet.game, sheet.table)


def stored_sheets(league: League, people: Mapping[UUID, Person]) -> list[Stored]:
    lines = defaultdict(list)
    rows = SheetLine.objects.filter(sheet__league=league).order_by("seat")
    for sheet_id, member_id, *scored in rows.values_list(
        "sheet", "member", "hearts", "round_hearts", "forfeit"
    ):
        # A preview holds no lock, so a member may have been added since `people` was read.
        lines[sheet_id].append((people.get(member_id) or Person(""), *scored))
    stored = []
    for sheet in league.sheets.select_related("pad"):
        if sheet.pk in lines:
            players, totals, by_round, forfeited = zip(*lines[sheet.pk], strict=True)
            forfeits = [seat for seat, forfeit in enumerate(forfeited) if forfeit]
            stored.append(Stored(sheet, Played(players, totals, by_round if by_round[0] else None, forfeits)))
    return stored


class Comparison:
    def __init__(
        self, league: League, stored: Sequence[Stored], sheets: Sequence[CheckedSheet], notes: Notes
    ) -> None:
        self.notes = notes
        in_file = {identity(new.source) for new in sheets}
        self.kept = [old for old in stored if identity(old.sheet) not in in_file]
        self.holders = {identity(old.sheet): old for old in stored if old.sheet.status != _VOID}
        self.voids: dict[object, list[Stored]] = defaultdict(list)
        for old in stored:
            if old.sheet.status == _VOID:
                self.voids[identity(old.sheet)].append(old)
        self.twins = {old.played.result: old for old in stored}
        self.kept_twins = {old.played.result: old for old in self.kept if old.sheet.status != _VOID}
        self.lookalikes = _Lookalikes(stored, list(self.kept_twins.values()), sheets)
        self.moved = _moved_sheets(league, stored)

    def step(self, new: CheckedSheet) -> Step:
        old, voids = self.holders.get(identity(new.source)), self.voids.get(identity(new.source), [])
        if old and old.sheet.status == ScoreSheet.Status.REPORTED:
            self.notes.warn(
                new.source.place, _("This online game waits for approval, and a file can't give it.")
            )
            return Step(Action.LEAVE, new, old)
        if old and new.played.tells_nothing_new(old.played):
            return Step(Action.SAME, new, old)
        is_taken = old and old.sheet.status != _WAITING
        for void in voids:
            is_the_same_game = set(void.played.players) == set(new.played.players) and not old
            if new.source.online_id or is_the_same_game or void.played.result == new.played.result:
                self.notes.warn(new.source.place, _("This sheet was voided in the admin, and stays void."))
                return Step(Action.LEAVE, new, void)
        if old and new.source.online_id:
            text = _("This online game is stored otherwise, and a file can't change it.")
            self.notes.warn(new.source.place, text)
            return Step(Action.LEAVE, new, old)
        if old and old.sheet.is_played_online:
            self.notes.error(new.source.place, played_online(old.sheet).detail)
            return Step(Action.LEAVE, new, old)
        if old and is_taken:
            return Step(Action.CHANGE, new, old, self._against_changing(new, old))
        return Step(Action.ADD, new, old, self._against_adding(new, old, voids))

    def _against_changing(self, new: CheckedSheet, old: Stored) -> str:
        if old.sheet.is_corrected:
            return _("The stored sheet was corrected in the admin. The file would overwrite that correction.")
        if set(old.played.players) != set(new.played.players):
            return _other_players(old)
        twin = self.kept_twins.get(new.played.result)
        return _twice(twin) if twin and old.played.result != new.played.result else ""

    def _against_adding(self, new: CheckedSheet, drawn: Stored | None, voids: Sequence[Stored]) -> str:
        if drawn and set(drawn.played.players) != set(new.played.players):
            return _other_players(drawn)
        if drawn and loses_scores(drawn.sheet, [person.id for person in new.played.players], new.scores):
            return _("This table's pad holds other scores. The file would replace them.")
        if twin := self.twins.get(new.played.result):
            return _voided(twin) if twin.sheet.status == _VOID else _twice(twin)
        source = new.source
        if moved := self.moved.get((str(source.date), source.game, source.table, *sorted(new.scores.totals))):
            text = _("This sheet was moved in the admin, to %(sheet)s. The game would count twice.")
            return text % {"sheet": moved}
        for void in () if drawn else voids:
            if len(new.played.result & void.played.result) * 2 > len(new.played.players):
                return _voided(void)
        if not drawn and (earlier := self.lookalikes.corrected_by(new)):
            return _(
                "A stored sheet that the file lacks is much like this one: %(sheet)s. "
                "If it is the same game, it would count twice: correct that sheet in the admin instead."
            ) % {"sheet": earlier}
        for near in self.lookalikes.of(new)[:1]:
            text = _("A stored sheet is much like this one: %(sheet)s. If it is the same game, void it.")
            self.notes.warn(source.place, text % {"sheet": near})
        return ""


class _Lookalikes:
    """Stored sheets that the file lacks, and that one of its own could be the correction of."""

    def __init__(
        self, stored: Sequence[Stored], kept: Sequence[Stored], sheets: Sequence[CheckedSheet]
    ) -> None:
        self.by_trait: dict[object, list[Stored]] = defaultdict(list)
        for old in kept:
            for trait in _traits(old.sheet, old.played):
                self.by_trait[trait].append(old)
        filled = {identity(old.sheet) for old in stored if old.sheet.status == ScoreSheet.Status.FILLED}
        self.is_a_new_version = any(identity(new.source) in filled for new in sheets)
        self.sheets_on = Counter(old.sheet.date for old in kept)
        self.last_day = max(self.sheets_on, default=None)
        self.met_again: dict[tuple[date, date], set[UUID]] = defaultdict(set)  # by old and new date
        for new in sheets:
            for old in self.of(new):
                self.met_again[old.sheet.date, new.source.date].add(old.sheet.pk)

    def of(self, new: CheckedSheet) -> list[Stored]:
        traits = _traits(new.source, new.played) if self.by_trait else ()
        return [old for trait in traits for old in self.by_trait.get(trait, [])[:_MOST_LOOKALIKES]]

    def corrected_by(self, new: CheckedSheet) -> Stored | None:
        """Friends who always play together often score alike, so a likeness alone isn't enough.

        The file must also repeat stored sheets, and so have dropped this one, or repeat most of its meeting.
        A meeting of one game counts only if it is the last: over a season, one is bound to be alike.
        """
        for old in self.of(new):
            day = old.sheet.date
            met = len(self.met_again[day, new.source.date])
            has_moved = met * 2 > self.sheets_on[day] and (met > 1 or day == self.last_day)
            if (self.is_a_new_version or has_moved) and not old.sheet.online_id and not new.source.online_id:
                return old
        return None


def _traits(sheet: FileSheet | ScoreSheet, played: Played) -> Iterator[object]:
    """A sheet and its correction share one of these."""
    if None in played.totals:
        return
    yield from map(frozenset, combinations(played.lines, len(played.players) - 1))  # a line changed
    yield played.result  # a line added or removed
    players = frozenset(played.players)
    yield players, frozenset(Counter(played.totals).items())  # totals on the wrong lines
    if not sheet.online_id:
        yield players, sheet.date, sheet.game  # nobody plays one game at two tables


def _moved_sheets(league: League, stored: Sequence[Stored]) -> dict[tuple[object, ...], Stored]:
    """By the date, game, table and totals that a file from before the move would still give."""
    by_id = {old.sheet.pk: old for old in stored}
    changes = league.audit.filter(action=AuditEntry.Action.SHEET_CHANGED, via=AuditEntry.Via.ADMIN)
    moved = {}
    for sheet_id, before in changes.values_list("sheet", "before"):
        place = (before["date"], before["game"], before["table"])
        if (old := by_id.get(sheet_id)) and place != (str(old.sheet.date), old.sheet.game, old.sheet.table):
            moved[*place, *sorted(before["totals"])] = old
    return moved


def _other_players(old: Stored) -> str:
    names = ", ".join(map(str, old.played.players))
    return _("The file would replace a sheet of other players: %(names)s.") % {"names": names}


def _twice(twin: Stored) -> str:
    return _(
        "A stored sheet has the same players and hearts: %(sheet)s. The game would count twice. "
        "If its date or table was wrong, correct that sheet in the admin instead."
    ) % {"sheet": twin}


def _voided(void: Stored) -> str:
    return _("This looks like a sheet that was voided: %(sheet)s. The game would count again.") % {
        "sheet": void
    }
