"""What an organiser needs to hand out a league's public pages."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from games.addresses import server_address
from games.admin.meetings.qr_codes import Site, qr_code
from games.admin.scope import AdminRequest
from games.models import League

_FRAME = (
    '<iframe src="{}?view=embed&amp;lang={}" title="{}" width="100%" height="700" style="border:0"></iframe>'
)


@require_safe
def share(request: AdminRequest, league: League) -> HttpResponse:
    site = Site(server_address(request))
    url = site.url + reverse("public:standings", args=[league.pk])
    context = {
        "tab": "standings",
        "league": league,
        "site": site,
        "url": url,
        "code": qr_code(url),
        "frame": format_html(_FRAME, url, get_language(), league.name),
    }
    return render(request, "meetings/share.html", context)
