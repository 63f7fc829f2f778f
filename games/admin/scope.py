"""Every page for staff goes through `scoped`, so that none can forget whose club it shows.

In a route, an argument named as in CLUB_PATHS reaches the view as that object, and is a 404 for anyone who
doesn't run its club. A view scopes any other argument itself, through one of those.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Exists, Model, OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render, resolve_url
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from games.admin.accounts import recovery_offer
from games.admin.gone import gone_page
from games.errors import Refusal
from games.models import (
    AuditEntry,
    Club,
    FormerName,
    League,
    Meeting,
    Pad,
    ScoreSheet,
    User,
)
from games.queries.clubs.access import clubs_run_by, league_in_use
from games.queries.clubs.owners import CLUB_PATHS

View = Callable[..., HttpResponseBase]


@dataclass
class Scope:
    """The club and league that a page is about, for the navigation."""

    club: Club | None = None
    named_league: League | None = None

    @cached_property
    def league(self) -> League | None:
        """The route's league, or else the one in use."""
        return self.named_league or (league_in_use(self.club) if self.club else None)

    @cached_property
    def awaited_meeting(self) -> Meeting | None:
        """A meeting at which a table's report waits for an organiser."""
        reports = Pad.objects.filter(is_reported=True, sheet__status=ScoreSheet.Status.WAITING)
        at_it = reports.filter(sheet__league=OuterRef("league"), sheet__date=OuterRef("date"))
        return Meeting.objects.filter(Exists(at_it), league__club=self.club, league__is_closed=False).first()


class AdminRequest(HttpRequest):
    user: User
    scope: Scope
    seen: int  # the last entry of the club's history when the route's objects were read; see `versions`
    conflict: Sequence[object]  # the changes that stopped this form, or the last button, ready to show
    is_refused: bool
    offers_recovery_code: bool
    merged_into: UUID | None  # the member who stands in for the one that the route names


def scoped(view: View) -> View:
    @wraps(view)
    def guarded(request: AdminRequest, **arguments: Any) -> HttpResponseBase:
        request.scope, request.seen, request.conflict, request.is_refused = Scope(), 0, [], False
        request.merged_into, request.offers_recovery_code = None, recovery_offer.stands(request)
        if "member" in arguments:
            arguments["member"] = _follow_merge(request, arguments["member"], view)
        for name in filter(CLUB_PATHS.__contains__, arguments):
            try:
                arguments[name] = _load(request, name, arguments[name])
            except Http404:
                return gone_page(request, name)
        try:
            with timezone.override(request.scope.club.zone if request.scope.club else None):
                return view(request, **arguments)
        except Http404:
            return gone_page(request, "upload_id" if "upload_id" in arguments else "")
        except Refusal as refusal:
            show_refusal(request, refusal)
            return redirect(page_before(request))

    return guarded


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponseBase:
    """The CSRF failure page, for a form opened before a new sign-in. The browser kept what was typed."""
    return render(request, "common/expired.html", {"back": resolve_url(page_before(request))}, status=403)


def show_refusal(request: AdminRequest, refusal: Refusal) -> None:
    request.is_refused = True
    messages.error(request, " ".join(error.detail for error in getattr(refusal, "errors", [refusal])))


def superuser_only(view: View) -> View:
    @wraps(view)
    def guarded(request: AdminRequest, **arguments: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise Http404
        return view(request, **arguments)

    return guarded


def _follow_merge(request: AdminRequest, member_id: UUID, view: View) -> UUID:
    """The id of the member into whom this one was merged.

    A POST follows a merge only if `versions` will first stop it and show the merge.
    """
    is_checked = hasattr(view, "concern") and version_sent(request) is not None
    if request.method == "POST" and not is_checked:
        return member_id
    theirs = {} if request.user.is_superuser else {"member__club__in": clubs_run_by(request.user)}
    former = FormerName.objects.filter(pk=member_id, **theirs).select_related("member").first()
    if former is None:
        return member_id
    if request.method != "POST":
        told = _("The entry that you asked for has been merged into this one: %(name)s.")
        messages.warning(request, told % {"name": former.member})
    request.merged_into = former.member_id
    return former.member_id


def version_sent(request: HttpRequest) -> int | None:
    seen = request.POST.get("seen", "")
    return int(seen) if seen.isdecimal() and len(seen) < 19 else None


def _load(request: AdminRequest, name: str, pk: object) -> Model:
    model, path = CLUB_PATHS[name]
    theirs = {} if request.user.is_superuser else {f"{path}__in": clubs_run_by(request.user)}
    # In the same query, so that no change can fall between the object and its version.
    latest = AuditEntry.objects.filter(club=OuterRef(path)).values("pk")[:1]
    found: Model = get_object_or_404(model._default_manager.annotate(seen=Subquery(latest)), pk=pk, **theirs)
    request.seen = request.seen or vars(found)["seen"] or 0
    league = found if isinstance(found, League) else getattr(found, "league", None)
    club = found if isinstance(found, Club) else getattr(league or found, "club", None)
    if request.scope.club not in (None, club):
        raise Http404
    request.scope = Scope(club, league or request.scope.named_league)
    return found


def page_before(request: HttpRequest) -> str:
    before = request.headers.get("Referer", "")
    is_ours = request.method == "POST" and url_has_allowed_host_and_scheme(before, request.get_host())
    return before if is_ours and "/" in before else "admin:index"
