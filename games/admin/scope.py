"""Every page for staff goes through `scoped`, so that none can forget whose club it shows.

In a route, an argument named as in CLUB_PATHS reaches the view as that object, and is a 404 for anyone who
doesn't run its club. A view scopes any other argument itself, through one of those.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.contrib import messages
from django.db.models import Exists, Model, OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render, resolve_url
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme

from games.errors import Refusal
from games.models import Adjustment, AuditEntry, Club, Game, League, Meeting, Member, Pad, ScoreSheet, User
from games.queries.clubs.access import clubs_run_by, league_in_use

View = Callable[..., HttpResponseBase]

CLUB_PATHS: dict[str, tuple[type[Model], str]] = {
    "club": (Club, "pk"),
    "member": (Member, "club"),
    "league": (League, "club"),
    "meeting": (Meeting, "league__club"),
    "sheet": (ScoreSheet, "league__club"),
    "adjustment": (Adjustment, "league__club"),
    "game": (Game, "league__club"),
}


@dataclass
class Scope:
    """Where the page is, for the navigation."""

    club: Club | None = None
    named_league: League | None = None

    @cached_property
    def league(self) -> League | None:
        """The route's, else the one in use."""
        return self.named_league or (league_in_use(self.club) if self.club else None)

    @cached_property
    def awaited_meeting(self) -> Meeting | None:
        """One where a table's report waits for an organiser."""
        reports = Pad.objects.filter(is_reported=True, sheet__status=ScoreSheet.Status.WAITING)
        at_it = reports.filter(sheet__league=OuterRef("league"), sheet__date=OuterRef("date"))
        return Meeting.objects.filter(Exists(at_it), league__club=self.club, league__is_closed=False).first()


class AdminRequest(HttpRequest):
    user: User
    scope: Scope
    seen: int  # the last entry of the club's history when the route's objects were read; see `versions`
    conflict: Sequence[object]  # the changes that stopped this form, or the last button, as pages tell them
    is_refused: bool


def scoped(view: View) -> View:
    @wraps(view)
    def guarded(request: AdminRequest, **arguments: Any) -> HttpResponseBase:
        request.scope, request.seen, request.conflict, request.is_refused = Scope(), 0, [], False
        try:
            for name in arguments.keys() & CLUB_PATHS:
                arguments[name] = _load(request, name, arguments[name])
            with timezone.override(request.scope.club.zone if request.scope.club else None):
                return view(request, **arguments)
        except Http404:
            return render(request, "common/missing.html", status=404)
        except Refusal as refusal:
            show_refusal(request, refusal)
            return redirect(page_before(request))

    return guarded


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponseBase:
    """For a page opened before its reader signed in again. Their browser has kept what they typed."""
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
