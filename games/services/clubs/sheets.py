"""Entering, correcting and voiding score sheets."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import FieldError, InvalidInput, Refusal, invalid
from games.models import AuditEntry, League, Meeting, Member, ScoreSheet
from games.models.clubs.audit import Actor
from games.models.clubs.sheets import MAX_GAME_OR_TABLE
from games.queries.clubs.stages import stage_names
from games.rules.sheets import seating_faults
from games.services.clubs import audit
from games.services.clubs.locks import lock_open_league, member_gone
from games.services.clubs.meetings.dates import clean_date
from games.services.clubs.members import MemberEntry, find_or_add_members
from games.services.clubs.reasons import clean_reason
from games.services.clubs.sheet_faults import describe
from games.services.clubs.storing import SheetDraft, losing_scores, write_drafts
from games.services.clubs.under_way import (
    NOTHING,
    Dropping,
    played_online,
    refuse_unless_dropping,
    remove_drawn,
)


class StaleSheet(Refusal):
    def __init__(self, current: ScoreSheet) -> None:
        super().__init__("stale_sheet", _("Someone else changed this sheet while you were typing."))
        self.current = current


@transaction.atomic
def store_sheets(
    *,
    league: League,
    drafts: Sequence[SheetDraft],
    actor: Actor,
    via: AuditEntry.Via = AuditEntry.Via.ADMIN,
) -> list[ScoreSheet]:
    """Store all the drafts or none. Each one's table must be free, or held by the sheet that it
    `replaces`."""
    lock_open_league(league)
    for draft in drafts:
        _check(league, draft)
    wanted = {member_id for draft in drafts for member_id in draft.member_ids}
    if Member.objects.filter(club=league.club_id, pk__in=wanted).count() != len(wanted):
        raise member_gone()
    _refuse_taken_tables(league, drafts)
    stages = stage_names(league)
    for draft in drafts if stages else ():
        if detail := why_not_in_stage(league, draft, stages):
            raise invalid("", detail)
    return write_drafts(league, drafts, actor, via)


@transaction.atomic
def enter_sheet(
    *, league: League, draft: SheetDraft, version: int, actor: Actor, dropping: Dropping = NOTHING
) -> ScoreSheet:
    """One sheet from a form. `version` is that of `draft.replaces` when the form was opened.

    What is already stored is accepted again and changes nothing, so a double click saves once.
    """
    lock_open_league(league)
    stored = league.sheets.filter(pk=draft.replaces.pk).first() if draft.replaces else None
    holder = league.paper_sheets.filter(date=draft.date, game=draft.game, table=draft.table).first()
    if holder and holder.is_played_online:
        raise played_online(holder)
    if holder and stored in (None, holder) and _holds(holder, draft):
        _note_reason(holder, clean_reason(draft.reason), actor)
        return holder
    if stored and stored.version != version:
        raise StaleSheet(stored)
    if stored is None and holder and holder.status == ScoreSheet.Status.WAITING:
        drawn = {line.member_id for line in holder.lines.all()}
        stored = holder if drawn == set(draft.member_ids) else None
    drafts = [replace(draft, replaces=stored)]
    refuse_unless_dropping(losing_scores(drafts), dropping)
    return store_sheets(league=league, drafts=drafts, actor=actor)[0]


@transaction.atomic
def enter_sheet_with_newcomers(
    *,
    league: League,
    draft: SheetDraft,
    players: Sequence[Member | MemberEntry],
    version: int,
    actor: Actor,
    restores: bool = False,
    dropping: Dropping = NOTHING,
) -> ScoreSheet:
    """`enter_sheet`, with `players` as the draft's members. Newcomers join the club only if it is saved.

    With `restores`, the void sheet that it replaces is brought back first.
    """
    if restores and (void := draft.replaces) and void.status == ScoreSheet.Status.VOID:
        restore_sheet(sheet=void, actor=actor)
        version += 1
    newcomers = [player for player in players if isinstance(player, MemberEntry)]
    added = iter(
        find_or_add_members(club=league.club, entries=newcomers, are_active=not league.is_tournament)
        if newcomers
        else ()
    )
    ids = [(next(added)[0] if isinstance(player, MemberEntry) else player).pk for player in players]
    return enter_sheet(
        league=league, draft=replace(draft, member_ids=ids), version=version, actor=actor, dropping=dropping
    )


@transaction.atomic
def put_sheet(*, league: League, draft: SheetDraft, version: int | None, actor: Actor) -> ScoreSheet:
    """Store the result of the draft's table, whoever was drawn there. Replacing a score needs its
    `version`."""
    lock_open_league(league)
    place = {"date": draft.date, "game": draft.game, "table": draft.table}
    holder = league.paper_sheets.filter(**place).first()
    voids = league.sheets.filter(**place, online_id=None).order_by("updated_at")
    if holder is None and (void := voids.last()) and version not in (None, void.version):
        raise StaleSheet(void)
    dropping = {holder.pk: version} if holder and version else NOTHING
    if holder and version is None and holder.status == ScoreSheet.Status.WAITING:
        version = holder.version
    return enter_sheet(
        league=league,
        draft=replace(draft, replaces=holder),
        version=version or 0,
        actor=actor,
        dropping=dropping,
    )


def why_not_in_stage(league: League, draft: SheetDraft, stages: Mapping[tuple[date, int], str]) -> str | None:
    """The reason to refuse a draft that would join or leave a stage, whose sheets are fixed when drawn."""
    old, place = draft.replaces, (draft.date, draft.game)
    if draft.online_id or (old and (old.date, old.game) == place):
        return None
    if old and (stage := stages.get((old.date, old.game))):
        return _("This sheet was drawn for “%(stage)s”, so it keeps its date and game.") % {"stage": stage}
    if place not in stages:
        return None
    voids = league.sheets.filter(date=draft.date, game=draft.game, table=draft.table, online_id=None)
    if any(set(void.lines.values_list("member", flat=True)) == set(draft.member_ids) for void in voids):
        return None  # a voided table, typed again
    detail = _(
        "Game %(game)d is “%(stage)s”, which has only the tables drawn for it. Give another game number."
    )
    return detail % {"game": draft.game, "stage": stages[place]}


def why_read_only(sheet: ScoreSheet) -> Refusal | None:
    if sheet.is_played_online:
        return played_online(sheet)
    if sheet.online_id:
        return Refusal("read_only", _("An online game's sheet can be voided, but not edited."))
    if sheet.status == ScoreSheet.Status.VOID:
        return Refusal("read_only", _("This sheet is void. Restore it before you edit it."))
    return None


@transaction.atomic
def void_sheet(*, sheet: ScoreSheet, actor: Actor, reason: str = "", version: int | None = None) -> None:
    """Void a sheet, or remove a drawn one, which has no result to keep.

    `version`, if given, must be the sheet's. It is needed if the sheet's pad holds a score.
    """
    lock_open_league(sheet.league)
    current = ScoreSheet.objects.filter(pk=sheet.pk).first()
    if current and current.status != ScoreSheet.Status.VOID and version not in (None, current.version):
        raise StaleSheet(current)
    if current and current.status == ScoreSheet.Status.WAITING:
        remove_drawn([current], {current.pk: version} if version else NOTHING, actor)
        meeting = current.league.meetings.get(date=current.date)
        audit.tables_changed(meeting, actor, game=current.game, removed_table=current.table)
        drop_empty_stages(meeting)
    elif current and current.status != ScoreSheet.Status.VOID:
        set_void(current, True, actor, reason=clean_reason(reason))


@transaction.atomic
def restore_sheet(*, sheet: ScoreSheet, actor: Actor) -> None:
    lock_open_league(sheet.league)
    sheet.refresh_from_db()
    if sheet.status != ScoreSheet.Status.VOID:
        return
    if sheet.is_all_forfeit:
        raise Refusal(
            "read_only", _("Every player forfeited this game. Lift a forfeit before you restore it.")
        )
    at_its_table = sheet.league.paper_sheets.filter(date=sheet.date, game=sheet.game, table=sheet.table)
    if sheet.online_id is None and at_its_table.exists():
        raise _table_taken(sheet.game, sheet.table)
    set_void(sheet, False, actor)


@transaction.atomic
def lift_forfeit(*, sheet: ScoreSheet, member: Member, actor: Actor, reason: str = "") -> None:
    """Lift a forfeit, so that the game counts as it was played. Lifting it again changes nothing."""
    lock_open_league(sheet.league)
    sheet.refresh_from_db()
    before = audit.stored_values(sheet)
    if sheet.lines.filter(member=member, forfeit=True).update(forfeit=False):
        sheet.is_corrected = True
        values = {"before": before, "after": audit.stored_values(sheet)}
        save_change(
            sheet,
            AuditEntry.Action.FORFEIT_LIFTED,
            actor,
            AuditEntry.Via.ADMIN,
            clean_reason(reason),
            **values,
        )


def drop_empty_stages(meeting: Meeting) -> None:
    """Delete the stages that have no table left."""
    meeting.stages.exclude(game__in=meeting.sheets.values("game")).delete()


def set_void(
    sheet: ScoreSheet,
    is_void: bool,
    actor: Actor,
    via: AuditEntry.Via = AuditEntry.Via.ADMIN,
    reason: str = "",
) -> None:
    sheet.status = ScoreSheet.Status.VOID if is_void else ScoreSheet.Status.FILLED
    action = AuditEntry.Action.SHEET_VOIDED if is_void else AuditEntry.Action.SHEET_RESTORED
    values = {"before" if is_void else "after": audit.stored_values(sheet)}
    save_change(sheet, action, actor, via, reason, **values)


def save_change(
    sheet: ScoreSheet,
    action: AuditEntry.Action,
    actor: Actor,
    via: AuditEntry.Via = AuditEntry.Via.ADMIN,
    reason: str = "",
    **values: audit.Values,
) -> None:
    """Save a change that leaves the scores as they are. `values` are the history's `before` and `after`."""
    sheet.version += 1
    sheet.updated_at = timezone.now()
    sheet.save(update_fields=["status", "is_corrected", "version", "updated_at"])
    league = sheet.league
    sheet.audit.create(
        club_id=league.club_id, league=league, action=action, reason=reason, **audit.by(actor, via), **values
    )


