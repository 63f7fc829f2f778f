"""The link by which people ask to join, and the answers to their requests."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from games.addresses import join_address, server_address
from games.admin.meetings.qr_codes import Site, qr_code
from games.admin.scope import AdminRequest, page_before, show_refusal
from games.admin.versions import checks_version
from games.errors import Refusal
from games.models import AuditEntry, Club, League
from games.queries.clubs.joining import waiting_requests
from games.services.clubs.joining import approve_request, decline_request, end_join_link, make_join_link
from games.services.clubs.locks import member_gone


def _link_changed(request: AdminRequest, club: Club | None = None, league: League | None = None) -> Q:
    return Q(league=league, action__in=[AuditEntry.Action.JOIN_LINK_MADE, AuditEntry.Action.JOIN_LINK_ENDED])


@checks_version(_link_changed)
def joining_page(
    request: AdminRequest, club: Club | None = None, league: League | None = None
) -> HttpResponse:
    """The club's link, or a league's. Either page lists all the club's requests."""
    club = league.club if league else club
    assert club
    if request.method == "POST":
        change = end_join_link if "end" in request.POST else make_join_link
        change(club=club, league=league, actor=request.user)
        return redirect(request.path)
    waiting = waiting_requests(club)
    context = {
        "tab": "members",
        "club": club,
        "league": league,
        "waiting": waiting,
        "plain": [each.request for each in waiting if each.is_plain],
        "site": Site(server_address(request)),
    }
    if link := club.join_links.filter(league=league).first():
        url = join_address(link.code, request)
        context |= {"url": url, "code": qr_code(url)}
    return render(request, "clubs/joining.html", context)


@require_POST
def answer(request: AdminRequest, club: Club) -> HttpResponse:
    """For one request or many. Each stands alone, so that one refusal stops no other."""
    member, count = None, 0
    if named := request.POST.get("member"):
        member = club.members.filter(pk__in=_ids([named])).first()
        if member is None:
            raise member_gone()
    for request_id in _ids(request.POST.getlist("request")):
        try:
            if "decline" in request.POST:
                decline_request(club=club, request_id=request_id)
            else:
                is_replacing = "replace" in request.POST
                approve_request(
                    club=club, request_id=request_id, member=member, replace=is_replacing, actor=request.user
                )
            count += 1
        except Refusal as refusal:
            show_refusal(request, refusal)
    if count and "decline" in request.POST:
        told = ngettext("%(count)d request declined.", "%(count)d requests declined.", count)
        messages.success(request, told % {"count": count})
    elif count:
        told = ngettext("%(count)d request approved.", "%(count)d requests approved.", count)
        messages.success(request, told % {"count": count})
    return redirect(page_before(request))


def _ids(texts: list[str]) -> list[UUID]:
    found = []
    for text in texts:
        with suppress(ValueError):
            found.append(UUID(text))
    return found
