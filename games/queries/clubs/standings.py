"""Standings: an open league's come from its sheets at each reading, and a closed league's are stored."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.contrib.postgres.expressions import ArraySubquery
from django.db import connection, transaction
from django.db.models import BooleanField, ExpressionWrapper, Func, OuterRef, Q, TextField, Value
from django.db.models.functions import Concat

from games.competition.ratings import Ratings
from games.competition.scoring import to_show
from games.competition.standings import Line, PlayedGame, Tally
from games.models import Adjustment, Club, League, Member, ScoreSheet, SheetLine
from games.queries.clubs.audience import Audience

# Paper games, then that day's online ones. An export keeps all of this, so it keeps the ratings too.
IS_ONLINE = ExpressionWrapper(Q(online_id__isnull=False), BooleanField())
PLAYING_ORDER = ("date", IS_ONLINE, "game", "table", "online_id")


class Standing(NamedTuple):
    """One line, rounded to be shown."""

    rank: int | None
    member: Member
    points: Decimal
    games: int
    wins: int
    hearts: int
    hearts_per_round: Decimal
    rating: Decimal


ByDate = list[tuple[date, list[Line]]]


class _Sheet(NamedTuple):
    game: PlayedGame
    date: date
    online_id: UUID | None
    in_league: bool


def league_standings(league: League) -> list[Standing]:
    """A reopened imported ranking holds until its league gets a result."""
    return stored_standings(league) or standings_from_sheets(league) or _stored(league)


def stored_standings(league: League) -> list[Standing]:
    """Empty while the league is open."""
    return _stored(league) if league.is_closed else []


def _stored(league: League) -> list[Standing]:
    rows = league.final_standings.select_related("member")
    return [Standing._make(getattr(row, field) for field in Standing._fields) for row in rows]


def has_games_or_points(league: League) -> bool:
    filled = league.sheets.filter(status=ScoreSheet.Status.FILLED)
    return filled.exists() or league.adjustments.filter(is_void=False).exists()


def standings_from_sheets(league: League) -> list[Standing]:
    tally = Tally(league.formula)
    rated = _replay(league.club_id, league, lambda sheet: tally.add_game(sheet.game))
    members = _ranked_members(league.club_id)
    for adjustment in league.adjustments.filter(is_void=False):
        _adjust(tally, adjustment)
    return _rounded(tally.standings(members), members, rated)


def standings_json(
    league: League, *, full_names: bool, reader: UUID | None = None
) -> dict[str, list[dict[str, object]]]:
    """The answer of the standings route, as `Audience` lets that reader see it."""
    standings, audience = league_standings(league), Audience(league, reader, full_names=full_names)
    return {
        "results": [
            {
                "rank": line.rank,
                "player": audience.person(line.member.pk).as_json(),
                "points": float(line.points),
                "games": line.games,
                "wins": line.wins,
                "hearts": line.hearts,
                "hearts_per_round": float(line.hearts_per_round),
                "rating": float(line.rating),
            }
            for line in standings
        ]
    }


def standings_by_date(league: League) -> ByDate:
    """The race: the standings after each date that changed them. A line's `player` is a member's id."""
    ranked = {str(line.member.pk): line.member for line in stored_standings(league)}
    sheets = _filled_sheets(Q(league=league), league)
    return _by_date(league, sheets, ranked or _ranked_members(league.club_id))


def standings_and_race(league: League) -> tuple[list[Standing], ByDate]:
    """`league_standings` and `standings_by_date`, from one reading of the sheets."""
    if stored := stored_standings(league):
        return stored, standings_by_date(league)
    sheets: list[_Sheet] = []
    rated = _replay(league.club_id, league, sheets.append)
    members = _ranked_members(league.club_id)
    race = _by_date(league, sheets, members)
    return _rounded(race[-1][1] if race else [], members, rated) or _stored(league), race


def club_ratings(club: Club) -> dict[UUID, Decimal]:
    """For each member who has played, over all the club's leagues."""
    rated = _replay(club.pk, None, lambda _sheet: None)
    return {UUID(member): to_show(Fraction(rating)) for member, rating in rated.items()}


def _rounded(lines: list[Line], members: dict[str, Member], rated: dict[str, float]) -> list[Standing]:
    return [
        Standing(
            line.rank,
            members[line.player],
            to_show(line.points),
            line.games,
            line.wins,
            line.hearts,
            to_show(line.hearts_per_round),
            to_show(Fraction(rated.get(line.player, 0))),
        )
        for line in lines
    ]


def _by_date(league: League, sheets: Iterable[_Sheet], members: dict[str, Member]) -> ByDate:
    changes: list[_Sheet | Adjustment] = [*sheets, *league.adjustments.filter(is_void=False)]
    changes.sort(key=lambda change: change.date)
    tally, race = Tally(league.formula), []
    for day, that_day in groupby(changes, lambda change: change.date):
        for change in that_day:
            if isinstance(change, Adjustment):
                _adjust(tally, change)
            else:
                tally.add_game(change.game)
        race.append((day, tally.standings(members)))
    return race


def _adjust(tally: Tally, adjustment: Adjustment) -> None:
    tally.adjust(str(adjustment.member_id), Fraction(adjustment.points))


def _ranked_members(club_id: UUID) -> dict[str, Member]:
    return {str(member.pk): member for member in Member.objects.filter(club=club_id, is_visitor=False)}


def _filled_sheets(scope: Q, league: League | None) -> Iterator[_Sheet]:
    """In the order played.

    A sheet's lines come as one text, unpacked only when its turn comes. Holding a list or a UUID for each
    line costs more than the arithmetic, and keeps the garbage collector busier the longer the season.
    """
    as_text = Concat("member", Value(" "), "hearts", output_field=TextField())
    lines = ArraySubquery(SheetLine.objects.filter(sheet=OuterRef("pk")).values(text=as_text))
    rows = (
        ScoreSheet.objects.filter(scope, status=ScoreSheet.Status.FILLED)
        .annotate(
            packed=Func(lines, Value(" "), function="array_to_string", output_field=TextField()),
            in_league=ExpressionWrapper(Q(league=league), BooleanField()),
        )
        .order_by(*PLAYING_ORDER, "league")
        .values_list("packed", "rounds", "date", "online_id", "in_league")
    )
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        cursor.execute("SET LOCAL jit = off")  # Postgres would spend longer compiling this than running it
        fetched = list(rows)
    for packed, rounds, day, online_id, in_league in fetched:
        words = packed.split()
        yield _Sheet(PlayedGame(words[::2], list(map(int, words[1::2])), rounds), day, online_id, in_league)


def _replay(club_id: UUID, league: League | None, count: Callable[[_Sheet], None]) -> dict[str, float]:
    """The club's ratings. In the same pass, each sheet of `league` is given to `count`."""
    ratings, online_games = Ratings(), set()
    for sheet in _filled_sheets(Q(league__club=club_id), league):
        if sheet.in_league:
            count(sheet)
        # An online game may have been imported into a second league of the club.
        if sheet.online_id is None or sheet.online_id not in online_games:
            online_games.add(sheet.online_id)
            ratings.add_game(sheet.game)
    return ratings.by_player()
