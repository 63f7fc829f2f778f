"""A league: its standings, its settings, and its adjustments."""

from decimal import Decimal
from uuid import uuid4

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.admin import concerns
from games.admin.clubs.league_forms import (
    COUNTINGS,
    SCORINGS,
    TIE_BREAKS,
    LeagueForm,
    NewLeagueForm,
    read_points,
)
from games.admin.forms import offer, posted, refusals_shown_on
from games.admin.scope import AdminRequest
from games.admin.versions import checks_version
from games.models import Adjustment, Club, League, Member
from games.queries.clubs.access import league_in_use
from games.queries.clubs.categories_and_teams import categories_in, in_category, shown_teams
from games.queries.clubs.entries import players_of
from games.queries.clubs.qualifiers import drifts
from games.queries.clubs.reports import left_out_by_closing, reported_among
from games.queries.clubs.seasons import season_of
from games.queries.clubs.standings import league_standings
from games.services.clubs import leagues
from games.services.clubs.adjustments import add_adjustment, restore_adjustment, void_adjustment


class AdjustmentForm(forms.Form):
    member = forms.ModelChoiceField(Member.objects.none(), label=_("Player"), empty_label="")
    points = forms.CharField(label=_("Points"), help_text=_("10 gives ten points; -10 takes them away."))
    reason = forms.CharField(label=_("Reason"))
    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    def clean_points(self) -> Decimal:
        return read_points(self.cleaned_data["points"])


def new_league(request: AdminRequest, club: Club) -> HttpResponse:
    form = NewLeagueForm(posted(request), club)
    if form.is_valid():
        with refusals_shown_on(form):
            league = leagues.create_league(club=club, **form.cleaned_data)
            messages.success(request, _("The league is made. You can change its scoring at any time."))
            shows_it = {} if league_in_use(club) == league else {"league": str(league.pk)}
            return redirect(reverse("admin:club", args=[club.pk], query=shows_it))
    return render(request, "common/form.html", {"form": form, "title": _("New league"), "tab": "club"})


def standings(request: AdminRequest, league: League) -> HttpResponse:
    formula, standings, category = league.formula, league_standings(league), request.GET.get("category", "")
    context = {
        "tab": "standings",
        "league": league,
        "standings": in_category(standings, category) if category else standings,
        "category": category,
        "categories": categories_in(standings),
        "teams": [] if category else shown_teams(league, standings),
        "drifts": drifts(league)
        if not league.is_closed and any(standing.stage for standing in standings)
        else [],
        "scoring": SCORINGS[formula.scoring],
        "counting": COUNTINGS[formula.counting],
        "tie_breaks": [TIE_BREAKS[step] for step in formula.tie_breaks],
    }
    return render(request, "clubs/standings.html", context)


def points_of(request: AdminRequest, league: League, member: Member) -> HttpResponse:
    """A member's points: a whole page, or with `?inline` the part that opens under their standing."""
    context = {"tab": "standings", "league": league, "member": member, "season": season_of(league, member)}
    return render(
        request, "clubs/parts/season.html" if "inline" in request.GET else "clubs/season.html", context
    )


@checks_version(concerns.league_settings, is_form=True)
def league_settings(request: AdminRequest, league: League) -> HttpResponse:
    form = LeagueForm(request, league)
    if form.is_valid():
        with refusals_shown_on(form):
            leagues.amend_league(league=league, actor=request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("admin:league", league.pk)
    context = {"tab": "standings", "league": league, "form": form, "has_results": leagues.has_results(league)}
    return render(request, "clubs/league_settings.html", context | closing_context(league))


def closing_context(league: League) -> dict[str, object]:
    """For a page that offers to close the league."""
    has_reports = reported_among(league.sheets.all()).exists()
    return {"left_out": left_out_by_closing(league), "has_reports": has_reports}


@require_POST
@checks_version(concerns.league_settings)
def publish(request: AdminRequest, league: League, published: bool) -> HttpResponse:
    leagues.publish_league(league=league, published=published, actor=request.user)
    messages.success(request, _("The league is public.") if published else _("The league is private."))
    return redirect("admin:league", league.pk)


@require_POST
@checks_version(concerns.league_settings)
def close(request: AdminRequest, league: League, closed: bool) -> HttpResponse:
    leagues.close_league(league=league, closed=closed, actor=request.user)
    messages.success(request, _("The league is closed.") if closed else _("The league is open again."))
    if closed and (left_out := left_out_by_closing(league)):
        messages.warning(request, left_out)
    return redirect("admin:league", league.pk)


@require_POST
@checks_version(concerns.whole_league)
def delete(request: AdminRequest, league: League) -> HttpResponse:
    leagues.delete_league(league=league)
    messages.success(request, _("Deleted."))
    return redirect("admin:club", league.club_id)


def adjustments(request: AdminRequest, league: League) -> HttpResponse:
    form = AdjustmentForm(posted(request), initial={"member": request.GET.get("member")})
    known = league.club.members.filter(is_visitor=False, is_anonymous=False)
    offer(form, "member", known.filter(Q(is_active=True) | Q(pk__in=players_of(league))))
    if form.is_valid():
        with refusals_shown_on(form):
            add_adjustment(league=league, actor=request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("admin:adjustments", league.pk)
    made = league.adjustments.select_related("member").reverse()
    context = {"tab": "standings", "league": league, "form": form, "adjustments": made}
    return render(request, "clubs/adjustments.html", context)


@require_POST
@checks_version(concerns.adjustment)
def void(request: AdminRequest, adjustment: Adjustment) -> HttpResponse:
    void_adjustment(adjustment=adjustment, actor=request.user, reason=request.POST.get("reason", ""))
    messages.success(request, _("The adjustment no longer counts."))
    return redirect("admin:adjustments", adjustment.league_id)


@require_POST
@checks_version(concerns.adjustment)
def restore(request: AdminRequest, adjustment: Adjustment) -> HttpResponse:
    restore_adjustment(adjustment=adjustment, actor=request.user)
    messages.success(request, _("The adjustment counts again."))
    return redirect("admin:adjustments", adjustment.league_id)
