"""The machine that the server runs on: how phones reach it, and where its backups go."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.addresses import server_address
from games.admin.accounts.backups import FolderForm, may_choose_folder
from games.admin.accounts.phones import organisers_signed_in_by
from games.admin.forms import posted, refusals_shown_on
from games.admin.meetings.qr_codes import Site, qr_code
from games.admin.scope import AdminRequest, superuser_only
from games.services.common.backup_folders import choose_second_folder, second_folder
from games.services.common.wifi import open_to_wifi


def server_page(request: AdminRequest) -> HttpResponse:
    second = second_folder()
    is_choosing = request.user.is_superuser and settings.KILLBIQUE_SERVED_FROM and "folder" in request.POST
    form = FolderForm(posted(request) if is_choosing else None, initial={"folder": second and second.path})
    if form.is_valid() and (may_choose_folder() or second):
        with refusals_shown_on(form):
            # A folder named by a setting can't be changed here, only chosen again, as after a change of
            # stick.
            path = second.path if second and not may_choose_folder() else form.cleaned_data["folder"]
            choose_second_folder(path=path)
            messages.success(request, _("Saved."))
            return redirect("admin:server")
    site, has_switch = Site(server_address(request)), bool(settings.KILLBIQUE_WIFI_SWITCH)
    context = {
        "site": site,
        "address": f"{site.url}/" if has_switch else f"{site.url}/admin/",
        "has_switch": has_switch,
        "is_open": settings.KILLBIQUE_OPENED_TO_WIFI,
        "organisers": organisers_signed_in_by(request.user) if has_switch else [],
        "form": form,
    }
    return render(request, "accounts/server.html", context | {"code": qr_code(str(context["address"]))})


@superuser_only
@require_POST
def switch_wifi(request: AdminRequest, is_open: bool) -> HttpResponse:
    """Switch the Wi-Fi, and answer with a page: a redirect would arrive while the server restarts."""
    open_to_wifi(is_open=is_open)
    return render(request, "accounts/restarting.html")
