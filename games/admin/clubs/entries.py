"""Who is entered in a league, with their categories and team."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from games.admin import concerns
from games.admin.clubs.new_members import NameListForm
from games.admin.forms import EditForm, posted, refusals_shown_on
from games.admin.scope import AdminRequest
from games.admin.versions import checks_version
from games.models import League, Member
from games.queries.clubs.entries import entries_of, players_of
from games.services.clubs.entries import change_entry, enter_by_name


class EntryForm(EditForm):
    categories = forms.CharField(
        label=_("Categories"),
        required=False,
        help_text=_("With commas between them. For example: Junior, Women"),
    )
    team = forms.CharField(label=_("Team"), required=False)
    is_withdrawn = forms.BooleanField(
        label=_("Withdrawn"),
        required=False,
        help_text=_("Their results stay, but they are no longer drawn or qualified."),
    )

    def clean_categories(self) -> list[str]:
        return [name for name in self.cleaned_data["categories"].split(",") if name.strip()]


def entries(request: AdminRequest, league: League) -> HttpResponse:
    form = NameListForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            enter_by_name(league=league, entries=form.cleaned_data["names"], actor=request.user)
            messages.success(request, _("Saved."))
            return redirect("admin:entries", league.pk)
    context = {
        "tab": "standings",
        "league": league,
        "form": form,
        "entries": entries_of(league, players_of(league)),
    }
    return render(request, "clubs/entries.html", context)


@checks_version(concerns.entry, is_form=True)
def entry_page(request: AdminRequest, league: League, member: Member) -> HttpResponse:
    (entry,) = entries_of(league, [member])
    initial = {
        "categories": ", ".join(entry.given_categories),
        "team": entry.team,
        "is_withdrawn": entry.is_withdrawn,
    }
    form = EntryForm(request, initial=initial)
    if form.is_valid():
        with refusals_shown_on(form):
            change_entry(league=league, member=member, actor=request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("admin:entries", league.pk)
    return render(
        request, "common/form.html", {"tab": "standings", "league": league, "form": form, "title": member}
    )
