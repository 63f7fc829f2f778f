"""A club's lasting public address: its published leagues, and the standings of the current one."""

from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone

from games.models import League
from games.queries.clubs.access import by_use
from games.queries.clubs.audience import Audience
from games.queries.clubs.podiums import Podium, podiums_of
from games.queries.clubs.stages import is_decided
from games.web.public.pages import Page, public_page

_MEETINGS_SHOWN = 5
_NO_LEAGUE = UUID(int=0)


class Listed(NamedTuple):
    league: League
    coming: list[date]
    podiums: list[Podium]


def club_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    return _leagues(request, league_id=_current_league(club_id))


def current_standings(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """For the code pasted into a club's website, which then needs no change from season to season."""
    return _to_standings(request, league_id=_current_league(club_id))


vars(club_page)["thread_pool"] = vars(current_standings)["thread_pool"] = "readers"


def _current_league(club_id: UUID) -> UUID:
    """The published season in use or, with none, any published league. It lends its club's revision."""
    published = by_use(League.objects.filter(club=club_id, is_published=True), timezone.localdate())
    current = published.filter(kind=League.Kind.SEASON).first() or published.first()
    return current.pk if current else _NO_LEAGUE


@public_page
def _leagues(page: Page) -> HttpResponse:
    club = page.league.club
    published = by_use(club.leagues.filter(is_published=True), club.today())
    return page.render("club", club=club, leagues=[_listed(league, club.today()) for league in published])


@public_page
def _to_standings(page: Page) -> HttpResponse:
    return HttpResponseRedirect(reverse("public:standings", args=[page.league.pk]) + page.query)


def _listed(league: League, today: date) -> Listed:
    coming = league.meetings.filter(date__gte=today).order_by("date").values_list("date", flat=True)
    has_winners = league.is_closed or (league.is_tournament and is_decided(league))
    return Listed(
        league,
        [] if league.is_closed else list(coming[:_MEETINGS_SHOWN]),
        podiums_of(league, Audience(league), with_entries=False) if has_winners else [],
    )
