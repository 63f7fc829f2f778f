"""Whether notices are being delivered."""

from django.http import HttpResponse
from django.shortcuts import render

from games.admin.scope import AdminRequest, superuser_only
from games.queries.notices.health import health_by_channel


@superuser_only
def notices(request: AdminRequest) -> HttpResponse:
    return render(request, "notices/health.html", {"tab": "notices", "channels": health_by_channel()})
