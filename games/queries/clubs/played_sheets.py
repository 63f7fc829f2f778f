"""A club's results in the order played, read quickly enough to be added up by the ten thousand."""

from collections.abc import Callable, Iterator
from datetime import date
from fractions import Fraction
from typing import NamedTuple
from uuid import UUID

from django.contrib.postgres.expressions import ArraySubquery
from django.db import connection, transaction
from django.db.models import BooleanField, Case, ExpressionWrapper, Func, OuterRef, Q, TextField, Value, When
from django.db.models.functions import Concat

from games.competition.forfeits import places
from games.competition.ratings import Ratings
from games.competition.scoring import Formula
from games.competition.standings import PlayedGame
from games.models import League, ScoreSheet, SheetLine

# Paper games, then that day's online ones. An export keeps all of this, so it keeps the ratings too.
IS_ONLINE = ExpressionWrapper(Q(online_id__isnull=False), BooleanField())
PLAYING_ORDER = ("date", IS_ONLINE, "game", "table", "online_id")
_FORFEIT = "!"


class PlayedSheet(NamedTuple):
    game: PlayedGame
    date: date
    number: int  # the game's number
    online_id: UUID | None
    in_league: bool


class Outcome(NamedTuple):
    """What a sheet gives one of its players."""

    line: SheetLine
    place: int
    points: Fraction


def outcomes_of(sheet: ScoreSheet, formula: Formula) -> list[Outcome]:
    """The sheet's outcomes, by seat. Prefetch `lines` to read many sheets."""
    lines, forfeits = list(sheet.lines.all()), sheet.forfeits
    hearts = [line.hearts or 0 for line in lines]
    worth = formula.game_points(hearts, sheet.rounds, forfeits)
    return list(map(Outcome, lines, places(hearts, forfeits), worth))


def filled_sheets(scope: Q, league: League | None) -> Iterator[PlayedSheet]:
    """In the order played.

    A sheet's lines come as one text, unpacked only when its turn comes. Holding a list or a UUID for each
    line costs more than the arithmetic, and keeps the garbage collector busier the longer the season.
    """
    mark = Case(When(forfeit=True, then=Value(f" {_FORFEIT}")), default=Value(" -"))
    as_text = Concat("member", Value(" "), "hearts", mark, output_field=TextField())
    lines = ArraySubquery(SheetLine.objects.filter(sheet=OuterRef("pk")).values(text=as_text))
    rows = (
        ScoreSheet.objects.filter(scope, status=ScoreSheet.Status.FILLED)
        .annotate(
            packed=Func(lines, Value(" "), function="array_to_string", output_field=TextField()),
            in_league=ExpressionWrapper(Q(league=league), BooleanField()),
        )
        .order_by(*PLAYING_ORDER, "league")
        .values_list("packed", "rounds", "date", "game", "online_id", "in_league")
    )
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        cursor.execute("SET LOCAL jit = off")  # Postgres would spend longer compiling this than running it
        fetched = list(rows)
    for packed, rounds, day, number, online_id, in_league in fetched:
        words = packed.split()
        game = PlayedGame(words[::3], list(map(int, words[1::3])), rounds)
        if _FORFEIT in packed:
            game = game._replace(forfeits=tuple(s for s, word in enumerate(words[2::3]) if word == _FORFEIT))
        yield PlayedSheet(game, day, number, online_id, in_league)


def replay_club(
    club_id: UUID, league: League | None, count: Callable[[PlayedSheet], None]
) -> dict[str, float]:
    """The club's ratings. In the same pass, each sheet of `league` is given to `count`."""
    ratings, online_games = Ratings(), set()
    for sheet in filled_sheets(Q(league__club=club_id), league):
        if sheet.in_league:
            count(sheet)
        # An online game may have been imported into a second league of the club.
        if sheet.online_id is None or sheet.online_id not in online_games:
            online_games.add(sheet.online_id)
            ratings.add_game(sheet.game)
    return ratings.by_player()
