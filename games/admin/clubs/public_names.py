"""Every name as the public will read it, to check before publishing or making a link for the room."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.admin import concerns
from games.admin.clubs.name_lists import name_list
from games.admin.forms import EditForm, refusals_shown_on
from games.admin.scope import AdminRequest
from games.admin.versions import checks_version
from games.errors import InvalidInput, invalid
from games.models import League, Member
from games.models.clubs.clubs import MAX_MEMBER_NAME_LENGTH
from games.queries.clubs.audience import Audience
from games.services.clubs.leagues import publish_league, share_with_room
from games.services.clubs.member_names import name_in_public


@checks_version(concerns.public_names, is_form=True)
def public_names(request: AdminRequest, league: League) -> HttpResponse:
    audience, form = Audience(league), EditForm(request, initial={})
    people = {member: audience.person(member.pk) for member in league.club.members.filter(is_anonymous=False)}
    named = {str(member.pk): member for member, person in people.items() if not person.is_visitor}
    for key, member in named.items():
        form.fields[f"name_{key}"] = forms.CharField(
            label=str(member), required=False, initial=member.public_name, max_length=MAX_MEMBER_NAME_LENGTH
        )
    if form.is_valid():
        with refusals_shown_on(form), transaction.atomic():
            for key, member in named.items():
                _save(request, member, form.cleaned_data[f"name_{key}"])
            if "room" in request.POST:
                share_with_room(league=league, shared=True, actor=request.user)
                return redirect("admin:league_share", league.pk)
            if "publish" not in request.POST:
                messages.success(request, _("Saved."))
                return redirect(request.get_full_path())
            publish_league(league=league, published=True, actor=request.user)
            messages.success(request, _("The league is public."))
            return redirect("admin:league", league.pk)
    context = {
        "tab": "standings",
        "league": league,
        "form": form,
        "names": name_list(league.club, named, {member.pk: person.name for member, person in people.items()}),
        "is_for_the_room": "room" in request.GET,
    }
    return render(request, "clubs/public_names.html", context)


def _save(request: AdminRequest, member: Member, public_name: str) -> None:
    if public_name != member.public_name:
        try:
            name_in_public(member=member, public_name=public_name, actor=request.user)
        except InvalidInput as refusal:
            raise invalid(f"name_{member.pk}", refusal.errors[0].detail) from None
