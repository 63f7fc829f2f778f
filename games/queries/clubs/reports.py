"""The results that wait for an organiser: those of pads, and those of online games."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from games.models import ScoreSheet
from games.queries.clubs.meetings import pad_of

IS_REPORTED = Q(status=ScoreSheet.Status.REPORTED) | Q(
    status=ScoreSheet.Status.WAITING, pad__is_reported=True
)


class ReportLine(NamedTuple):
    name: str
    hearts: int | None
    forfeit: bool


class Report(NamedTuple):
    sheet: ScoreSheet
    lines: list[ReportLine]


def reported_among(sheets: QuerySet[ScoreSheet]) -> QuerySet[ScoreSheet]:
    """Oldest first, with all that `report_of` reads."""
    return sheets.filter(IS_REPORTED).select_related("pad", "league").prefetch_related("lines__member")


def report_of(sheet: ScoreSheet) -> Report:
    pad = pad_of(sheet)
    return Report(
        sheet,
        [
            ReportLine(str(line.member), pad.lines[line.seat]["hearts"] if pad else line.hearts, line.forfeit)
            for line in sheet.lines.all()
        ],
    )
