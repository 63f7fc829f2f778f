"""The results that wait for an organiser: those of pads, and those of online games."""

from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import ngettext

from games.models import Game, League, ScoreSheet
from games.queries.clubs.meetings import pad_of
from games.wording import spell_date

REPORTS_NAMED = 10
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
    """The reported sheets, oldest first, with all that `report_of` reads."""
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


def left_out_by_closing(league: League) -> str:
    """A warning of the results that a closed league won't count, or "" if there are none."""
    return f"{_waiting_reports(league)} {_games_in_play(league)}".strip()


def _games_in_play(league: League) -> str:
    if not (count := Game.objects.filter(league=league, status=Game.Status.PLAYING).count()):
        return ""
    return ngettext(
        "%(count)d online game is still being played, and won't count in the closed league.",
        "%(count)d online games are still being played, and won't count in the closed league.",
        count,
    ) % {"count": count}


def _waiting_reports(league: League) -> str:
    reported = reported_among(league.sheets.all())
    if not (count := reported.count()):
        return ""
    named = [
        f"{sheet}, {spell_date(sheet.date)} ({', '.join(line.name for line in lines)})"
        for sheet, lines in map(report_of, reported[:REPORTS_NAMED])
    ]
    text = ngettext(
        "%(count)d report hasn't been approved, and won't count in the closed league: %(reports)s.",
        "%(count)d reports haven't been approved, and won't count in the closed league: %(reports)s.",
        count,
    )
    return text % {"count": count, "reports": " · ".join(named + ["…"] * (count > REPORTS_NAMED))}