def _note_reason(sheet: ScoreSheet, reason: str, actor: Actor) -> None:
    """Record the reason given for an unchanged sheet, unless a first try of this save already did."""
    if not reason:
        return
    last_change = (
        sheet.audit.exclude(action=AuditEntry.Action.SHEET_NOTED).values_list("pk", flat=True).first()
    )
    if not sheet.audit.filter(pk__gte=last_change or 0, reason=reason).exists():
        about = {"club_id": sheet.league.club_id, "league": sheet.league, **audit.by(actor)}
        sheet.audit.create(action=AuditEntry.Action.SHEET_NOTED, reason=reason, **about)


def _holds(sheet: ScoreSheet, draft: SheetDraft) -> bool:
    seated = [line.member_id for line in sheet.lines.all()]
    return seated == list(draft.member_ids) and sheet.scores == draft.scores


def _check(league: League, draft: SheetDraft) -> None:
    clean_date(draft.date)
    for field, number in (("game", draft.game), ("table", draft.table)):
        if not 1 <= number <= MAX_GAME_OR_TABLE:
            raise invalid(field, _("Give a number from 1 to %(most)d.") % {"most": MAX_GAME_OR_TABLE})
    if faults := seating_faults(draft.member_ids):
        raise InvalidInput([FieldError("", describe(fault)) for fault in faults])
    if len(draft.forfeited_seats()) == len(draft.member_ids):
        raise invalid("", _("Every player of this sheet has forfeited, so it can't count."))
    old = draft.replaces
    if old is None:
        return
    if refusal := why_read_only(old):
        raise refusal
    if old.league_id != league.pk or (draft.scores is None and old.status == ScoreSheet.Status.FILLED):
        raise ValueError("A draft can't move a sheet to another league, or take its scores away.")


def _refuse_taken_tables(league: League, drafts: Sequence[SheetDraft]) -> None:
    on_paper = [draft for draft in drafts if draft.online_id is None]
    in_use = league.paper_sheets.filter(date__in={draft.date for draft in on_paper})
    holders: dict[object, object] = {
        row[1:]: row[0] for row in in_use.values_list("id", "date", "game", "table")
    }
    for draft in on_paper:
        place = (draft.date, draft.game, draft.table)
        if holders.get(place) not in (None, draft.replaces and draft.replaces.pk):
            raise _table_taken(draft.game, draft.table)
        holders[place] = draft


def _table_taken(game: int, table: int) -> InvalidInput:
    detail = _("Game %(game)d already has a sheet for table %(table)d.")
    return invalid("table", detail % {"game": game, "table": table})
