"""Ticking names, drawing tables and swapping players."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.admin import concerns
from games.admin.forms import valid_or_refused
from games.admin.meetings.panel import DRAW_FIELDS, DrawForm, RollCallForm
from games.admin.meetings.under_way import ask, asks_before_dropping, dropped
from games.admin.scope import AdminRequest, show_refusal
from games.admin.versions import checks_version
from games.errors import Refusal, invalid
from games.models import Meeting
from games.queries.clubs.meetings import MeetingSheets, sheets_of
from games.services.clubs.meetings.roll_call import call_roll, tick_by_name
from games.services.clubs.meetings.seating import Chair, draw_games, seat_by_standings, swap_players
from games.services.clubs.under_way import UnderWay

_DRAWS = ("draw", "final", "final_of_meeting")


def _if_drawing(request: AdminRequest, meeting: Meeting) -> Q:
    """Only a draw can be stale: ticks are sent as changes, so they undo nobody's."""
    return concerns.tables(request, meeting) if request.POST.get("action") in _DRAWS else Q(pk=None)


@require_POST
def tick(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    """Saves ticks as they are made, and answers with everyone who is here, a colleague's ticks included."""
    try:
        _save_ticks(request, meeting)
    except Refusal as refusal:
        return JsonResponse({"refusal": refusal.detail}, status=409)
    return JsonResponse({"here": list(meeting.present.values_list("pk", flat=True))})


@require_POST
@checks_version(_if_drawing)
def roll_call(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    """Handle any button of the panel. The ticks are saved first, so that a refusal loses none."""
    action = request.POST.get("action")
    try:
        roll = _save_ticks(request, meeting)
        if action in _DRAWS:
            _seat(request, meeting, how=str(action))
            return redirect("admin:meeting", meeting.pk)
        if action in ("member", "visitor"):
            member, is_new = tick_by_name(meeting=meeting, name=roll["name"], is_visitor=action == "visitor")
            said = _("%(name)s is added and ticked.") if is_new else _("%(name)s was known, and is ticked.")
            messages.success(request, said % {"name": member})
        else:
            messages.success(request, _("The roll call is saved."))
    except UnderWay as under_way:
        return ask(request, under_way)
    except Refusal as refusal:
        show_refusal(request, refusal)
    chosen = {name: request.POST.get(name, "")[:4] for name in DRAW_FIELDS}
    return redirect(reverse("admin:meeting", args=[meeting.pk], query=chosen))


@checks_version(concerns.tables)
@asks_before_dropping
def swap(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    if request.method == "POST":
        try:
            one, other = (Chair(*map(UUID, value.split(" ", 1))) for value in request.POST.getlist("chair"))
        except (TypeError, ValueError):
            raise invalid("", _("Choose two players at different tables of one game.")) from None
        swap_players(meeting=meeting, one=one, other=other, actor=request.user, dropping=dropped(request))
        messages.success(request, _("The two players have changed tables."))
        return redirect("admin:meeting", meeting.pk)
    drawn = sheets_of(meeting)
    to_play = MeetingSheets(
        [sheet for sheet in drawn.waiting if sheet not in drawn.reported and not sheet.dealt_id]
    )
    games = [(game, drawn.title_of(game), sheets) for game, sheets in to_play.games if len(sheets) > 1]
    context = {"tab": "meetings", "league": meeting.league, "meeting": meeting, "games": games}
    return render(request, "meetings/swap.html", context)


def _save_ticks(request: AdminRequest, meeting: Meeting) -> dict[str, Any]:
    roll = valid_or_refused(RollCallForm(request.POST))
    call_roll(meeting=meeting, arrived=roll["here"] - roll["was_here"], left=roll["was_here"] - roll["here"])
    return roll


def _seat(request: AdminRequest, meeting: Meeting, *, how: str) -> None:
    asked = valid_or_refused(DrawForm(request.POST))
    game = asked["first_game"]
    reached = [s for s in sheets_of(meeting).under_way if s.game == game or (s.game > game and how == "draw")]
    dropping = dropped(request, reached)
    if how == "draw":
        draw_games(meeting=meeting, actor=request.user, dropping=dropping, **asked)
        removed = asked["last_game"] < game
        messages.success(
            request, _("The games not played are removed.") if removed else _("The tables are drawn.")
        )
        return
    seat_by_standings(
        meeting=meeting,
        game=game,
        size=asked["size"],
        stamp=asked["stamp"],
        actor=request.user,
        by_meeting=how == "final_of_meeting",
        dropping=dropping,
    )
    messages.success(request, _("Game %(game)d is seated by the standings.") % {"game": game})
    if any(sheet.game < game for sheet in sheets_of(meeting).waiting):
        messages.warning(
            request, _("Some earlier sheets are still to enter, so the standings may yet change.")
        )
