"""The one check that a page left open doesn't undo what someone has done since.

Every form carries `seen`: the last entry of the club's history when its page was made. A view says which
entries concern it. If one came later, nothing is saved, and the page comes back as it is now, under a box
that tells what changed and who changed it. Sending it again then goes through.
"""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.admin.clubs.consequences import consequences_told
from games.admin.clubs.history import changes
from games.admin.scope import AdminRequest, View, page_before, version_sent
from games.models import AuditEntry
from games.services.clubs.locks import lock_club

Concern = Callable[..., Q]  # takes the view's arguments

_MOST_CHANGES_SHOWN = 10
_DRAFTS_REMEMBERED = 20


def checks_version(concern: Concern, *, is_form: bool = False) -> Callable[[View], View]:
    """Stop a stale POST. A button's page is reloaded; a form's view runs, to show what was typed."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: AdminRequest, **arguments: Any) -> HttpResponseBase:
            seen, club = version_sent(request), request.scope.club
            if seen is None:
                return view(request, **arguments)
            with transaction.atomic():
                if club:
                    lock_club(club.pk)
                concerned = concern(request, **arguments)
                if request.merged_into:
                    concerned |= Q(action=AuditEntry.Action.MEMBERS_MERGED, member=request.merged_into)
                news = AuditEntry.objects.filter(concerned, club=club, pk__gt=seen)
                ids = list(news.values_list("pk", flat=True).distinct()[:_MOST_CHANGES_SHOWN])
                if not ids:
                    with consequences_told(request, request.scope.league):
                        return view(request, **arguments)
            if is_form:
                show_changes(request, AuditEntry.objects.filter(pk__in=ids))
                return view(request, **arguments)
            request.session["conflict"], request.is_refused = ids, True
            request.session["stopped_draft"] = request.POST.get("draft", "")[:40]
            return redirect(page_before(request))

        vars(checked)["concern"] = concern
        return checked

    return decorate


def show_changes(request: AdminRequest, entries: QuerySet[AuditEntry]) -> None:
    request.conflict = changes(entries[0].club, entries) if entries else []


def remembering(view: View) -> View:
    """Wraps every page, to carry state in the session from one request to the next.

    That is a button's conflict, the drafts that the browser may now drop, and the last form saved, so that
    one whose answer was lost can be sent again.
    """

    @wraps(view)
    def remember(request: AdminRequest, **arguments: Any) -> HttpResponseBase:
        session = request.session
        if request.method != "POST":
            if "conflict" in session:
                show_changes(request, AuditEntry.objects.filter(pk__in=session["conflict"]))
            response = view(request, **arguments)
            if request.conflict and response.status_code == 200:
                session.pop("conflict", None)
            return response
        # The CSRF token differs each time that a page is made, so an equal digest is the same page sent
        # again.
        digest = sha256(repr((request.get_full_path(), sorted(request.POST.lists()))).encode()).hexdigest()
        last_digest, last_address = session.get("last_saved", ("", ""))
        if digest == last_digest:
            messages.success(request, _("This was already done."))
            return HttpResponseRedirect(last_address)
        response = view(request, **arguments)
        if isinstance(response, HttpResponseRedirect) and not request.is_refused:
            if "seen" in request.POST and "csrfmiddlewaretoken" in request.POST:
                session["last_saved"] = digest, response.url
            if draft := request.POST.get("draft", "")[:40]:
                session["saved_drafts"] = [*session.get("saved_drafts", ()), draft][-_DRAFTS_REMEMBERED:]
        return response

    return remember
