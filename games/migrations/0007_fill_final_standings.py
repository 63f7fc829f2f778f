"""Leagues already closed keep the standings that they show today, and accounts get their search key."""

from fractions import Fraction
from typing import Any
from uuid import UUID

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import BooleanField, ExpressionWrapper, Q

from games.competition.ratings import Ratings
from games.competition.scoring import Counting, Formula, Scoring, TieBreak, to_show
from games.competition.standings import PlayedGame, Tally
from games.names import fold


def store_standings(apps: Apps, schema_editor: object) -> None:
    for club in apps.get_model("games", "Club").objects.filter(leagues__is_closed=True).distinct():
        closed = list(club.leagues.filter(is_closed=True))
        tallies = {league.pk: Tally(formula_of(league)) for league in closed}
        ratings = replay(apps.get_model("games", "ScoreSheet").objects.filter(league__club=club), tallies)
        ranked = [str(member.pk) for member in club.members.filter(is_visitor=False)]
        for league in closed:
            for adjustment in league.adjustments.filter(is_void=False):
                tallies[league.pk].adjust(str(adjustment.member_id), Fraction(adjustment.points))
            for position, line in enumerate(tallies[league.pk].standings(ranked)):
                league.final_standings.create(
                    position=position,
                    member_id=line.player,
                    rank=line.rank,
                    points=to_show(line.points),
                    games=line.games,
                    wins=line.wins,
                    hearts=line.hearts,
                    hearts_per_round=to_show(line.hearts_per_round),
                    rating=to_show(Fraction(ratings.get(line.player, 0))),
                )


def formula_of(league: Any) -> Formula:
    return Formula(
        scoring=Scoring(league.scoring),
        points_by_place={int(size): list(map(Fraction, row)) for size, row in league.points_by_place.items()},
        counting=Counting(league.counting),
        best_games=league.best_games,
        min_games=league.min_games,
        tie_breaks=tuple(map(TieBreak, league.tie_breaks)),
    )


def replay(sheets: Any, tallies: dict[UUID, Tally]) -> dict[str, float]:
    """Gives the club's ratings, and adds each sheet to its league's tally."""
    is_online = ExpressionWrapper(Q(online_id__isnull=False), BooleanField())
    in_order = sheets.filter(status="filled").order_by(
        "date", is_online, "game", "table", "online_id", "league"
    )
    ratings, online_games = Ratings(), set()
    for sheet in in_order.prefetch_related("lines").iterator(2000):
        lines = sheet.lines.all()
        game = PlayedGame(
            [str(line.member_id) for line in lines], [line.hearts for line in lines], sheet.rounds
        )
        if sheet.league_id in tallies:
            tallies[sheet.league_id].add_game(game)
        if sheet.online_id is None or sheet.online_id not in online_games:
            online_games.add(sheet.online_id)
            ratings.add_game(game)
    return ratings.by_player()


def fill_search_keys(apps: Apps, schema_editor: object) -> None:
    model = apps.get_model("games", "User")
    accounts = [
        model(pk=pk, search_key=fold(name)) for pk, name in model.objects.values_list("pk", "username")
    ]
    model.objects.bulk_update(accounts, ["search_key"], 1000)


class Migration(migrations.Migration):
    dependencies = [("games", "0006_trusted_records")]

    operations = [
        migrations.RunPython(store_standings, migrations.RunPython.noop),
        migrations.RunPython(fill_search_keys, migrations.RunPython.noop),
    ]
