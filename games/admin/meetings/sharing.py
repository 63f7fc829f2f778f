"""What an organiser needs to hand out a league's public pages."""

from datetime import date

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language

from games.addresses import server_address
from games.admin import concerns
from games.admin.meetings.qr_codes import Site, qr_code
from games.admin.scope import AdminRequest
from games.admin.versions import checks_version
from games.models import League
from games.services.clubs.leagues import share_with_room

_FRAME = (
    '<iframe src="{}?view=embed&amp;lang={}" title="{}" width="100%" height="700" style="border:0"></iframe>'
)


def tables_path(league: League, day: date | None = None, **query: str) -> str | None:
    """The path of "Find your table", for that day or the one in play. None if it isn't shared."""
    if not league.is_published:
        if not league.room_secret:
            return None
        query["room"] = league.room_secret
    return reverse("public:tables", args=[league.pk, day] if day else [league.pk], query=query)


@checks_version(concerns.league_settings)
def share(request: AdminRequest, league: League) -> HttpResponse:
    if request.method == "POST":
        if request.POST.get("room") == "close":
            share_with_room(league=league, shared=False, actor=request.user)
        return redirect("admin:league_share", league.pk)
    site = Site(server_address(request))
    url = site.url + reverse("public:standings", args=[league.pk])
    context = {
        "tab": "standings",
        "league": league,
        "site": site,
        "url": url,
        "code": qr_code(url),
        "frame": format_html(_FRAME, url, get_language(), league.name),
        "club_url": site.url + reverse("public_club", args=[league.club_id]),
        "lasting_frame": format_html(
            _FRAME,
            site.url + reverse("public_current_standings", args=[league.club_id]),
            get_language(),
            league.club.name,
        ),
    }
    if tables := tables_path(league):
        context |= {
            "tables_url": site.url + tables,
            "tables_code": qr_code(site.url + tables),
            "projector": tables_path(league, view="screen"),
        }
    return render(request, "meetings/share.html", context)
