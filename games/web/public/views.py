"""The public pages. Templates get people only as `Shown`, so a full name can't slip into one."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, QuerySet
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.urls import reverse

from games.competition.scoring import to_show
from games.models import FormerName, League, ScoreSheet
from games.queries.clubs.audience import Audience
from games.queries.clubs.categories_and_teams import categories_in, in_category, shown_teams
from games.queries.clubs.played_sheets import PLAYING_ORDER
from games.queries.clubs.podiums import past_winners, podiums_of
from games.queries.clubs.seasons import season_of
from games.queries.clubs.stages import stage_names, stage_of
from games.queries.clubs.standings import (
    ByDate,
    Placing,
    league_placings,
    placings_from_sheets,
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
    points: Decimal | None  # a stage gives none


class Row(NamedTuple):
    """A placing, less its member."""

    who: Shown
    rank: int | None
    points: Decimal
    games: int
    wins: int
    hearts: int
    hearts_per_round: Decimal
    rating: Decimal
    stage: str
    tie_break: str


@public_page
def standings(page: Page) -> HttpResponse:
    league, people, on_screen = page.league, _People(page), page.frame == "screen"
    placings, category = league_placings(league), page.category
    categories = categories_in(placings) if league.public_entries else []
    teams = shown_teams(league, placings) if league.public_entries and not category else []
    rows = people.rows(in_category(placings, category) if category in categories else placings)
    latest = _filled(league).order_by("-date").values_list("date", flat=True).first()
    if on_screen:
        by_date = standings_by_date(league)
        chart = _race(by_date, people).points_chart() if len(by_date) > 1 else None
        return page.render("screen", rows=rows, latest=latest, chart=chart)
    return page.render("standings", rows=rows, latest=latest, categories=categories, teams=teams)


@public_page
def prizes(page: Page) -> HttpResponse:
    league = page.league
    podiums = podiums_of(league, Audience(league), with_entries=league.public_entries)
    if page.frame == "screen":
        return page.render("prizes_screen", podiums=podiums)
    others = league.club.leagues.filter(is_published=True).exclude(pk=league.pk)
    return page.render("prizes", podiums=podiums, winners=past_winners(others, full_names=False))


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
    people, formula, stages = _People(page), page.league.formula, stage_names(page.league)
    tables = []
    for sheet in sheets:
        members = [line.member_id for line in sheet.lines.all()]
        hearts = [line.hearts or 0 for line in sheet.lines.all()]
        stage, worth = stage_of(sheet, stages), formula.game_points(hearts, sheet.rounds)
        results = [
            Result(place, people[member], own, None if stage else to_show(points))
            for place, member, own, points in zip(ranks(hearts), members, hearts, worth, strict=True)
        ]
        tables.append(
            (" · ".join(filter(None, (stage, str(sheet)))), sorted(results, key=lambda result: result[:2]))
        )
    places = decimals_for(result.points for _title, results in tables for result in results if result.points)
    rows = people.rows(placings_from_sheets(page.league, that_day))
    return page.render("meeting", day=that_day, tables=tables, rows=rows, places=places)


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

    def rows(self, placings: Sequence[Placing]) -> list[Row]:
        return [
            Row(self[line.member.pk], line.rank, *line[2:], stage, tie_break)
            for line, _exact, stage, tie_break, *_entry in placings
        ]


def _race(by_date: ByDate, people: _People) -> Race:
    return Race(by_date, lambda member: people[UUID(member)].name)


def _filled(league: League) -> QuerySet[ScoreSheet]:
    return league.sheets.filter(status=ScoreSheet.Status.FILLED)
