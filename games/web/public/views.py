"""The public pages. Templates get people only as `Shown`, so a full name can't slip into one."""

from collections import defaultdict
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, QuerySet
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.urls import reverse

from games.competition.scoring import to_show
from games.models import FormerName, League, ScoreSheet
from games.queries.clubs.audience import Audience
from games.queries.clubs.played_sheets import PLAYING_ORDER
from games.queries.clubs.seasons import season_of
from games.queries.clubs.standings import (
    ByDate,
    league_standings,
    standings_and_race,
    standings_by_date,
)
from games.rules.ranking import ranks
from games.web.public.pages import Page, public_page
from games.web.public.race import Race
from games.wording import decimals_for


class Shown(NamedTuple):
    name: str
    url: str  # empty for a visitor


class Result(NamedTuple):
    place: int
    who: Shown
    hearts: int
    points: Decimal


@public_page
def standings(page: Page) -> HttpResponse:
    league, people, on_screen = page.league, _People(page), page.frame == "screen"
    lines, by_date = standings_and_race(league) if on_screen else (league_standings(league), [])
    rows = [{**line._asdict(), "member": people[line.member.pk]} for line in lines]
    latest = _filled(league).order_by("-date").values_list("date", flat=True).first()
    if on_screen:
        chart = _race(by_date, people).points_chart() if len(by_date) > 1 else None
        return page.render("screen", rows=rows, latest=latest, chart=chart)
    return page.render("standings", rows=rows, latest=latest)


@public_page
def race(page: Page) -> HttpResponse:
    season = _race(standings_by_date(page.league), _People(page))
    return page.render("race", charts=[season.points_chart(), season.places_chart()])


@public_page
def meetings(page: Page) -> HttpResponse:
    counts = {"tables": Count("id", distinct=True), "players": Count("lines__member", distinct=True)}
    return page.render(
        "meetings", days=_filled(page.league).values("date").annotate(**counts).order_by("-date")
    )


@public_page
def meeting(page: Page, day: str) -> HttpResponse:
    try:
        that_day = date.fromisoformat(day)
    except ValueError:
        raise Http404 from None
    sheets = _filled(page.league).filter(date=that_day).order_by(*PLAYING_ORDER).prefetch_related("lines")
    if not sheets and not page.league.meetings.filter(date=that_day).exists():
        raise Http404
    people, formula = _People(page), page.league.formula
    tables = []
    earned: defaultdict[UUID, list[Fraction]] = defaultdict(list)
    for sheet in sheets:
        members = [line.member_id for line in sheet.lines.all()]
        hearts = [line.hearts or 0 for line in sheet.lines.all()]
        results = []
        worth = formula.game_points(hearts, sheet.rounds)
        for place, member, own, points in zip(ranks(hearts), members, hearts, worth, strict=True):
            results.append(Result(place, people[member], own, to_show(points)))
            earned[member].append(points)
        tables.append((str(sheet), sorted(results)))
    totals = sorted((-sum(games, Fraction(0)), people[pk], len(games)) for pk, games in earned.items())
    best = [(who, games, to_show(-points)) for points, who, games in totals if who.url]
    return page.render(
        "meeting",
        day=that_day,
        tables=tables,
        best=best,
        places=decimals_for(to_show(points) for games in earned.values() for points in games),
    )


@public_page
def player(page: Page, member_id: UUID) -> HttpResponse:
    league, people = page.league, _People(page)
    merged = FormerName.objects.filter(pk=member_id, member__club=league.club_id).first()
    if merged and (url := people[merged.member_id].url):
        return HttpResponseRedirect(url)
    lines, by_date = standings_and_race(league)
    line = next((line for line in lines if line.member.pk == member_id), None)
    if line is None:
        raise Http404
    season = season_of(league, line.member)
    games = [
        (game, [people[other.member_id] for other in game.sheet.lines.all() if other.member_id != member_id])
        for game in reversed(season.games)
    ]
    return page.render(
        "player",
        line={**line._asdict(), "member": people[member_id]},
        games=games,
        # Without their reasons, which are the organiser's own words and may name people.
        adjustments=[(adjustment.date, adjustment.points) for adjustment in season.adjustments],
        chart=_race(by_date, people).places_chart(of=str(member_id)),
    )


class _People:
    def __init__(self, page: Page) -> None:
        self.page, self.audience = page, Audience(page.league)

    def __getitem__(self, member_id: UUID) -> Shown:
        person = self.audience.person(member_id)
        url = reverse("public:player", args=[self.page.league.pk, member_id]) + self.page.query
        return Shown(person.name, "" if person.is_visitor else url)


def _race(by_date: ByDate, people: _People) -> Race:
    return Race(by_date, lambda member: people[UUID(member)].name)


def _filled(league: League) -> QuerySet[ScoreSheet]:
    return league.sheets.filter(status=ScoreSheet.Status.FILLED)
