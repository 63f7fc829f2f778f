"""A club's members: finding, adding, merging and anonymising them."""

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.admin import concerns
from games.admin.clubs.history import changes
from games.admin.clubs.name_lists import list_of_members
from games.admin.forms import DayField, EditForm, offer, posted, refusals_shown_on
from games.admin.paging import newest_first
from games.admin.scope import AdminRequest
from games.admin.versions import checks_version
from games.competition.name_parts import is_made_of, read_name
from games.errors import invalid
from games.models import Club, Member, ScoreSheet
from games.queries.clubs.names import search_members
from games.queries.clubs.standings import club_ratings
from games.queries.clubs.stats import member_stats
from games.services.clubs import claims
from games.services.clubs.anonymising import anonymise_member
from games.services.clubs.members import (
    MemberEntry,
    change_member,
    delete_member,
    has_results,
    is_online,
)
from games.services.clubs.merging import merge_members, plan_merge

WIDTH_NAMES = {
    "2_rows": _("2 rows"),
    "3_rows": _("3 rows"),
    "4_rows": _("4 rows"),
    "bottom": _("No trick (0)"),
    "top": _("61 or more"),
}


class MemberForm(forms.Form):
    name = forms.CharField(label=_("Name"))
    number = forms.CharField(label=_("Member number"), required=False, help_text=_("Optional."))
    birth_date = DayField(label=_("Birth date"), required=False, help_text=_("Optional, and never public."))
    is_visitor = forms.BooleanField(
        label=_("Visitor"),
        required=False,
        help_text=_("Counts as an opponent, but is unranked and unnamed in public."),
    )


class EditMemberForm(MemberForm, EditForm):
    last_name = forms.CharField(
        label=_("Family name"),
        required=False,
        help_text=_("The words of the name that the public doesn't see."),
    )
    field_order = ["name", "last_name"]

    def entry(self) -> MemberEntry:
        """The typed member. A surname left unchanged follows the name, and doesn't confirm its order."""
        values = dict(self.cleaned_data)
        surname = values.pop("last_name")
        if "last_name" not in self.changed_data:
            return MemberEntry(**values)
        if surname and not is_made_of(surname, read_name(values["name"], surname).last_name):
            raise invalid("last_name", str(_("These words aren't all in the name.")))
        return MemberEntry(**values, surname=surname)


class MergeForm(forms.Form):
    duplicate = forms.ModelChoiceField(Member.objects.none(), label=_("The other entry"), empty_label="")


def members(request: AdminRequest, club: Club) -> HttpResponse:
    played = Count("lines", filter=Q(lines__sheet__status=ScoreSheet.Status.FILLED))
    found = search_members(club, request.GET.get("q", "")).select_related("player").annotate(games=played)
    context = {
        "tab": "members",
        "club": club,
        "members": (found if request.GET.get("q") else found.filter(is_active=True)).order_by(
            "is_anonymous", "name_key", "number"
        ),
        "inactive": club.members.filter(is_active=False).count(),
    }
    return render(request, "clubs/members.html", context)


@checks_version(concerns.member_details, is_form=True)
def member_page(request: AdminRequest, member: Member) -> HttpResponse:
    form = EditMemberForm(
        request, initial={name: getattr(member, name) for name in EditMemberForm.base_fields}
    )
    if form.is_valid():
        with refusals_shown_on(form):
            change_member(member=member, entry=form.entry(), actor=request.user)
            messages.success(request, _("Saved."))
            return redirect("admin:member", member.pk)
    stats = member_stats(member)
    sheets = ScoreSheet.objects.filter(lines__member=member, status=ScoreSheet.Status.FILLED)
    context = {
        "tab": "members",
        "member": member,
        "form": form,
        "names": list_of_members(member.club, [member]),
        "stats": stats,
        "bets": [(WIDTH_NAMES[record.width], record) for record in stats.bets if record.placed],
        "rating": club_ratings(member.club).get(member.pk),
        "page": newest_first(request, sheets.prefetch_related("lines__member"), "date"),
        "is_online": is_online(member),
        "has_results": has_results(member),
        "changes": changes(member.club, member.audit.all()),
    }
    return render(request, "clubs/member.html", context)


def _both_entries(request: AdminRequest, member: Member) -> Q:
    asked = MergeForm(request.POST)
    offer(asked, "duplicate", member.club.members.all())
    return Q(member__in=[member, asked.cleaned_data["duplicate"]] if asked.is_valid() else [member])


@checks_version(_both_entries)
def merge(request: AdminRequest, member: Member) -> HttpResponse:
    """Merge two members. Choosing the duplicate previews the merge; only the POST does it."""
    form, plan = MergeForm(posted(request) or request.GET or None), None
    offer(form, "duplicate", member.club.members.filter(is_anonymous=False).exclude(pk=member.pk))
    if form.is_valid():
        with refusals_shown_on(form):
            if request.method == "POST":
                merge_members(keep=member, actor=request.user, **form.cleaned_data)
                messages.success(request, _("The two entries are now one."))
                return redirect("admin:member", member.pk)
            plan = plan_merge(keep=member, **form.cleaned_data)
    return render(
        request, "clubs/merge.html", {"tab": "members", "member": member, "form": form, "plan": plan}
    )


@require_POST
@checks_version(concerns.member_link)
def claim_code(request: AdminRequest, member: Member) -> HttpResponse:
    advice = _("Give this code to %(name)s, to enter in their game app. It works once, for 30 days.")
    context = {
        "tab": "members",
        "title": _("Code for online play"),
        "secret": claims.make_claim_code(member=member, actor=request.user),
        "advice": advice % {"name": member},
        "back": reverse("admin:member", args=[member.pk]),
    }
    return render(request, "common/secret.html", context)


@require_POST
@checks_version(concerns.member_link)
def unlink(request: AdminRequest, member: Member) -> HttpResponse:
    claims.unlink_member(member=member, actor=request.user)
    messages.success(request, _("Saved."))
    return redirect("admin:member", member.pk)


@require_POST
@checks_version(concerns.whole_member)
def anonymise(request: AdminRequest, member: Member) -> HttpResponse:
    anonymise_member(member=member, actor=request.user)
    messages.success(request, _("Their name and details are erased. Their games stay."))
    return redirect("admin:member", member.pk)


@require_POST
@checks_version(concerns.whole_member)
def delete(request: AdminRequest, member: Member) -> HttpResponse:
    delete_member(member=member)
    messages.success(request, _("Deleted."))
    return redirect("admin:members", member.club_id)
