"""Ways in: a password, an invitation, a reset link."""

from typing import Any

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from games.addresses import laptop_address
from games.admin.accounts import recovery_offer
from games.admin.accounts.phones import laptop_only, sign_phone_in
from games.admin.forms import posted, refusals_shown_on
from games.admin.scope import AdminRequest
from games.errors import RateLimited, Refusal, invalid
from games.models import Link, User
from games.models.accounts.people import MAX_USERNAME_LENGTH, username_key
from games.queries.common.wifi import is_over_wifi
from games.services.accounts.credentials import authenticate, check_current_password, set_password
from games.services.clubs import links


def username_field() -> forms.CharField:
    attributes = {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
    return forms.CharField(
        label=_("Username"), max_length=MAX_USERNAME_LENGTH, widget=forms.TextInput(attributes)
    )


def password_field(purpose: str, **options: Any) -> forms.CharField:
    return forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": purpose}), **options)


class LoginForm(forms.Form):
    username = username_field()
    password = password_field("current-password", label=_("Password"))


class NewPasswordForm(forms.Form):
    password = password_field("new-password", label=_("New password"), help_text=_("8 characters or more."))
    again = password_field("new-password", label=_("The same password again"))

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if again != self.cleaned_data.get("password", again):
            raise forms.ValidationError(_("The two passwords differ."))
        return again


class JoinForm(NewPasswordForm):
    username = username_field()
    password = password_field("new-password", label=_("Password"), help_text=_("8 characters or more."))
    field_order = ["username"]


class FirstStartForm(JoinForm):
    name = forms.CharField(label=_("Name of the club"))
    field_order = ["name", "username"]


class ChangePasswordForm(NewPasswordForm):
    current = password_field("current-password", label=_("Current password"))
    field_order = ["current"]


@never_cache
@sensitive_post_parameters()
def login(request: HttpRequest) -> HttpResponse:
    if is_over_wifi():
        status = 403 if request.method == "POST" else 200
        return render(request, "accounts/login.html", {"laptop": laptop_address(request)}, status=status)
    form, status = LoginForm(posted(request)), 200
    if form.is_valid():
        try:
            account = authenticate(**form.cleaned_data, address=address_of(request))
            if not account.is_staff:
                raise Refusal("not_staff", str(_("This account organises no club. Ask for an invitation.")))
            auth.login(request, account)
            return redirect(LoginView(request=request, next_page=home_of(account)).get_success_url())
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
            status = 429 if isinstance(refusal, RateLimited) else 200
    return render(request, "accounts/login.html", {"form": form}, status=status)


@sensitive_post_parameters()
def change_password(request: AdminRequest) -> HttpResponse:
    form = ChangePasswordForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            check_current_password(
                account=request.user, password=form.cleaned_data["current"], address=address_of(request)
            )
            had_code = bool(request.user.recovery_digest)
            set_password(account=request.user, password=form.cleaned_data["password"])
            auth.update_session_auth_hash(request, request.user)
            messages.success(request, _("Your password is changed."))
            if had_code:
                messages.warning(request, _("Your recovery code has ended with the old password."))
            recovery_offer.make(request)
            return redirect("admin:index")
    return render(request, "common/form.html", {"form": form, "title": _("Change my password")})


@never_cache
@sensitive_post_parameters()
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    """A link's page. A GET doesn't use the link up, since messaging apps open links to preview them."""
    link = links.find_link(secret)
    if link is None:
        return render(request, "accounts/link.html", {"notice": links.dead_link().detail}, status=404)
    is_for_a_player = link.account is not None and not link.account.is_staff
    if is_over_wifi() and not (link.purpose == Link.Purpose.SIGN_IN or is_for_a_player):
        return laptop_only(request, request.path)
    if link.purpose == Link.Purpose.FIRST_START:
        return _first_start(request, link)
    needs_account = link.purpose == Link.Purpose.INVITATION and not request.user.is_authenticated
    form_class = (
        NewPasswordForm if link.purpose == Link.Purpose.RESET else JoinForm if needs_account else forms.Form
    )
    form = form_class(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            account = _use(request, link, form.cleaned_data)
            if not account.is_staff:
                notice = _(
                    "Your password is changed. Sign in to the game with it, "
                    "and get a new recovery code under “Account”."
                )
                return render(request, "accounts/link.html", {"notice": notice})
            if is_over_wifi():
                sign_phone_in(request, account)
                return redirect(home_of(account) or "admin:index")
            auth.login(request, account)
            if "password" in form.cleaned_data and not account.recovery_digest:
                recovery_offer.make(request)
            return redirect("admin:club", link.club_id) if link.club_id else redirect("admin:index")
    return render(request, "accounts/link.html", {"link": link, "form": form})


def _first_start(request: HttpRequest, link: Link) -> HttpResponse:
    form = FirstStartForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            typed = form.cleaned_data
            club = links.set_up_server(
                link=link, username=typed["username"], password=typed["password"], club_name=typed["name"]
            )
            auth.login(request, club.organisers.get(is_superuser=True))
            recovery_offer.make(request)
            return redirect("admin:club", club.pk)
    return render(request, "accounts/link.html", {"link": link, "form": form})


def _use(request: HttpRequest, link: Link, typed: dict[str, str]) -> User:
    if link.purpose == Link.Purpose.SIGN_IN:
        return links.sign_in_by_link(link=link)
    if link.purpose == Link.Purpose.RESET:
        return links.reset_password(link=link, password=typed["password"])
    if isinstance(request.user, User):
        return links.join_with_account(link=link, account=request.user)
    username, password = typed["username"], typed["password"]
    if not User.objects.filter(username_key=username_key(username)).exists():
        return links.join_as_newcomer(link=link, username=username, password=password)
    try:
        account = authenticate(username=username, password=password, address=address_of(request))
    except RateLimited:
        raise
    except Refusal:
        raise invalid(
            "username", str(_("This username is taken. If it is yours, give its password."))
        ) from None
    return links.join_with_account(link=link, account=account)


def home_of(account: User) -> str | None:
    """Where to land after signing in: the club's page for a superuser who runs one club, or else None."""
    own = account.clubs.all()[:2]
    return reverse("admin:club", args=[own[0].pk]) if len(own) == 1 else None


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
