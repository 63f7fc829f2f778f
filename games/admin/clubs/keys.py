"""The keys with which programs run a club through the API."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.admin.scope import AdminRequest
from games.models import Club
from games.services.clubs.keys import make_club_key, revoke_club_key


@require_POST
def make(request: AdminRequest, club: Club) -> HttpResponse:
    context = {
        "tab": "club",
        "title": _("Club key"),
        "secret": make_club_key(club=club, name=request.POST.get("key_name", ""), actor=request.user),
        "advice": _("A program with this key can read and change all of this club, until you revoke it."),
        "back": reverse("admin:club_settings", args=[club.pk]),
    }
    return render(request, "common/secret.html", context)


@require_POST
def revoke(request: AdminRequest, club: Club, key_id: UUID) -> HttpResponse:
    revoke_club_key(key=get_object_or_404(club.keys, pk=key_id), actor=request.user)
    messages.success(request, _("The key no longer works."))
    return redirect("admin:club_settings", club.pk)
