"""Every name as the public will read it, to check before publishing."""

from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.admin import concerns
from games.admin.forms import EditForm, refusals_shown_on
from games.admin.scope import AdminRequest
from games.admin.versions import checks_version
from games.competition.name_parts import is_surname_first
from games.errors import InvalidInput, invalid
from games.models import League, Member
from games.models.clubs.clubs import MAX_MEMBER_NAME_LENGTH
from games.queries.clubs.audience import Audience
from games.services.clubs.leagues import publish_league
from games.services.clubs.member_names import confirm_name_orders, name_in_public


class Row(NamedTuple):
    member: Member
    shown: str
    is_reversed: forms.BoundField
    public_name: forms.BoundField


@checks_version(concerns.public_names, is_form=True)
def public_names(request: AdminRequest, league: League) -> HttpResponse:
    audience, form, rows = Audience(league), EditForm(request, initial={}), []
    for member in league.club.members.filter(is_anonymous=False):
        if not (person := audience.person(member.pk)).is_visitor:
            is_reversed = is_surname_first(member.name, member.name_parts)
            form.fields[f"first_{member.pk}"] = forms.BooleanField(required=False, initial=is_reversed)
            form.fields[f"name_{member.pk}"] = forms.CharField(
                required=False, initial=member.public_name, max_length=MAX_MEMBER_NAME_LENGTH
            )
            rows.append(Row(member, person.name, form[f"first_{member.pk}"], form[f"name_{member.pk}"]))
    if form.is_valid():
        with refusals_shown_on(form), transaction.atomic():
            for row in rows:
                _save(request, form, row)
            if "publish" not in request.POST:
                messages.success(request, _("Saved."))
                return redirect("admin:public_names", league.pk)
            publish_league(league=league, published=True, actor=request.user)
            messages.success(request, _("The league is public."))
            return redirect("admin:league", league.pk)
    context = {"tab": "standings", "league": league, "form": form, "rows": rows}
    return render(request, "clubs/public_names.html", context)


def _save(request: AdminRequest, form: EditForm, row: Row) -> None:
    member, is_reversed = row.member, form.cleaned_data[row.is_reversed.name]
    public_name = form.cleaned_data[row.public_name.name]
    if is_reversed != row.is_reversed.initial:
        confirm_name_orders(club=member.club, surname_first={member.pk: is_reversed}, actor=request.user)
    if public_name != member.public_name:
        try:
            name_in_public(member=member, public_name=public_name, actor=request.user)
        except InvalidInput as refusal:
            raise invalid("", f"{member}: {refusal.errors[0].detail}") from None
