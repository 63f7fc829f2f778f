"""Importing a file of results into a league."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import InvalidInput
from games.models import AuditEntry, League, ScoreSheet, User
from games.services.clubs.imports.comparing import Action, Comparison, Step, identity, stored_sheets
from games.services.clubs.imports.people import club_people, match_people
from games.services.clubs.imports.plans import Plan, Progress, calendar_of, no_progress, noting_faults
from games.services.clubs.imports.scoring import CheckedSheet, check_sheet
from games.services.clubs.locks import lock_open_league, refuse_if_closed
from games.services.clubs.meetings.dates import clean_date
from games.services.clubs.members import MemberEntry, add_members
from games.services.clubs.sheets import SheetDraft, store_sheets
from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.results import FileSheet, read_results
from games.spreadsheets.notes import Note, Notes, quoted

_SHEETS_AT_ONCE = 500
# Where the progress bar stands once the file is read, and once it is checked.
_READ, _CHECKED = 0.25, 0.35


@dataclass
class ResultsPlan(Plan):
    steps: list[Step] = field(default_factory=list)
    kept: int = 0  # stored sheets that the file lacks

    @property
    def writes(self) -> list[Step]:
        return [step for step in self.steps if step.action in (Action.ADD, Action.CHANGE)]

    def leave_out_conflicts(self) -> None:
        self.steps = [step._replace(action=Action.LEAVE) if step.conflict else step for step in self.steps]
        seated = {person for step in self.writes for person in step.new.played.players}
        self.new_members = [person for person in self.new_members if person in seated]

    def counts(self) -> list[tuple[str, int]]:
        actions = Counter(step.action for step in self.steps)
        return [
            (_("Sheets added"), actions[Action.ADD]),
            (_("Sheets changed"), actions[Action.CHANGE]),
            (_("Sheets unchanged"), actions[Action.SAME] + actions[Action.LEAVE]),
            (_("Sheets not in the file, kept"), self.kept),
            *super().counts(),
        ]

    def effects(self) -> Iterator[object]:
        yield from super().effects()
        for _action, new, old, conflict in self.writes:
            players = [person.id or person.name for person in new.played.players]
            yield identity(new.source), players, old and (old.sheet.pk, old.sheet.version), bool(conflict)


def plan_results(
    *, league: League, data: bytes, create: bool, progress: Progress = no_progress
) -> ResultsPlan:
    """Writes nothing. `create` lets unknown names become members."""
    refuse_if_closed(league)
    plan, club = ResultsPlan(), league.club
    with noting_faults(plan):
        results = read_results(data, calendar_of(club), plan.notes, lambda share: progress(share * _READ))
        people = club_people(club)
        found = match_people(club, people, results.mentions, plan, create=create)
        _check_dates(results.sheets, plan.notes)
        checked = (check_sheet(sheet, found, plan.notes) for sheet in results.sheets)
        sheets = _each_once(filter(None, checked), plan.notes)
        _warn_of_double_seats(sheets, plan.notes)
        if not plan.notes.errors:
            comparison = Comparison(league, stored_sheets(league, people), sheets, plan.notes)
            plan.steps = [comparison.step(sheet) for sheet in sheets]
            plan.kept = sum(old.sheet.status == ScoreSheet.Status.FILLED for old in comparison.kept)
            plan.conflicts = [Note(s.new.source.place, s.conflict) for s in plan.steps if s.conflict]
    return plan


@transaction.atomic
def import_results(
    *,
    league: League,
    data: bytes,
    create: bool,
    force: bool = False,
    skip: bool = False,
    actor: User | None = None,
    as_previewed: str | None = None,
    progress: Progress = no_progress,
) -> ResultsPlan:
    """All or nothing. `as_previewed` is the fingerprint of the plan that the organiser agreed to.

    Sheets that need a confirmation refuse the file, unless `force` writes them or `skip` leaves them out.
    """
    lock_open_league(league)
    plan = plan_results(league=league, data=data, create=create, progress=progress)
    plan.refuse_unless_sound(is_confirmed=force or skip, as_previewed=as_previewed)
    if skip:
        plan.leave_out_conflicts()
    entries = [MemberEntry(new.name, new.number, is_visitor=new.is_visitor) for new in plan.new_members]
    for person, member in zip(plan.new_members, add_members(club=league.club, entries=entries), strict=True):
        person.id = member.pk
    writes = plan.writes
    for start in range(0, len(writes), _SHEETS_AT_ONCE):
        progress(_CHECKED + (1 - _CHECKED) * start / len(writes))
        drafts = [_draft(step) for step in writes[start : start + _SHEETS_AT_ONCE]]
        store_sheets(league=league, drafts=drafts, actor=actor, via=AuditEntry.Via.IMPORT)
    return plan


def _check_dates(sheets: list[FileSheet], notes: Notes) -> None:
    for day, sheet in {sheet.date: sheet for sheet in reversed(sheets)}.items():
        try:
            clean_date(day)
        except InvalidInput as refusal:
            notes.error(sheet.lines[0].place(Role.DATE), refusal.errors[0].detail)


def _each_once(sheets: Iterable[CheckedSheet], notes: Notes) -> list[CheckedSheet]:
    """A tab is often a copy of another, and a meeting is sometimes pasted twice."""
    by_identity: dict[object, CheckedSheet] = {}
    by_result: dict[object, CheckedSheet] = {}
    for sheet in sheets:
        key, place = identity(sheet.source), sheet.source.place
        first = by_identity.setdefault(key, sheet)
        twin = by_result.setdefault(sheet.played.result, sheet)
        if first is not sheet and first.played.tells_nothing_new(sheet.played):
            by_identity[key] = sheet
        elif first is not sheet and not sheet.played.tells_nothing_new(first.played):
            text = _("This date, game and table are also at %(place)s, with other players or hearts.")
            notes.error(place, text % {"place": first.source.place})
            continue
        if first is not sheet:
            notes.warn(
                place, _("This sheet is also at %(place)s, and counts once.") % {"place": first.source.place}
            )
        elif twin is not sheet:
            text = _("This sheet has the same players and hearts as %(place)s. Both count.")
            notes.warn(place, text % {"place": twin.source.place})
    return list(by_identity.values())


def _warn_of_double_seats(sheets: Iterable[CheckedSheet], notes: Notes) -> None:
    """A player at two tables in one game is the sign of a wrong name, or of two namesakes."""
    tables: dict[object, int] = {}
    for source, played, _scores in sheets:
        if source.online_id or Role.GAME not in source.lines[0].layout:
            continue
        for person, line in zip(played.players, source.lines, strict=True):
            if (table := tables.setdefault((source.date, source.game, person), source.table)) != source.table:
                text = _("%(name)s is also at table %(table)d in this game. Check the name and the game.")
                notes.warn(line.place(Role.PLAYER), text % {"name": quoted(person.name), "table": table})


def _draft(step: Step) -> SheetDraft:
    source = step.new.source
    return SheetDraft(
        source.date,
        source.game,
        source.table,
        [person.id for person in step.new.played.players if person.id],
        step.new.scores,
        online_id=source.online_id,
        replaces=step.old.sheet if step.old else None,
    )
