"""League points given or taken by hand."""

from decimal import Decimal
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import invalid
from games.models import Adjustment, AuditEntry, League, Member, User
from games.models.clubs.leagues import MAX_REASON_LENGTH
from games.names import has_control_characters
from games.services.clubs.leagues import clean_points
from games.services.clubs.locks import lock_open_league, member_gone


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
    """A form that is sent twice, with one `key`, adjusts once."""
    lock_open_league(league)
    pk = uuid5(league.pk, str(key or uuid4()))
    if made := league.adjustments.filter(pk=pk).first():
        return made
    if not league.club.members.filter(pk=member.pk).exists():
        raise member_gone()
    if not clean_points(points, "points"):
        raise invalid("points", _("Give a number other than 0: a negative one takes points away."))
    reason = " ".join(reason.split())
    if not 0 < len(reason) <= MAX_REASON_LENGTH or has_control_characters(reason):
        raise invalid(
            "reason", _("Give a reason, in %(most)d characters at most.") % {"most": MAX_REASON_LENGTH}
        )
    adjustment = league.adjustments.create(
        id=pk, member=member, points=points, reason=reason, date=league.club.today()
    )
    _record(adjustment, AuditEntry.Action.ADJUSTMENT_ADDED, "after", actor)
    return adjustment


@transaction.atomic
def void_adjustment(*, adjustment: Adjustment, actor: User | None) -> None:
    lock_open_league(adjustment.league)
    if Adjustment.objects.filter(pk=adjustment.pk, is_void=False).update(is_void=True):
        adjustment.refresh_from_db()
        _record(adjustment, AuditEntry.Action.ADJUSTMENT_VOIDED, "before", actor)


def _record(adjustment: Adjustment, action: AuditEntry.Action, side: str, actor: User | None) -> None:
    league = adjustment.league
    values = {side: {"points": str(adjustment), "reason": adjustment.reason}}
    league.audit.create(
        club_id=league.club_id, member=adjustment.member, action=action, actor=actor, **values
    )
