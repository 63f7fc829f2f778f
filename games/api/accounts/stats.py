"""The caller's record, online and on paper."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, FloatField, IntegerField

from games.api.base import Endpoint
from games.api.schema.shapes import Shape
from games.queries.clubs.stats import player_stats_and_tallies


class BetStats(Shape):
    width = CharField(help_text="`2_rows`, `3_rows`, `4_rows`, `bottom` or `top`.")
    placed = IntegerField()
    won = IntegerField()
    share = FloatField(allow_null=True, help_text="From 0 to 1; null if none was placed.")


class Tally(Shape):
    games = IntegerField()
    wins = IntegerField()


class Stats(Tally):
    bets = BetStats(many=True)
    against_bots = Tally(help_text="The games in which a bot had a seat.")
    while_away = Tally(
        help_text="Those that ended with the caller away, or in which the server played most of their cards."
    )
    against_people = Tally(help_text="Those that are in neither `against_bots` nor `while_away`.")


class OwnStats(Endpoint):
    thread_pool = "pages"

    @extend_schema("getStats", responses=Stats)
    def get(self, request: Request) -> Response:
        """The caller's games, wins and bets: in finished online games, and on their clubs' score sheets."""
        stats, tallies = player_stats_and_tallies(self.player_id)
        bets = [
            {**bet._asdict(), "share": None if bet.share is None else float(bet.share)} for bet in stats.bets
        ]
        by_kind = {kind: tally._asdict() for kind, tally in tallies._asdict().items()}
        return Response({"games": stats.games, "wins": stats.wins, "bets": bets, **by_kind})
