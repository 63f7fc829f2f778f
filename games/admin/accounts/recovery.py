"""An organiser's recovery code: getting one, and using it."""

from django import forms
from django.conf import settings
from django.contrib import auth
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from games.addresses import command_path
from games.admin.accounts import recovery_offer, sign_in
from games.admin.accounts.phones import laptop_only
from games.admin.forms import posted, refusals_shown_on
from games.admin.scope import AdminRequest
from games.models import User
from games.queries.common.wifi import OWN_ADDRESS, is_over_wifi
from games.services.accounts.credentials import check_current_password
from games.services.accounts.recovery import make_code, recover_account


class RecoverForm(sign_in.NewPasswordForm):
    username = sign_in.username_field()
    code = forms.CharField(
        label=_("Recovery code"),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
    field_order = ["username", "code"]


class CurrentPasswordForm(forms.Form):
    current = sign_in.password_field("current-password", label=_("Current password"))


@sensitive_post_parameters()
def new_code(request: AdminRequest) -> HttpResponse:
    if request.method == "POST" and recovery_offer.take(request):
        return _show(request, request.user, make_code(account=request.user))
    # The offer's button sends no password. Once the offer has lapsed, it leads to the empty form.
    form = CurrentPasswordForm(request.POST if "current" in request.POST else None)
    if form.is_valid():
        with refusals_shown_on(form):
            password, address = form.cleaned_data["current"], sign_in.address_of(request)
            check_current_password(account=request.user, password=password, address=address)
            return _show(request, request.user, make_code(account=request.user))
    return render(request, "accounts/recovery_code.html", {"form": form, "title": _("Recovery code")})


@never_cache
@sensitive_post_parameters()
def recover(request: HttpRequest) -> HttpResponse:
    if is_over_wifi():
        return laptop_only(request, request.path)
    form = RecoverForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            typed = {name: form.cleaned_data[name] for name in ("username", "code", "password")}
            account, code = recover_account(**typed, address=sign_in.address_of(request))
            if account.is_staff:
                auth.login(request, account)
            return _show(request, account, code, is_recovered=True)
    # The program's path is shown only to someone at the laptop.
    is_at_laptop = settings.KILLBIQUE_WIFI_SWITCH and sign_in.address_of(request) == OWN_ADDRESS
    command = command_path() if is_at_laptop else "killbique"
    context = {"form": form, "title": _("Lost password"), "command": command}
    status = 429 if form.has_error(NON_FIELD_ERRORS, "rate_limited") else 200
    return render(request, "accounts/recover.html", context, status=status)


def _show(request: HttpRequest, account: User, code: str, *, is_recovered: bool = False) -> HttpResponse:
    """The code is in the answer to the POST, since a redirect would have to store it."""
    onward = (sign_in.home_of(account) or reverse("admin:index")) if account.is_staff else "/#/account"
    context = {"account": account, "code": code, "onward": onward, "is_recovered": is_recovered}
    return render(request, "accounts/recovery_code.html", context | {"title": _("Recovery code")})
