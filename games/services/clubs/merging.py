"""Merging two members who are one person."""

from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.competition.name_parts import NameOrder
from games.errors import Refusal
from games.models import (
    AuditEntry,
    FormerName,
    League,
    Member,
    ScoreSheet,
    User,
)
from games.services.clubs.anonymising import unknown_visitor
from games.services.clubs.locks import (
    lock_club,
    member_gone,
    refuse_if_anonymous,
    refuse_if_closed,
)
from games.services.clubs.member_names import respelled
from games.services.clubs.members import drop_if_offline, is_online, match_key
from games.wording import spell_date


class MergePlan(NamedTuple):
    """What `keep` will be, and what moves to them."""

    number: str
    birth_date: date | None
    is_visitor: bool
    sheets: int
    adjustments: int
    unlinks_an_account: bool  # both have an online player, and only one can stay
    played_apart: ScoreSheet | None = None  # a game in which the two sat at different tables


def shared_sheets(one: Member, other: Member) -> QuerySet[ScoreSheet]:
    return ScoreSheet.objects.filter(lines__member=one).filter(lines__member=other)


def plan_merge(*, keep: Member, duplicate: Member) -> MergePlan:
    """Preview a merge: it writes nothing, and refuses what `merge_members` would."""
    if keep.pk == duplicate.pk or keep.club_id != duplicate.club_id:
        raise Refusal("cannot_merge", _("Choose two different members of the club."))
    refuse_if_anonymous(keep)
    refuse_if_anonymous(duplicate)
    if shared := shared_sheets(keep, duplicate).exclude(status=ScoreSheet.Status.VOID).first():
        detail = _("They can't be one person: both sat at the same table on %(date)s (%(sheet)s).")
        raise Refusal("cannot_merge", detail % {"date": spell_date(shared.date), "sheet": shared})
    # Where only one of them has results, no points move, so a closed league needn't be reopened.
    for league in League.objects.filter(_leagues_of(keep), _leagues_of(duplicate)):
        refuse_if_closed(league)
        if league.final_standings.filter(member__in=[keep, duplicate]).count() == 2:
            detail = _("Both are in the imported ranking of “%(league)s”. Correct that ranking first.")
            raise Refusal("cannot_merge", detail % {"league": league.name})
    return MergePlan(
        number=keep.number or duplicate.number,
        birth_date=keep.birth_date or duplicate.birth_date,
        is_visitor=keep.is_visitor and duplicate.is_visitor,
        sheets=duplicate.lines.count(),
        adjustments=duplicate.adjustments.count(),
        unlinks_an_account=is_online(keep) and is_online(duplicate),
        played_apart=_played_apart(keep, duplicate),
    )


@transaction.atomic
def merge_members(*, keep: Member, duplicate: Member, actor: User | None) -> Member:
    lock_club(keep.club_id)
    # Lock the members too: the end of an online game locks its members, but not their club.
    locked = Member.objects.select_for_update().order_by("pk").in_bulk([keep.pk, duplicate.pk])
    if keep.pk not in locked or duplicate.pk not in locked:
        raise member_gone()
    keep, duplicate = locked[keep.pk], locked[duplicate.pk]
    plan = plan_merge(keep=keep, duplicate=duplicate)
    before = {"kept": str(keep), "merged": str(duplicate), "sheets_moved": plan.sheets}
    moved = ScoreSheet.objects.filter(lines__member=duplicate)
    moved.update(version=F("version") + 1, updated_at=timezone.now())
    # Nobody can sit twice on one sheet, even a void one, so a nameless visitor takes that seat.
    if twice := list(shared_sheets(keep, duplicate)):
        duplicate.lines.filter(sheet__in=twice).update(member=unknown_visitor(keep.club))
    for entry in duplicate.entries.filter(league__entries__member=keep):
        kept = keep.entries.get(league=entry.league_id)
        kept.team, kept.categories = kept.team or entry.team, kept.categories or entry.categories
        kept.is_withdrawn |= entry.is_withdrawn
        kept.save()
        entry.delete()
    keep.is_active |= duplicate.is_active
    keep.public_name = keep.public_name or duplicate.public_name
    is_better_known = duplicate.name_order == NameOrder.TOLD != keep.name_order
    if is_better_known and match_key(keep.name) == match_key(duplicate.name):
        keep.name_parts = respelled(keep.name, known_from=duplicate) or keep.name_parts
    for relation in Member._meta.related_objects:
        if relation.one_to_many:
            rows = relation.field.model._default_manager.filter(**{relation.field.name: duplicate})
            rows.update(**{relation.field.name: keep})
    keep.meetings.add(*duplicate.meetings.all())
    spare = duplicate.player
    if not is_online(keep) and is_online(duplicate):
        keep.player, spare = spare, keep.player
    FormerName.objects.create(
        id=duplicate.pk, member=keep, name=duplicate.name, number=duplicate.number, player=spare
    )
    duplicate.delete()
    keep.number, keep.birth_date, keep.is_visitor = plan.number, plan.birth_date, plan.is_visitor
    keep.save()
    drop_if_offline(spare)
    keep.audit.create(
        club_id=keep.club_id, action=AuditEntry.Action.MEMBERS_MERGED, actor=actor, before=before
    )
    return keep


def _leagues_of(member: Member) -> Q:
    counted = member.lines.exclude(sheet__status=ScoreSheet.Status.VOID)
    return (
        Q(pk__in=counted.values("sheet__league"))
        | Q(pk__in=member.adjustments.values("league"))
        | Q(pk__in=member.final_standings.values("league"))
    )


def _played_apart(one: Member, other: Member) -> ScoreSheet | None:
    on_paper = ScoreSheet.objects.filter(status=ScoreSheet.Status.FILLED, online_id=None)
    same_game = {field: OuterRef(field) for field in ("league", "date", "game")}
    return on_paper.filter(
        Exists(on_paper.filter(lines__member=other, **same_game)), lines__member=one
    ).first()
