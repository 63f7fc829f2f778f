"""Seating semi-finals and finals."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.admin import concerns
from games.admin.forms import refusals_shown_on
from games.admin.meetings.panel import SIZE_CHOICES, IdsField
from games.admin.meetings.progress import next_step
from games.admin.meetings.under_way import asks_before_dropping, dropped
from games.admin.scope import AdminRequest
from games.admin.versions import checks_version
from games.competition.draw.meeting import PLAYER_COUNTS
from games.models import Meeting, Member
from games.queries.clubs.entries import players_of
from games.queries.clubs.meetings import sheets_of
from games.queries.clubs.stages import stage_rows, stages_of
from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS
from games.services.clubs.meetings.stages import TieAtCut, plan_stage, remove_stage, seat_stage

WAYS = [
    ("top", _("The best of the standings")),
    ("per_table", _("The best of each table of the stage before")),
    ("members", _("Players that I choose")),
]


class StageForm(forms.Form):
    name = forms.CharField(label=_("Name"))
    way = forms.ChoiceField(label=_("Who plays"), choices=WAYS, widget=forms.RadioSelect)
    top = forms.IntegerField(label=_("How many"), min_value=1, max_value=PLAYER_COUNTS[-1])
    per_table = forms.IntegerField(label=_("How many from each table"), min_value=1, max_value=MAX_PLAYERS)
    size = forms.TypedChoiceField(label=_("Players per table"), choices=SIZE_CHOICES, coerce=int)
    members = IdsField(required=False)
    winners = IdsField(required=False)

    def arguments(self) -> dict[str, Any]:
        typed, way = self.cleaned_data, self.cleaned_data["way"]
        who = {"member_ids": list(typed["members"])} if way == "members" else {way: typed[way]}
        return {"name": typed["name"], "size": typed["size"], "tie_winners": typed["winners"], **who}


@checks_version(concerns.stages, is_form=True)
def new_stage(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    """Seat a stage. The page opens on the usual choice and its tables, so one more tap seats them."""
    form = StageForm(request.POST if request.method == "POST" else _usual(meeting))
    tables: list[list[UUID]] = []
    ties = []
    if form.is_valid():
        with refusals_shown_on(form):
            try:
                if "seat" in request.POST and not request.conflict:
                    stage = seat_stage(meeting=meeting, actor=request.user, **form.arguments())
                    messages.success(request, _("“%(stage)s” is seated.") % {"stage": stage})
                    return redirect("admin:meeting", meeting.pk)
                tables = plan_stage(meeting=meeting, **form.arguments())
            except TieAtCut as tie:
                ties = tie.cuts
                raise
    members: dict[UUID, Member] = meeting.league.club.members.in_bulk()
    entered = set(players_of(meeting.league).values_list("pk", flat=True))
    context = {
        "tab": "meetings",
        "league": meeting.league,
        "meeting": meeting,
        "form": form,
        "tables": [[members[pk] for pk in table] for table in tables],
        "ties": [(cut.places_left, [members[UUID(pk)] for pk in cut.tied]) for cut in ties],
        "winners": form.cleaned_data.get("winners", ()),
        "stages_before": len(stage_rows(meeting.league)),
        "chosen": form.cleaned_data.get("members", ()),
        "choices": sorted(
            (member for member in members.values() if member.pk in entered or member.is_active),
            key=lambda member: member.pk not in entered,
        ),
    }
    return render(request, "meetings/stage.html", context)


@require_POST
@checks_version(concerns.whole_meeting)
@asks_before_dropping
def remove(request: AdminRequest, meeting: Meeting, number: int) -> HttpResponse:
    if stage := next((stage for stage in meeting.stages.all() if stage.game == number), None):
        remove_stage(stage=stage, actor=request.user, dropping=dropped(request))
    messages.success(request, _("The stage is removed."))
    return redirect("admin:meeting", meeting.pk)


def _usual(meeting: Meeting) -> dict[str, object]:
    size, drawn = meeting.table_size, sheets_of(meeting)
    is_final = next_step(meeting, drawn) != "semi_finals"
    usual = {"name": _("Final") if is_final else _("Semi-finals"), "way": "top", "per_table": 1, "size": size}
    stages = [stage.played for stage in stages_of(meeting.league) if stage.played.tables]
    if not stages:
        players = len({line.member_id for sheet in drawn.sheets for line in sheet.lines.all()})
        tables = 1 if is_final else 4 if players >= 8 * size else 2
        return usual | {"top": tables * size}
    tables = len(stages[-1].tables)
    per_table = max(1, size // tables, -(-MIN_PLAYERS // tables))
    seats = min(tables * per_table, MAX_PLAYERS) if is_final else size
    return usual | {"way": "per_table", "per_table": per_table, "top": size, "size": seats}
