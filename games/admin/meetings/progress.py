"""Where a meeting stands: the game in progress, the sheets still missing, and the one next step."""

from collections.abc import Iterable
from hashlib import sha256
from itertools import groupby
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from games.admin.meetings.online import online_context
from games.admin.meetings.panel import next_game_context
from games.admin.scope import AdminRequest
from games.models import Meeting, Player, ScoreSheet
from games.queries.clubs.meetings import MeetingSheets, sheets_of
from games.queries.clubs.papers import outdated_papers
from games.queries.clubs.qualifiers import drifts
from games.queries.clubs.reports import report_of
from games.queries.clubs.stages import last_stage_of
from games.queries.play.progress import progress_of
from games.rules.seating import MAX_PLAYERS

SEMI_FINALS_FROM = 16  # players; fewer go straight to a final


@require_safe
def live(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    """The part of the page that follows the room, or a 204 if nothing changed since the query's `stamp`."""
    request.conflict = []  # a stale button's notice waits for a whole page
    stamp = progress_stamp(meeting)
    if request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    context = {"league": meeting.league, "meeting": meeting, "stamp": stamp}
    drawn = sheets_of(meeting)
    context |= progress_context(meeting, drawn) | {"panel": next_game_context(meeting, drawn, {})}
    return render(request, "meetings/live.html", context)


def progress_context(meeting: Meeting, drawn: MeetingSheets) -> dict[str, Any]:
    waiting, reported = drawn.waiting, set(drawn.reported)
    game = waiting[0].game if waiting else None
    return {
        "games": [(number, drawn.stages.get(number), sheets) for number, sheets in drawn.games],
        "voided": meeting.sheets.filter(status=ScoreSheet.Status.VOID).prefetch_related("lines__member"),
        "under_way": drawn.under_way,
        "game": game,
        "stage": drawn.stages.get(game or 0),
        "last_game": drawn.last_game,
        "missing": [
            sheet for sheet in waiting if sheet.game == game and sheet not in reported and not sheet.dealt_id
        ],
        "online": online_context(waiting),
        "reports": list(map(report_of, drawn.reported)),
        "next_step": None if waiting or not drawn.sheets else next_step(meeting, drawn),
        "outdated": _outdated(meeting, drawn),
        "drifts": drifts(meeting.league) if drawn.stages else [],
    }


def next_step(meeting: Meeting, drawn: MeetingSheets) -> str:
    """Once every sheet is in: "semi_finals", "final", "prizes", or for an ordinary meeting "ranking"."""
    if not (meeting.league.is_tournament or drawn.stages):
        return "ranking"
    if last := last_stage_of(meeting.league):
        if last.is_final():
            return "prizes"
        return "semi_finals" if len(last.played.players) > 4 * MAX_PLAYERS else "final"
    players = len({line.member_id for sheet in drawn.sheets for line in sheet.lines.all()})
    return "semi_finals" if players >= SEMI_FINALS_FROM else "final"


def _outdated(meeting: Meeting, drawn: MeetingSheets) -> dict[str, list[str]] | None:
    """The printed papers that are out of date, grouped by game, since a redraw can change them all."""

    def listed(places: Iterable[tuple[int, int]]) -> list[str]:
        by_game = groupby(places, lambda place: place[0])
        tables = {game: [str(table) for _game, table in own] for game, own in by_game}
        return [
            ngettext("%(game)s, table %(tables)s", "%(game)s, tables %(tables)s", len(numbers))
            % {"game": drawn.title_of(game), "tables": ", ".join(numbers)}
            for game, numbers in tables.items()
        ]

    sheets, seatings, gone = papers = outdated_papers(meeting, drawn)
    if not any(papers):
        return None
    return {
        "sheets": listed((sheet.game, sheet.table) for sheet in sheets),
        "seatings": list(map(drawn.title_of, seatings)),
        "gone": listed(gone),
    }


def progress_stamp(meeting: Meeting) -> str:
    """A digest of the progress. Take it before reading the sheets, or a change between is never shown."""
    states = list(meeting.sheets.values_list("pk", "version", "dealt_id", "status").order_by("pk"))
    playing = [
        game_id
        for _pk, _version, game_id, status in states
        if game_id and status == ScoreSheet.Status.WAITING
    ]
    linked = meeting.present.filter(player__kind__in=Player.ONLINE_KINDS).count()
    return sha256(repr((states, meeting.printed, progress_of(playing), linked)).encode()).hexdigest()[:16]
