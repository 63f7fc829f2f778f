"""Importing a file of results into a league."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Min
from django.utils.translation import gettext as _

from games.models import AuditEntry, League, ScoreSheet, User
from games.models.clubs.uploads import FileKind
from games.queries.clubs.stages import stage_names
from games.services.clubs.imports.comparing import Action, Comparison, Step, Stored, identity, stored_sheets
from games.services.clubs.imports.cross_checks import (
    check_dates,
    each_once,
    warn_of_double_seats,
    warn_of_other_leagues,
)
from games.services.clubs.imports.league_tabs import TAB_PLANS
from games.services.clubs.imports.memory import plan_with_memory
from games.services.clubs.imports.people import add_people, club_people, match_people
from games.services.clubs.imports.plans import Plan, Progress, calendar_of, no_progress
from games.services.clubs.imports.recording import Recording
from games.services.clubs.imports.scoring import CheckedSheet, check_sheet
from games.services.clubs.imports.tab_plan import TabPlan
from games.services.clubs.locks import lock_open_league, refuse_if_closed
from games.services.clubs.sheets import store_sheets, why_not_in_stage
from games.services.clubs.storing import SheetDraft
from games.spreadsheets.answers import NO_ANSWERS, Answers
from games.spreadsheets.formats.budget import budgeted
from games.spreadsheets.formats.detection import read_tabs
from games.spreadsheets.layouts.league_tabs import split_off
from games.spreadsheets.layouts.records import no_rows
from games.spreadsheets.layouts.results import FileSheet, Results, results_in
from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.matching.person import Person
from games.spreadsheets.notes import Note, Notes, Place

_SHEETS_AT_ONCE = 2000
_MOST_SHEET_ERRORS = 1000
# Where the progress bar stands once the file is read, and once it is checked.
_READ, _CHECKED = 0.25, 0.35


@dataclass
class ResultsPlan(Plan):
    steps: list[Step] = field(default_factory=list)
    kept: int = 0  # stored sheets that the file lacks
    tabs: dict[TabPlan, Sequence[object]] = field(default_factory=dict)  # with what each would write

    @property
    def writes(self) -> list[Step]:
        return [step for step in self.steps if step.action in (Action.ADD, Action.CHANGE)]

    def leave_out_conflicts(self) -> None:
        self.steps = [step._replace(action=Action.LEAVE) if step.conflict else step for step in self.steps]
        seated = {person for step in self.writes for person in step.new.played.players}
        seated.update(person for tab in self.tabs for person in tab.people)
        self.new_members = [person for person in self.new_members if person in seated]

    def counts(self) -> list[tuple[str, int]]:
        actions = Counter(step.action for step in self.steps)
        return [
            (_("Sheets added"), actions[Action.ADD]),
            (_("Sheets changed"), actions[Action.CHANGE]),
            (_("Sheets unchanged"), actions[Action.SAME] + actions[Action.LEAVE]),
            (_("Sheets not in the file, kept"), self.kept),
            *super().counts(),
            *((str(tab.label), len(effects)) for tab, effects in self.tabs.items()),
        ]

    def effects(self) -> Iterator[object]:
        yield from super().effects()
        for _action, new, old, conflict in self.writes:
            players = [person.id or person.name for person in new.played.players]
            replaced = old and (old.sheet.pk, old.sheet.version)
            yield (
                identity(new.source),
                players,
                new.scores.totals,
                new.scores.hearts,
                new.played.forfeits,
                replaced,
                bool(conflict),
            )
        yield from self.tabs.values()


def plan_results(
    *,
    league: League,
    data: bytes,
    create: bool,
    progress: Progress = no_progress,
    answers: Answers = NO_ANSWERS,
) -> ResultsPlan:
    """Writes nothing. `create` lets unknown names become members."""
    refuse_if_closed(league)
    answers = replace(answers, destination=str(league.pk))
    return plan_with_memory(
        league.club, FileKind.RESULTS, answers, ResultsPlan, partial(_plan, league, data, create, progress)
    )


def _plan(
    league: League, data: bytes, create: bool, progress: Progress, plan: ResultsPlan, answers: Answers
) -> None:
    club = league.club
    results, other_tabs = _read(league, data, answers, plan.notes, progress)
    people = club_people(club)
    found = match_people(club, people, _mentions(results, other_tabs), plan, create=create, answers=answers)
    stored = stored_sheets(league, people)
    sheets = _check(results, found, stored, plan.notes)
    if not plan.notes.errors:
        _compare(league, stored, sheets, plan)
        plan.tabs = {tab: effects for tab in other_tabs if (effects := tab.compare(found))}


def _read(
    league: League, data: bytes, answers: Answers, notes: Notes, progress: Progress
) -> tuple[Results, list[TabPlan]]:
    tabs, ours = split_off(read_tabs(data, notes), notes)
    season = league.sheets.aggregate(first=Min("date"), last=Max("date"))
    calendar = calendar_of(league.club)._replace(season=season["first"] and (season["first"], season["last"]))
    results = results_in(tabs, calendar, notes, lambda share: progress(share * _READ), answers)
    games = {(sheet.date, sheet.game) for sheet in results.sheets if not sheet.online_id}
    others = [kind(league, ours[kind.tab], notes, games) for kind in TAB_PLANS if kind.tab in ours]
    if not results.sheets and not notes.errors and not others:
        raise no_rows()
    return results, others


def _mentions(results: Results, other_tabs: list[TabPlan]) -> dict[Mention, Place]:
    others = {
        who: at for tab in other_tabs for who, at in tab.mentions.items() if who not in results.mentions
    }
    return results.mentions | others


def _check(
    results: Results, found: Mapping[Mention, Person], stored: list[Stored], notes: Notes
) -> list[CheckedSheet]:
    """The sheets that the rules allow, each once."""
    check_dates(results.sheets, notes)
    at = defaultdict(list)
    for old in stored:
        at[identity(old.sheet)].append(old.played)
    checked = (
        check_sheet(sheet, found, notes, at.get(identity(sheet), ()))
        for sheet in _until_hopeless(results.sheets, notes)
    )
    sheets = each_once(filter(None, checked), notes)
    warn_of_double_seats(sheets, notes)
    return sheets


def _until_hopeless(sheets: list[FileSheet], notes: Notes) -> Iterator[FileSheet]:
    most = len(notes.errors) + _MOST_SHEET_ERRORS
    for sheet in budgeted(sheets):
        if len(notes.errors) >= most:
            notes.warn(sheet.place, _("The sheets from here on were not checked: mend the errors first."))
            return
        yield sheet


def _compare(league: League, stored: list[Stored], sheets: list[CheckedSheet], plan: ResultsPlan) -> None:
    comparison = Comparison(league, stored, sheets, plan.notes)
    plan.steps = [comparison.step(sheet) for sheet in budgeted(sheets)]
    plan.kept = sum(old.sheet.status == ScoreSheet.Status.FILLED for old in comparison.kept)
    plan.conflicts = [Note(step.new.source.place, step.conflict) for step in plan.steps if step.conflict]
    _note_strays(league, plan)
    warn_of_other_leagues(league, plan.writes, plan.notes)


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
    answers: Answers = NO_ANSWERS,
    file_name: str = "",
    import_id: UUID | None = None,
) -> ResultsPlan:
    """All or nothing. `as_previewed` is the fingerprint of the plan that the organiser agreed to.

    Sheets that need a confirmation refuse the file, unless `force` writes them or `skip` leaves them out.
    """
    lock_open_league(league)
    plan = plan_results(league=league, data=data, create=create, progress=progress, answers=answers)
    plan.refuse_unless_sound(is_confirmed=force or skip, as_previewed=as_previewed)
    if skip:
        plan.leave_out_conflicts()
    recording = Recording(league.club, league, FileKind.RESULTS, file_name, actor, import_id)
    add_people(league.club, plan.new_members)
    writes = plan.writes
    recording.keep_replaced([step.old.sheet for step in writes if step.old])
    for start in range(0, len(writes), _SHEETS_AT_ONCE):
        progress(_CHECKED + (1 - _CHECKED) * start / len(writes))
        drafts = [_draft(step) for step in writes[start : start + _SHEETS_AT_ONCE]]
        sheets = store_sheets(league=league, drafts=drafts, actor=actor, via=AuditEntry.Via.IMPORT)
        recording.keep_written(sheets, drafts)
    recording.changes |= {tab.key: tab.write(actor) for tab in plan.tabs}
    recording.finish(plan, answers)
    return plan


def _note_strays(league: League, plan: ResultsPlan) -> None:
    stages = stage_names(league)
    for step in plan.writes if stages else ():
        if detail := why_not_in_stage(league, _draft(step), stages):
            plan.notes.error(step.new.source.place, detail)


def _draft(step: Step) -> SheetDraft:
    source = step.new.source
    return SheetDraft(
        source.date,
        source.game,
        source.table,
        [person.id for person in step.new.played.players if person.id],
        step.new.scores,
        online_id=source.online_id,
        forfeits=step.new.played.forfeits,
        replaces=step.old.sheet if step.old else None,
    )
