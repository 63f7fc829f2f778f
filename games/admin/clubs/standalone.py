"""A league's standings and results as one HTML file, for a club whose laptop can't be reached from home."""

from itertools import groupby

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games.admin.attachments import attachment
from games.admin.scope import AdminRequest
from games.models import League, ScoreSheet
from games.queries.clubs.audience import Audience
from games.queries.clubs.played_sheets import PLAYING_ORDER, outcomes_of
from games.queries.clubs.stages import stage_names, stage_of
from games.queries.clubs.standings import league_standings


@require_safe
def download(request: AdminRequest, league: League) -> HttpResponse:
    anyone, formula, stages = Audience(league), league.formula, stage_names(league)

    def result_of(sheet: ScoreSheet) -> tuple[str, list[tuple[int, str, int | None, bool]]]:
        sheet.stage_name = stage_of(sheet, stages)
        outcomes = sorted(outcomes_of(sheet, formula), key=lambda outcome: outcome[1])
        return str(sheet), [
            (place, anyone.person(line.member_id).name, line.hearts, line.forfeit)
            for line, place, _points in outcomes
        ]

    sheets = league.sheets.filter(status=ScoreSheet.Status.FILLED).order_by("-date", *PLAYING_ORDER)
    by_date = groupby(sheets.prefetch_related("lines"), lambda sheet: sheet.date)
    context = {
        "league": league,
        "today": league.club.today(),
        "standings": [(line, anyone.person(line.member.pk).name) for line in league_standings(league)],
        "days": [(day, list(map(result_of, own))) for day, own in by_date],
    }
    page = render_to_string("clubs/standalone.html", context)
    return attachment(
        page.encode(), f"{slugify(league.name) or 'kill-bique'}.html", "text/html; charset=utf-8"
    )
