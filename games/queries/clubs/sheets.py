"""What entering a sheet needs to know of the others."""

from datetime import date

from django.db.models import Q

from games.models import League, ScoreSheet, SheetLine

Status = ScoreSheet.Status


def next_free_place(league: League, day: date, game: int | None = None) -> tuple[int, int]:
    """The game, by default that day's last, and the table after its last."""
    that_day = league.paper_sheets.filter(date=day)
    game = game or getattr(that_day.last(), "game", 1)
    return game, getattr(that_day.filter(game=game).last(), "table", 0) + 1


def next_waiting(after: ScoreSheet) -> ScoreSheet | None:
    """The next drawn sheet of that day with no result, going round to the first."""
    waiting = after.league.paper_sheets.filter(date=after.date, status=Status.WAITING)
    later = waiting.filter(Q(game__gt=after.game) | Q(game=after.game, table__gt=after.table))
    return later.first() or waiting.first()


def seated_elsewhere(sheet: ScoreSheet) -> SheetLine | None:
    """One of its players at another table of that game: often a wrong number, or a paper typed twice."""
    beside = sheet.league.paper_sheets.filter(date=sheet.date, game=sheet.game, status=Status.FILLED)
    return SheetLine.objects.filter(sheet__in=beside.exclude(pk=sheet.pk), member__lines__sheet=sheet).first()
