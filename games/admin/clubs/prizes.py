"""Podiums, for the wall and for the projector, and the club's past winners."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.admin.clubs.leagues import closing_context
from games.admin.scope import AdminRequest
from games.models import Club, League, ScoreSheet
from games.queries.clubs.audience import Audience
from games.queries.clubs.podiums import past_winners, podiums_of
from games.queries.clubs.stages import is_decided


def prizes(request: AdminRequest, league: League) -> HttpResponse:
    """The podiums. The projector shows public names, since the room may take pictures of it."""
    on_screen = request.GET.get("view") == "screen"
    context: dict[str, object] = {"tab": "standings", "league": league, "page": {"frame": "screen"}}
    if is_decided(league):
        context["podiums"] = podiums_of(league, Audience(league, full_names=not on_screen), with_entries=True)
    else:
        context["nothing"] = _("The podium comes after the final.")
        context |= closing_context(league)
    context["is_unfinished"] = (
        not league.is_closed and league.sheets.filter(status=ScoreSheet.Status.WAITING).exists()
    )
    return render(request, "public/prizes_screen.html" if on_screen else "clubs/prizes.html", context)


def winners(request: AdminRequest, club: Club) -> HttpResponse:
    podiums = past_winners(club.leagues.all(), full_names=True)
    return render(request, "clubs/winners.html", {"tab": "club", "club": club, "podiums": podiums})
