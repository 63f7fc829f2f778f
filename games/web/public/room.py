"""What the hall sees: "Find your table", and the projector. Every reader gets the same page."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.http import Http404, HttpResponse

from games.names import fold
from games.queries.clubs.meetings import MeetingSheets, status_of
from games.queries.clubs.sheets import present_date
from games.web.public.pages import Page, room_page
from games.web.public.seating import WAITING, about_to_start, day_in_play, last_begun, tables_on
from games.web.public.shown import People, Row, day_from, latest_result, race_of


class Seated(NamedTuple):
    id: UUID | None  # None for a visitor, who can't be searched for
    name: str


class Table(NamedTuple):
    number: int
    players: list[Seated]
    is_over: bool


class Game(NamedTuple):
    number: int
    title: str
    tables: list[Table]


@room_page
def tables(page: Page, day: str = "") -> HttpResponse:
    league, people = page.league, People(page)
    that_day = present_date(league, day_from(day)) if day else day_in_play(league)
    if that_day and not league.meetings.filter(date=that_day).exists():
        raise Http404
    standings = page.standings
    if page.frame == "screen":
        return projector(page, people, people.rows(standings), that_day)
    drawn = tables_on(league, that_day)
    games = _games(drawn, people)
    seated = {player for game in games for table in game.tables for player in table.players}
    ranks = {standing.member.pk: standing.rank for standing in standings}
    return page.render(
        "tables",
        day=that_day,
        games=games,
        now=about_to_start(drawn) or last_begun(drawn),
        people=sorted((fold(name), name, id, ranks.get(id)) for id, name in seated if id),
        has_visitors=any(player.id is None for player in seated),
    )


def projector(page: Page, people: People, rows: Sequence[Row], day: date | None) -> HttpResponse:
    """The projector's page: the seating before the first game, then the standings and the next seating."""
    drawn = tables_on(page.league, None if page.league.is_closed else day)
    latest = latest_result(page.league)
    if number := about_to_start(drawn):
        starting = next(game for game in _games(drawn, people) if game.number == number)
        rows = rows if last_begun(drawn) else []
        return page.render("screen", rows=rows, latest=latest, day=day, starting=starting)
    race = race_of(people)
    chart = race.points_chart() if len(race.dates) > 1 else None
    return page.render("screen", rows=rows, latest=latest, chart=chart)


def _games(drawn: MeetingSheets, people: People) -> list[Game]:
    def seated(member_id: UUID) -> Seated:
        who = people[member_id]
        return Seated(None if who.is_visitor else member_id, who.name)

    return [
        Game(
            number,
            drawn.title_of(number),
            [
                Table(s.table, [seated(line.member_id) for line in s.lines.all()], status_of(s) != WAITING)
                for s in sheets
            ],
        )
        for number, sheets in drawn.games
    ]
