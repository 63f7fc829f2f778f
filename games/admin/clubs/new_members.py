"""Adding members, one with details or many by name."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.admin.clubs.members import MemberForm
from games.admin.forms import refusals_shown_on
from games.admin.scope import AdminRequest
from games.competition.name_parts import in_order
from games.errors import InvalidInput
from games.models import Club
from games.services.clubs.members import (
    MemberEntry,
    add_member,
    add_members_unless_known,
    clean_entry,
    match_key,
)


class NameListForm(forms.Form):
    names = forms.CharField(
        label=_("Names, one on each line"),
        help_text=_("You can paste a column from a spreadsheet."),
        widget=forms.Textarea({"rows": 8}),
    )
    surnames_first = forms.BooleanField(label=_("The family name comes first"), required=False)

    def clean_names(self) -> list[MemberEntry]:
        entries = []
        for number, line in enumerate(self.cleaned_data["names"].splitlines(), 1):
            surname = in_order(line, surname_first=True).last_name if self.data.get("surnames_first") else ""
            try:
                entries += [clean_entry(MemberEntry(line, surname=surname))] if line.strip() else []
            except InvalidInput as refusal:
                fault = {"line": number, "fault": refusal.errors[0].detail}
                self.add_error("names", _("Line %(line)d: %(fault)s") % fault)
        return entries


class NamesForm(NameListForm):
    """A list of names. It asks about any that is known or repeated, and puts the answers in `namesakes`."""

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        self.club = club
        self.namesakes: set[int] = set()

    def clean(self) -> None:
        in_club = {match_key(member.name): str(member) for member in self.club.members.all()}
        listed: dict[str, str] = {}
        is_unanswered = False
        for index, entry in enumerate(self.cleaned_data.get("names", ())):
            if (key := match_key(entry.name)) in in_club:
                question = _("“%(name)s” is like %(other)s, who is in the club")
            else:
                question = _("“%(name)s” is like “%(other)s”, higher in this list")
            if other := in_club.get(key) or listed.get(key):
                field = f"who_{index}_{slugify(key)}"  # so that an edit of the list asks again
                self._add_question(field, question % {"name": entry.name, "other": other})
                is_unanswered |= field not in self.data
                self.namesakes |= {index} if self.data.get(field) == "other" else set()
            listed.setdefault(key, entry.name)
        if is_unanswered:
            self.data = {name: "same" for name in self.fields if name.startswith("who_")} | dict(
                self.data.items()
            )
            self.add_error(None, _("Nobody is added yet. Say who is who below, then add them."))

    def _add_question(self, field: str, label: str) -> None:
        choices = [("same", _("The same person")), ("other", _("Someone else, to add with a number"))]
        self.fields[field] = forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect)


def add_members(request: AdminRequest, club: Club) -> HttpResponse:
    many = NamesForm(request.POST if "names" in request.POST else None, club)
    one = MemberForm(request.POST if "name" in request.POST else None)
    if many.is_valid():
        added = add_members_unless_known(
            club=club, entries=many.cleaned_data["names"], namesakes=many.namesakes
        )
        told = ngettext("%(count)d member added.", "%(count)d members added.", len(added))
        messages.success(request, told % {"count": len(added)})
        return redirect("admin:members", club.pk)
    if one.is_valid():
        with refusals_shown_on(one):
            add_member(club=club, entry=MemberEntry(**one.cleaned_data))
            messages.success(request, _("Saved."))
            return redirect("admin:members", club.pk)
    context = {"tab": "members", "club": club, "many": many, "one": one}
    return render(request, "clubs/members_add.html", context)
