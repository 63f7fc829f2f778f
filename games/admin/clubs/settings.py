"""A club's settings, and its organisers."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.addresses import password_link_address
from games.admin import concerns
from games.admin.attachments import attachment
from games.admin.forms import EditForm, posted, refusals_shown_on
from games.admin.scope import AdminRequest, superuser_only
from games.admin.versions import checks_version
from games.models import Club
from games.models.clubs.clubs import DEFAULT_ZONE
from games.queries.clubs.whole_club import club_archive
from games.services.clubs import links
from games.services.clubs.clubs import change_club, create_club, time_zones


class NewClubForm(forms.Form):
    name = forms.CharField(label=_("Name of the club"))
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [(zone, zone) for zone in time_zones()], initial=DEFAULT_ZONE
    )


class ClubForm(NewClubForm, EditForm):
    day_first = forms.TypedChoiceField(
        label=_("In a spreadsheet, 03/04/2026 means"),
        choices=[(True, _("3 April")), (False, _("4 March"))],
        coerce=lambda choice: choice == "True",
    )
    full_names = forms.BooleanField(
        label=_("Show full names in public"),
        help_text=_("Otherwise a published league shows a first name and an initial, which suits children."),
        required=False,
    )
    public_ratings = forms.BooleanField(
        label=_("Show ratings in public"),
        help_text=_("A rating can be below zero. Organisers always see it."),
        required=False,
    )


@superuser_only
def new_club(request: AdminRequest) -> HttpResponse:
    form = NewClubForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            club = create_club(**form.cleaned_data)
            messages.success(request, _("The club is made. Now invite its organisers."))
            return redirect("admin:club_settings", club.pk)
    return render(request, "common/form.html", {"form": form, "title": _("New club"), "tab": "clubs"})


@checks_version(concerns.club_settings, is_form=True)
def club_settings(request: AdminRequest, club: Club) -> HttpResponse:
    form = ClubForm(request, initial={name: getattr(club, name) for name in ClubForm.base_fields})
    if form.is_valid():
        with refusals_shown_on(form):
            change_club(club=club, actor=request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("admin:club_settings", club.pk)
    context = {
        "tab": "club",
        "club": club,
        "form": form,
        "organisers": club.organisers.order_by("username_key"),
        "keys": club.keys.filter(revoked_at=None),
        "invitations": club.invitations.filter(expires_at__gt=timezone.now()).count(),
    }
    return render(request, "clubs/club.html", context)


@require_POST
def invite(request: AdminRequest, club: Club) -> HttpResponse:
    advice = _("Send this link to the new organiser. It works once, for seven days.")
    if settings.KILLBIQUE_WIFI_SWITCH:
        advice = _(
            "The new organiser opens this link on this computer, in a private window. "
            "It works once, for seven days."
        )
    context = {
        "tab": "club",
        "title": _("Invite an organiser"),
        "secret": password_link_address(links.invite_organiser(club=club, actor=request.user), request),
        "advice": advice,
        "back": reverse("admin:club_settings", args=[club.pk]),
    }
    return render(request, "common/secret.html", context)


@require_POST
@checks_version(concerns.invitations)
def withdraw_invitations(request: AdminRequest, club: Club) -> HttpResponse:
    links.withdraw_invitations(club=club)
    messages.success(request, _("The unused invitations no longer work."))
    return redirect("admin:club_settings", club.pk)


@require_POST
@checks_version(concerns.organisers)
def remove_organiser(request: AdminRequest, club: Club, account_id: int) -> HttpResponse:
    account = get_object_or_404(club.organisers, pk=account_id)
    links.remove_organiser(club=club, account=account, actor=request.user)
    messages.success(request, _("%(name)s no longer organises this club.") % {"name": account})
    return redirect("admin:index") if account == request.user else redirect("admin:club_settings", club.pk)


def download(request: AdminRequest, club: Club) -> HttpResponse:
    return attachment(club_archive(club), f"{slugify(club.name)}-{club.today()}.zip", "application/zip")
