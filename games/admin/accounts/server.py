"""The machine that the server runs on: how phones reach it, and its backups."""

from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import call_command
from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.addresses import server_address
from games.admin.meetings.qr_codes import Site, qr_code
from games.admin.scope import AdminRequest, superuser_only
from games.errors import Refusal
from games.services.common.wifi import open_to_wifi


def server_page(request: AdminRequest) -> HttpResponse:
    site, folder = Site(server_address(request)), settings.KILLBIQUE_DAILY_BACKUPS
    context = {
        "site": site,
        "code": qr_code(f"{site.url}/admin/"),
        "has_switch": bool(settings.KILLBIQUE_WIFI_SWITCH),
        "is_open": settings.KILLBIQUE_OPENED_TO_WIFI,
        "folder": folder,
        "daily": sorted(path.name for path in Path(folder).glob("killbique-*.zip")) if folder else [],
    }
    return render(request, "accounts/server.html", context)


@superuser_only
@require_POST
def switch_wifi(request: AdminRequest, is_open: bool) -> HttpResponse:
    """A page of its own, since a redirect would arrive while the server is starting again."""
    open_to_wifi(is_open=is_open)
    return render(request, "accounts/restarting.html")


@superuser_only
@require_POST
def download_backup(request: AdminRequest) -> FileResponse:
    with TemporaryDirectory() as folder:
        path = Path(folder, f"killbique-{timezone.localdate()}.zip")
        try:
            call_command("backup", path, stdout=StringIO())
        except RuntimeError as fault:  # such as a full disk
            raise Refusal("no_backup", _("No backup was made: %(cause)s") % {"cause": fault}) from fault
        return FileResponse(path.open("rb"), as_attachment=True)  # an open file outlives its folder
