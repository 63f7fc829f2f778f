"""Organisers' phones on a laptop's Wi-Fi, which isn't encrypted.

A phone signs in by a code on the laptop's screen, and gets the clubs' pages until the night. So whoever
copies its cookie from the air gets no password, and nothing that lasts.
"""

from datetime import datetime, time, timedelta
from typing import Any

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from games.addresses import laptop_address, link_address
from games.admin.meetings.qr_codes import qr_code
from games.admin.scope import AdminRequest, View
from games.models import Game, User
from games.queries.clubs.access import clubs_run_by
from games.queries.clubs.owners import CLUB_PATHS
from games.queries.common.wifi import is_over_wifi
from games.services.clubs.links import PHONE_LINK_LIFE, make_phone_link
from games.services.common.wifi import current_opening

END_OF_THE_DAY = time(4)  # an evening may run past midnight
# A phone may open the pages whose route names one of a club's records, and these.
ALSO_FOR_PHONES = {"index", "login", "logout", "language", "link", "pad_sheet"}
# These pages of a club give or end lasting access, or hand over all of its data.
LAPTOP_ONLY = {
    "club_invite",
    "club_withdraw",
    "club_dismiss",
    "club_download",
    "join_answer",
    "key_new",
    "key_revoke",
    "member_code",
}


class PhoneLimits(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: View, args: object, arguments: dict[str, Any]
    ) -> HttpResponse | None:
        match = request.resolver_match
        if not match or match.namespace != "admin":
            return None
        is_phone = vars(request)["is_phone"] = is_over_wifi()
        # A phone's session holds only on the Wi-Fi, until phones are shut out. No other session holds there.
        opening = current_opening() if is_phone else None
        if request.session.get("wifi_opening") != opening and request.user.is_authenticated:
            auth.logout(request)
        if is_phone and request.user.is_authenticated and not _is_for_phones(match.url_name, arguments):
            return laptop_only(request)
        return None


def _is_for_phones(route: str | None, arguments: dict[str, Any]) -> bool:
    if "game" in arguments and Game.objects.filter(pk=arguments["game"], league=None).exists():
        return False
    return route in ALSO_FOR_PHONES or (bool(arguments.keys() & CLUB_PATHS) and route not in LAPTOP_ONLY)


def laptop_only(request: HttpRequest, path: str = "/admin/") -> HttpResponse:
    context = {"address": laptop_address(request) + path}
    return render(request, "accounts/laptop_only.html", context, status=403)


def sign_phone_in(request: HttpRequest, account: User) -> None:
    auth.logout(request)  # so that no earlier cookie gains another day
    auth.login(request, account)
    club = clubs_run_by(account).first()
    now = timezone.localtime(timezone=club.zone if club else None)
    day = now.date() + timedelta(days=now.time() >= END_OF_THE_DAY)
    request.session["wifi_opening"] = current_opening()
    request.session.set_expiry(datetime.combine(day, END_OF_THE_DAY, now.tzinfo))


def organisers_signed_in_by(account: User) -> list[User]:
    """The organisers whose phone code this account may show. A superuser may show a colleague's."""
    others = User.objects.filter(is_staff=True, is_active=True).exclude(pk=account.pk)
    return [account, *(others.order_by("username_key") if account.is_superuser else [])]


def phone_code(request: AdminRequest, account_id: int) -> HttpResponse:
    allowed = [account.pk for account in organisers_signed_in_by(request.user)]
    account = get_object_or_404(User.objects.filter(pk__in=allowed), pk=account_id)
    if request.method != "POST" or not current_opening():
        return redirect("admin:server")
    url = link_address(make_phone_link(account=account, actor=request.user), request)
    context = {"account": account, "url": url, "code": qr_code(url), "minutes": PHONE_LINK_LIFE.seconds // 60}
    return render(request, "accounts/phone_code.html", context)
