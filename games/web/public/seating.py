"""Which day's tables a room wants to see, and which of its games is about to start."""

from datetime import date, timedelta

from django.utils import timezone

from games.models import League, ScoreSheet
from games.queries.clubs.meetings import MeetingSheets, sheets_of, status_of

WAITING = ScoreSheet.Status.WAITING
_STILL_ON = timedelta(hours=12)


def day_in_play(league: League) -> date | None:
    """The day to show: today if it has tables, or else a meeting still in play, or else the next one."""
    today, sheets = league.club.today(), league.paper_sheets
    waiting = sheets.filter(status=WAITING).values_list("date", flat=True)
    if sheets.filter(date=today).exists():
        return today
    in_use = sheets.filter(date__in=waiting, date__lt=today, updated_at__gt=timezone.now() - _STILL_ON)
    latest = in_use.order_by("date").values_list("date", flat=True).last()
    return latest or waiting.filter(date__gt=today).order_by("date").first()


def tables_on(league: League, day: date | None) -> MeetingSheets:
    meeting = league.meetings.filter(date=day).first() if day else None
    return sheets_of(meeting) if meeting else MeetingSheets([])


def last_begun(drawn: MeetingSheets) -> int:
    """The latest game with a result or a report, or 0."""
    return max((sheet.game for sheet in drawn.sheets if status_of(sheet) != WAITING), default=0)


def about_to_start(drawn: MeetingSheets) -> int | None:
    """The next game that is drawn, once every table of the one before has finished."""
    begun = last_begun(drawn)
    first = next((s.game for s in drawn.sheets if s.game >= begun and status_of(s) == WAITING), begun)
    return first if first > begun else None
