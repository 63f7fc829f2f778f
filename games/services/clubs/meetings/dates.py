"""The dates of a league."""

from datetime import date

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import Refusal, invalid
from games.models import AuditEntry, League, Meeting, ScoreSheet
from games.models.clubs.audit import Actor
from games.services.clubs import audit
from games.services.clubs.locks import lock_meeting, lock_open_league
from games.services.clubs.under_way import (
    NOTHING,
    Dropping,
    remove_drawn,
)

YEARS = range(1900, 2200)


def clean_date(day: date, field: str = "date") -> date:
    if day.year not in YEARS:
        raise invalid(field, _("Check the year: %(year)d is too far away.") % {"year": day.year})
    return day


@transaction.atomic
def open_meeting(*, league: League, date: date) -> Meeting:
    """The meeting of that date, made if there is none."""
    lock_open_league(league)
    return Meeting.objects.get_or_create(league=league, date=clean_date(date))[0]


@transaction.atomic
def move_meeting(*, meeting: Meeting, date: date, actor: Actor) -> None:
    """Correct the meeting's date, and that of all its sheets."""
    league = meeting.league
    lock_meeting(meeting)
    if clean_date(date) == meeting.date:
        return
    if league.meetings.filter(date=date).exists():
        raise invalid("date", _("This league already meets on that date."))
    entered = meeting.sheets.exclude(status=ScoreSheet.Status.WAITING)
    about = {"club_id": league.club_id, "league": league, "action": AuditEntry.Action.SHEET_CHANGED}
    entries = []
    for sheet in entered.prefetch_related("lines"):
        before = audit.stored_values(sheet)
        after = before | {"date": date.isoformat()}
        entries.append(AuditEntry(**about, sheet=sheet, **audit.by(actor), before=before, after=after))
    AuditEntry.objects.bulk_create(entries)
    entered.update(is_corrected=True)
    meeting.sheets.update(date=date, version=F("version") + 1, updated_at=timezone.now())
    action = AuditEntry.Action.MEETING_MOVED
    audit.change(
        meeting,
        {"date": date},
        action=action,
        actor=actor,
        club_id=league.club_id,
        league=league,
        meeting=meeting,
    )


@transaction.atomic
def delete_meeting(*, meeting: Meeting, actor: Actor = None, dropping: Dropping = NOTHING) -> None:
    lock_meeting(meeting)
    if meeting.sheets.exclude(status=ScoreSheet.Status.WAITING).exists():
        raise Refusal("has_results", _("This date has results, so it can't be deleted."))
    remove_drawn(meeting.sheets, dropping, actor)
    meeting.delete()
