"""The daily deal."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, DateField, IntegerField

from games.api.fields import Day, Input
from games.api.play.base import GameEndpoint
from games.api.schema.generator import keyed
from games.api.schema.shapes import Shape
from games.queries.play.daily import daily_of
from games.services.play.daily import open_daily


class DailyQuery(Input):
    date = Day(required=False, help_text="A game's `daily`, for one that began before today.")


class DailyScore(Shape):
    hearts = IntegerField()
    players = IntegerField()


class DailyResult(Shape):
    hearts = IntegerField()
    rank = IntegerField(help_text="Among `players`, and shared by equals.")
    par = IntegerField(help_text="The hearts that `hard` makes from the same seat.")
    spread = DailyScore(many=True, help_text="How many players made each score, the lowest first.")


class DailyStanding(Shape):
    date = DateField(help_text="In UTC.")
    game = CharField(allow_null=True, help_text="The caller's game, once opened.")
    streak = IntegerField(help_text="Days in a row with a finished deal, up to today or yesterday.")
    players = IntegerField(help_text="How many have finished.")
    result = DailyResult(allow_null=True, help_text="Null until the caller has finished.")


class Daily(GameEndpoint):
    @extend_schema("getDaily", [DailyQuery], responses=DailyStanding)
    def get(self, request: Request) -> Response:
        """How the caller stands at today's deal."""
        return Response(daily_of(self.player_id, self.query(DailyQuery).get("date")))

    @keyed("playDaily")
    def post(self, request: Request) -> Response:
        """The caller's game for today, opened the first time. There is one try: leaving only pauses it."""
        self.body()
        return self.view_after(lambda: open_daily(player_id=self.player_id))
