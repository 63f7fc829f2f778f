"""The public pages of a league's results."""

from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from games.competition.scoring import to_show
from games.models import FormerName
from games.queries.clubs.audience import Audience
from games.queries.clubs.categories_and_teams import categories_in, in_category, shown_teams
from games.queries.clubs.played_sheets import PLAYING_ORDER, outcomes_of
from games.queries.clubs.podiums import past_winners, podiums_of
from games.queries.clubs.seasons import season_of
from games.queries.clubs.sheets import present_date
from games.queries.clubs.stages import is_decided, stage_names, stage_of
from games.queries.clubs.standings import (
    standings_from_sheets,
)
from games.web.public.pages import Page, public_page
from games.web.public.room import projector
from games.web.public.seating import day_in_play
from games.web.public.shown import People, Shown, day_from, filled_sheets, latest_result, race_of
from games.wording import decimals_for


class Result(NamedTuple):
    place: int
    who: Shown
    hearts: int
    points: Decimal | None  # a stage gives none
    forfeit: bool


@public_page
def standings(page: Page) -> HttpResponse:
    league, people, on_screen = page.league, People(page), page.frame == "screen"
    standings, category = page.standings, page.category
    categories = categories_in(standings) if league.public_entries else []
    teams = shown_teams(league, standings) if league.public_entries and not category else []
    rows = people.rows(in_category(standings, category) if category in categories else standings)
    if on_screen:
        return projector(page, people, rows, day_in_play(league))
    return page.render(
        "standings", rows=rows, latest=latest_result(league), categories=categories, teams=teams
    )


@public_page
def prizes(page: Page) -> HttpResponse:
    league = page.league
    podiums = podiums_of(league, Audience(league), with_entries=league.public_entries)
    shown = (
        {"podiums": podiums} if is_decided(league) else {"nothing": _("The podium comes after the final.")}
    )
    if page.frame == "screen":
        return page.render("prizes_screen", **shown)
    others = league.club.leagues.filter(is_published=True).exclude(pk=league.pk)
    return page.render("prizes", **shown, winners=past_winners(others, full_names=False))


@public_page
def race(page: Page) -> HttpResponse:
    season = race_of(People(page))
    return page.render("race", charts=[season.points_chart(), season.places_chart()])


@public_page
def meetings(page: Page) -> HttpResponse:
    counts = {"tables": Count("id", distinct=True), "players": Count("lines__member", distinct=True)}
    return page.render(
        "meetings", days=filled_sheets(page.league).values("date").annotate(**counts).order_by("-date")
    )


@public_page
def meeting(page: Page, day: str) -> HttpResponse:
    that_day = present_date(page.league, day_from(day))
    sheets = (
        filled_sheets(page.league).filter(date=that_day).order_by(*PLAYING_ORDER).prefetch_related("lines")
    )
    if not sheets and not page.league.meetings.filter(date=that_day).exists():
        raise Http404
    people, formula, stages = People(page), page.league.formula, stage_names(page.league)
    tables = []
    for sheet in sheets:
        stage = sheet.stage_name = stage_of(sheet, stages)
        results = [
            Result(
                place,
                people[line.member_id],
                line.hearts or 0,
                None if stage else to_show(points),
                line.forfeit,
            )
            for line, place, points in outcomes_of(sheet, formula)
        ]
        tables.append((str(sheet), sorted(results, key=lambda result: result[:2])))
    places = decimals_for(result.points for _title, results in tables for result in results if result.points)
    rows = people.rows(standings_from_sheets(page.league, that_day))
    return page.render("meeting", day=that_day, tables=tables, rows=rows, places=places)


@public_page
def player(page: Page, member_id: UUID) -> HttpResponse:
    league, people = page.league, People(page)
    merged = FormerName.objects.filter(pk=member_id, member__club=league.club_id).first()
    if merged and (url := people[merged.member_id].url):
        return HttpResponseRedirect(url)
    line = next((line for line in page.standings if line.member.pk == member_id), None)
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
        # Leave out the adjustments' reasons, which are the organiser's own words and may name people.
        adjustments=[(adjustment.date, adjustment.points) for adjustment in season.adjustments],
        chart=race_of(people).places_chart(of=str(member_id)),
    )
