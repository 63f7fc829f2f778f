"""Making many members active or inactive at once."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.admin import concerns
from games.admin.forms import EditForm
from games.admin.scope import AdminRequest
from games.admin.versions import checks_version
from games.models import Club
from games.services.clubs.members import set_active

RECENT = timedelta(days=366)


@checks_version(concerns.who_is_active, is_form=True)
def active_members(request: AdminRequest, club: Club) -> HttpResponse:
    known = club.members.filter(is_anonymous=False).annotate(last_played=Max("lines__sheet__date"))
    members, form = list(known.order_by("name_key", "number")), EditForm(request, initial={})
    for member in members:
        form.fields[str(member.pk)] = forms.BooleanField(
            label=str(member), required=False, initial=member.is_active
        )
    if form.is_valid():
        for is_active in (True, False):
            ids = [member.pk for member in members if form.cleaned_data[str(member.pk)] == is_active]
            set_active(club=club, member_ids=ids, is_active=is_active, actor=request.user)
        messages.success(request, _("Saved."))
        return redirect("admin:members", club.pk)
    since = club.today() - RECENT
    lately = {member for member in members if member.last_played and member.last_played >= since}
    groups = [
        (_("No game in the last year"), [form[str(member.pk)] for member in members if member not in lately]),
        (_("Played in the last year"), [form[str(member.pk)] for member in members if member in lately]),
    ]
    return render(request, "clubs/active_members.html", {"tab": "members", "form": form, "groups": groups})
