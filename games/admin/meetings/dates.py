"""The dates of a league, and the sheets of each."""

import datetime

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.admin import concerns
from games.admin.forms import DayField, EditForm, refusals_shown_on
from games.admin.meetings.panel import panel_context
from games.admin.meetings.progress import progress_context, progress_stamp
from games.admin.meetings.under_way import asks_before_dropping, dropped
from games.admin.paging import newest_first
from games.admin.scope import AdminRequest
from games.admin.versions import checks_version
from games.models import League, Meeting, ScoreSheet
from games.queries.clubs.meetings import sheets_of
from games.queries.clubs.standings import standings_from_sheets
from games.services.clubs.meetings.dates import delete_meeting, move_meeting, open_meeting

Status = ScoreSheet.Status


class MeetingForm(EditForm):
    date = DayField(label=_("Date"))

    def __init__(self, request: AdminRequest, league: League, day: datetime.date) -> None:
        super().__init__(request, initial={"date": day})
        self.league = league

    def clean(self) -> None:
        self.ask_about_date(self.league)


class NewMeetingForm(MeetingForm):
    def group_of(self, name: str) -> None:
        return None  # keep the page's date, even if midnight has passed since


def meetings(request: AdminRequest, league: League) -> HttpResponse:
    form = NewMeetingForm(request, league, league.club.today())
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect("admin:meeting", open_meeting(league=league, **form.cleaned_data).pk)
    counts = (
        league.paper_sheets.order_by()
        .values("date")
        .annotate(
            filled=Count("pk", filter=Q(status=Status.FILLED)),
            waiting=Count("pk", filter=Q(status=Status.WAITING)),
        )
    )
    by_date = {row["date"]: row for row in counts}
    context = {
        "tab": "meetings",
        "league": league,
        "form": form,
        "meetings": [(meeting, by_date.get(meeting.date)) for meeting in league.meetings.all()],
        "has_online": league.sheets.exclude(online_id=None).exists(),
    }
    return render(request, "meetings/meetings.html", context)


@checks_version(concerns.meeting_date, is_form=True)
def meeting_page(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    form = MeetingForm(request, meeting.league, meeting.date)
    if form.is_valid():
        with refusals_shown_on(form):
            move_meeting(meeting=meeting, actor=request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("admin:meeting", meeting.pk)
    stamp = progress_stamp(meeting)
    drawn = sheets_of(meeting)
    context = {
        "stamp": stamp,
        "tab": "meetings",
        "league": meeting.league,
        "meeting": meeting,
        "form": form,
        "has_results": meeting.sheets.exclude(status=Status.WAITING).exists(),
        "last_stage": meeting.stages.last(),
    }
    context |= progress_context(meeting, drawn) | panel_context(request, meeting, drawn)
    return render(request, "meetings/meeting.html", context)


def ranking(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    standings = standings_from_sheets(meeting.league, meeting.date)
    context = {"tab": "meetings", "league": meeting.league, "meeting": meeting, "standings": standings}
    return render(request, "meetings/ranking.html", context)


@require_POST
@checks_version(concerns.whole_meeting)
@asks_before_dropping
def delete(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    delete_meeting(meeting=meeting, actor=request.user, dropping=dropped(request))
    messages.success(request, _("Deleted."))
    return redirect("admin:meetings", meeting.league_id)


def online_sheets(request: AdminRequest, league: League) -> HttpResponse:
    sheets = league.sheets.exclude(online_id=None).prefetch_related("lines__member")
    context = {"tab": "meetings", "league": league, "page": newest_first(request, sheets, "date")}
    return render(request, "clubs/online_sheets.html", context)
