"""League points given or taken by hand."""

from decimal import Decimal
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import invalid
from games.models import Adjustment, AuditEntry, League, Member, User
from games.services.clubs.leagues import clean_points
from games.services.clubs.locks import lock_open_league, member_gone
from games.services.clubs.reasons import clean_reason


@transaction.atomic
def add_adjustment(
    *,
    league: League,
    member: Member,
    points: Decimal,
    reason: str,
    actor: User | None,
    key: UUID | None = None,
) -> Adjustment:
    """Add an adjustment. A form sent twice, with one `key` and the same values, adjusts once."""
    lock_open_league(league)
    pk = uuid5(league.pk, f"{key or uuid4()} {member.pk} {points} {reason}")
    if made := league.adjustments.filter(pk=pk).first():
        return made
    if not league.club.members.filter(pk=member.pk).exists():
        raise member_gone()
    if not clean_points(points, "points"):
        raise invalid("points", _("Give a number other than 0: a negative one takes points away."))
    reason = clean_reason(reason, is_required=True)
    adjustment = league.adjustments.create(
        id=pk, member=member, points=points, reason=reason, date=league.club.today()
    )
    _record(adjustment, AuditEntry.Action.ADJUSTMENT_ADDED, "after", actor)
    return adjustment


@transaction.atomic
def void_adjustment(*, adjustment: Adjustment, actor: User | None, reason: str = "") -> None:
    if _set_void(adjustment, True):
        _record(adjustment, AuditEntry.Action.ADJUSTMENT_VOIDED, "before", actor, clean_reason(reason))


@transaction.atomic
def restore_adjustment(*, adjustment: Adjustment, actor: User | None) -> None:
    if _set_void(adjustment, False):
        _record(adjustment, AuditEntry.Action.ADJUSTMENT_RESTORED, "after", actor)


def _set_void(adjustment: Adjustment, is_void: bool) -> bool:
    """Void or restore the adjustment, and return whether that changed anything."""
    lock_open_league(adjustment.league)
    has_changed = Adjustment.objects.filter(pk=adjustment.pk, is_void=not is_void).update(is_void=is_void)
    adjustment.refresh_from_db()
    return bool(has_changed)


def _record(
    adjustment: Adjustment, action: AuditEntry.Action, side: str, actor: User | None, reason: str = ""
) -> None:
    league = adjustment.league
    values = {
        side: {"adjustment": str(adjustment.pk), "points": str(adjustment), "reason": adjustment.reason}
    }
    league.audit.create(
        club_id=league.club_id, member=adjustment.member, action=action, actor=actor, reason=reason, **values
    )
