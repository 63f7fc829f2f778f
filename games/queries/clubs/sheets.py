"""What entering a sheet needs to know of the others."""

from collections.abc import Iterable
from datetime import date, timedelta
from hashlib import sha256
from uuid import UUID

from django.db.models import Q

from games.models import AuditEntry, League, ScoreSheet, SheetLine
from games.queries.clubs.stages import stage_names

Status = ScoreSheet.Status
_YEAR = timedelta(days=366)


def next_free_place(league: League, day: date, game: int | None = None) -> tuple[int, int]:
    """The game (by default the day's last) and its next free table. A stage has no free table."""
    that_day = league.paper_sheets.filter(date=day)
    game = game or getattr(that_day.last(), "game", 1)
    stages = stage_names(league)
    while (day, game) in stages:
        game += 1
    return game, getattr(that_day.filter(game=game).last(), "table", 0) + 1


def next_waiting(after: ScoreSheet) -> ScoreSheet | None:
    """The next drawn sheet of that day with no result, going round to the first."""
    waiting = after.league.paper_sheets.filter(date=after.date, status=Status.WAITING, dealt_id=None)
    later = waiting.filter(Q(game__gt=after.game) | Q(game=after.game, table__gt=after.table))
    return later.first() or waiting.first()


def seated_elsewhere(sheet: ScoreSheet) -> SheetLine | None:
    """A line of one of its players at another table of that game: often a slip, or a paper typed twice."""
    beside = sheet.league.paper_sheets.filter(date=sheet.date, game=sheet.game, status=Status.FILLED)
    return SheetLine.objects.filter(sheet__in=beside.exclude(pk=sheet.pk), member__lines__sheet=sheet).first()


def is_unlikely_date(league: League, day: date) -> bool:
    """Whether the day is in the future, or over a year from today and every meeting: probably a slip."""
    today = league.club.today()
    if abs(day - today) <= _YEAR or league.meetings.filter(date__range=(day - _YEAR, day + _YEAR)).exists():
        return False
    return day > today or today - day > 20 * _YEAR or league.meetings.exists()


def players_mark(member_ids: Iterable[UUID]) -> str:
    """A digest of the players, put in a printed code to tell later whether the table still has them."""
    return sha256(b"".join(sorted(member.bytes for member in member_ids))).hexdigest()[:8]


def present_date(league: League, printed: date) -> date:
    """The present date of the meeting printed with this date, which may have been moved."""
    if league.meetings.filter(date=printed).exists():
        return printed
    moves = league.audit.filter(action=AuditEntry.Action.MEETING_MOVED, before__date=printed.isoformat())
    return moves.filter(meeting__isnull=False).values_list("meeting__date", flat=True).first() or printed
