"""Taking an import back as a whole. Its sheets leave the history too, where one line stands for them."""

from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.competition.name_parts import NameParts
from games.errors import Refusal
from games.models import AuditEntry, Club, FinalStanding, FormerName, League, Member, Player, ScoreSheet, User
from games.models.clubs.uploads import KnownSpelling, PastImport
from games.queries.clubs.standings import has_games_or_points
from games.rules.sheets import Scores
from games.services.clubs import audit
from games.services.clubs.imports.closed_leagues import ClosingPlan
from games.services.clubs.imports.league_tabs import TAB_PLANS
from games.services.clubs.imports.recording import digests_of, ranking_of
from games.services.clubs.leagues import close_league, delete_league, has_results
from games.services.clubs.locks import lock_club, lock_open_league
from games.services.clubs.storing import SheetDraft, write_drafts
from games.spreadsheets.values.dates import spelled

_Action = AuditEntry.Action


@transaction.atomic
def undo_import(*, record: PastImport, actor: User | None) -> int:
    """Returns how many of its new members stay, having been used or linked. A second call does nothing."""
    club = lock_club(record.club_id)
    record.refresh_from_db()
    if record.undone_at:
        return 0
    changes, league = record.changes, record.league
    if league and "ranking" in changes:
        _undo_ranking(league, changes["ranking"], actor)
    elif league:
        if ClosingPlan.key in changes:
            close_league(league=league, closed=False, actor=actor)
        lock_open_league(league)
        for plan in reversed(TAB_PLANS):
            if plan.key in changes:
                plan.undo(league, changes[plan.key], actor)
        _undo_sheets(league, changes, actor)
    _undo_member_changes(club, changes["history"], actor)
    KnownSpelling.objects.filter(learnt_from=record).delete()
    club.known_columns.filter(learnt_from=record).delete()
    staying = _remove_unused_members(club, changes["members"], since=changes["history"][0])
    PastImport.objects.filter(pk=record.pk).update(undone_at=timezone.now(), changes={})
    _record_undo(club, record, actor)
    return staying


def _record_undo(club: Club, record: PastImport, actor: User | None) -> None:
    told = {
        "file": record.name,
        "imported_on": timezone.localdate(record.at, club.zone).isoformat(),
        **({"sheets_undone": record.sheets} if record.sheets else {}),
    }
    record.refresh_from_db()  # a ranking's league may have gone with it
    club.audit.create(action=_Action.IMPORT_UNDONE, actor=actor, league=record.league, before=told)


def _undo_sheets(league: League, changes: Mapping[str, Any], actor: User | None) -> None:
    written, replaced = changes["sheets"], changes.get("replaced", {})
    now = digests_of(written)
    if changed := [pk for pk, digest in written.items() if now.get(pk) != digest]:
        sheet = league.sheets.filter(pk__in=changed).first()
        detail = _("This import can't be undone: one of its sheets has changed since (%(sheet)s).")
        raise Refusal(
            "changed_since", detail % {"sheet": f"{spelled(sheet.date)}, {sheet}" if sheet else "—"}
        )
    before = league.sheets.filter(pk__in=replaced)
    current = _current_ids(league.club)
    write_drafts(
        league, [_as_before(s, replaced[str(s.pk)], current) for s in before], actor, AuditEntry.Via.IMPORT
    )
    before.filter(pk__in=[pk for pk, was in replaced.items() if was["is_corrected"]]).update(
        is_corrected=True
    )
    first, last = changes["history"]
    its_own = Q(sheet__in=written) | Q(pk__lte=last, action=_Action.ADJUSTMENT_ADDED)
    league.audit.filter(its_own, pk__gt=first).delete()
    league.sheets.filter(pk__in=written.keys() - replaced.keys()).delete()
    unused = league.meetings.filter(pk__in=changes["meetings"], present=None)
    unused.exclude(date__in=league.sheets.filter(online_id=None).values("date")).delete()


