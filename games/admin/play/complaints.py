"""A superuser's list of complaints, with the buttons that answer them."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.admin.paging import newest_first
from games.admin.scope import AdminRequest, page_before, superuser_only
from games.models import Bar, Complaint, Player
from games.services.play.complaints import bar_player, mark_handled, reset_name, unbar_player


@superuser_only
def complaints(request: AdminRequest) -> HttpResponse:
    shows_handled = "handled" in request.GET
    listed = Complaint.objects.filter(is_handled=shows_handled).select_related("player", "author")
    page = newest_first(request, listed, "created_at")
    named = {complaint.player_id for complaint in page.rows}
    against = Complaint.objects.filter(player__in=named).values_list("player")
    authors = dict(against.annotate(Count("author", distinct=True)))
    barred = set(Bar.objects.filter(player__in=named).values_list("player", flat=True))
    rows = [(each, authors.get(each.player_id, 1), each.player_id in barred) for each in page.rows]
    context = {"tab": "complaints", "page": page, "rows": rows, "shows_handled": shows_handled}
    context["some_are_handled"] = Complaint.objects.filter(is_handled=True).exists()
    return render(request, "play/complaints.html", context)


@superuser_only
@require_POST
def close(request: AdminRequest, complaint_id: UUID) -> HttpResponse:
    mark_handled(complaint_id=complaint_id, is_handled=True)
    return _done(request, _("The complaint is marked as handled."))


@superuser_only
@require_POST
def reopen(request: AdminRequest, complaint_id: UUID) -> HttpResponse:
    mark_handled(complaint_id=complaint_id, is_handled=False)
    return _done(request, _("The complaint is back among those that wait."))


@superuser_only
@require_POST
def reset(request: AdminRequest, player_id: UUID) -> HttpResponse:
    name = reset_name(player_id=get_object_or_404(Player, pk=player_id).pk)
    return _done(request, _("This player is now called %(name)s.") % {"name": name})


@superuser_only
@require_POST
def bar(request: AdminRequest, player_id: UUID) -> HttpResponse:
    player = get_object_or_404(Player, pk=player_id)
    bar_player(player_id=player.pk)
    return _done(request, _("%(name)s can no longer sit at public tables.") % {"name": player})


@superuser_only
@require_POST
def unbar(request: AdminRequest, player_id: UUID) -> HttpResponse:
    player = get_object_or_404(Player, pk=player_id)
    unbar_player(player_id=player.pk)
    return _done(request, _("%(name)s can sit at public tables again.") % {"name": player})


def _done(request: AdminRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(page_before(request) if "Referer" in request.headers else "admin:complaints")
