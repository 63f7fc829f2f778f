"""The admin's first page, which offers the next thing to do."""

from datetime import timedelta

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from games.admin.scope import AdminRequest, Scope
from games.models import AuditEntry, Club, JoinRequest, ScoreSheet
from games.queries.clubs.access import clubs_run_by
from games.queries.clubs.reports import IS_REPORTED, report_of, reported_among
from games.queries.clubs.standings import league_standings
from games.rules.seating import MIN_PLAYERS

TOP = 5
MISSING_SHOWN = 12
REPORTS_SHOWN = 24
DEPARTURES_SHOWN = timedelta(days=30)


def index(request: AdminRequest) -> HttpResponse:
    clubs = clubs_run_by(request.user)
    if not request.user.is_superuser and len(clubs) == 1:
        return redirect("admin:club", clubs[0].pk)
    return render(request, "clubs/index.html", {"clubs": clubs, "tab": "clubs"})


def club_home(request: AdminRequest, club: Club) -> HttpResponse:
    """The club's home page, for the league in use or the query's `league`."""
    asked = [league for league in club.leagues.all() if str(league.pk) == request.GET.get("league")]
    request.scope = Scope(club, *asked)
    league, today = request.scope.league, club.today()
    departures = club.audit.filter(
        action=AuditEntry.Action.ACCOUNT_DELETED,
        at__gt=timezone.now() - DEPARTURES_SHOWN,
        member__is_anonymous=False,
    )
    sheets = ScoreSheet.objects.filter(league__club=club, league__is_closed=False)
    missing = sheets.filter(status=ScoreSheet.Status.WAITING, date__lte=today, dealt_id=None).exclude(
        IS_REPORTED
    )
    reported = reported_among(sheets)
    context = {
        "tab": "home",
        "club": club,
        "league": league,
        "today": today,
        "has_members": club.members.count() >= MIN_PLAYERS,
        "missing": missing.prefetch_related("lines__member")[:MISSING_SHOWN],
        "asking": club.join_requests.filter(status=JoinRequest.Status.WAITING).values_list(
            "league", flat=True
        ),
        "departures": departures.select_related("member"),
        "reports": list(map(report_of, reported[:REPORTS_SHOWN])),
        "report_count": reported.count(),
        "missing_count": missing.count(),
        "other_leagues": club.leagues.exclude(pk=league.pk) if league else [],
    }
    if league and league.is_tournament and not (league.is_closed or league.meetings.exists()):
        context |= {"is_new_tournament": True, "entered": league.entries.count()}
    elif league:
        context["meeting"] = league.meetings.filter(date__gte=today).order_by("date").first()
        context["last_meeting"] = league.meetings.filter(date__lt=today).first()
        context["top"] = league_standings(league)[:TOP]
    return render(request, "clubs/home.html", context)