def _as_before(sheet: ScoreSheet, was: Mapping[str, Any], current: Mapping[str, UUID]) -> SheetDraft:
    scores = None
    if "totals" in was:
        scores = Scores(*(_tuples(was[part]) for part in ("totals", "hearts", "bets", "goats")))
    members = _members_now(was["members"], current)
    return SheetDraft(
        sheet.date, sheet.game, sheet.table, members, scores, replaces=sheet, forfeits=was.get("forfeits", ())
    )


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _current_ids(club: Club) -> dict[str, UUID]:
    """By a member's id, or the id of one who was merged into them."""
    merged = FormerName.objects.filter(member__club=club).values_list("pk", "member")
    return {str(old): now for old, now in (*club.members.values_list("pk", "pk"), *merged)}


def _members_now(ids: Iterable[str], current: Mapping[str, UUID]) -> list[UUID]:
    ids = list(ids)
    found = [current[pk] for pk in ids if pk in current]
    if len(set(found)) < len(ids):
        detail = _("This import can't be undone: a player that it replaced has been removed or merged since.")
        raise Refusal("changed_since", detail)
    return found


def _undo_ranking(league: League, ranking: Mapping[str, Any], actor: User | None) -> None:
    is_as_imported = [line[1:] for line in ranking_of(league)] == [line[1:] for line in ranking["after"]]
    if not is_as_imported or has_games_or_points(league):
        raise Refusal("changed_since", _("This import can't be undone: its league has changed since."))
    close_league(league=league, closed=False, actor=actor)
    league.final_standings.all().delete()
    members = _members_now((line[0] for line in ranking["before"]), _current_ids(league.club))
    FinalStanding.objects.bulk_create(
        FinalStanding(league=league, position=position, member_id=members[position], rank=rank, points=points)
        for position, (_id, rank, points) in enumerate(ranking["before"])
    )
    if ranking["is_new"] and not has_results(league):
        delete_league(league=league)


def _undo_member_changes(club: Club, history: list[int], actor: User | None) -> None:
    """A value that someone has changed again since stays."""
    entries = club.audit.filter(pk__gt=history[0], pk__lte=history[1], action=_Action.MEMBER_CHANGED)
    for entry in entries.filter(via=AuditEntry.Via.IMPORT).select_related("member").order_by("member"):
        if (member := entry.member) and not member.is_anonymous:
            same = [name for name, value in entry.after.items() if str(getattr(member, name)) == str(value)]
            # A name's parts go back together, and only into the name that they were cut from.
            if member.audit.filter(
                pk__gt=entry.pk, after__has_any_keys=["name", *NameParts._fields]
            ).exists():
                same = [name for name in same if name not in NameParts._fields]
            values = {name: entry.before[name] for name in same}
            audit.change(member, values, action=_Action.MEMBER_CHANGED, actor=actor, club=club, member=member)


def _remove_unused_members(club: Club, ids: list[str], *, since: int) -> int:
    new = club.members.filter(pk__in=ids)
    # Locked, since the end of an online game locks its members and not their club.
    count = len(new.select_for_update().order_by("pk").values_list("pk"))
    unused = new.filter(player__kind=Player.Kind.OFFLINE)
    for relation in Member._meta.related_objects:
        if relation.field.model not in (AuditEntry, KnownSpelling):
            rows = relation.field.model._default_manager.filter(**{f"{relation.field.name}__in": new})
            unused = unused.exclude(pk__in=rows.values(relation.field.name))
    corrected_off = club.audit.filter(pk__gt=since, before__has_key="members").values_list(
        "before", flat=True
    )
    going = dict(
        unused.exclude(pk__in={pk for was in corrected_off for pk in was["members"]}).values_list(
            "pk", "player"
        )
    )
    club.audit.filter(member__in=going).delete()
    Member.objects.filter(pk__in=going).delete()
    Player.objects.filter(pk__in=going.values(), memberships=None).delete()
    return count - len(going)
