"""Standings as JSON, for the API's route and for `export_standings`."""

from collections.abc import Sequence

from rest_framework.serializers import CharField, FloatField, IntegerField, ListField

from games.queries.clubs import standings
from games.queries.clubs.audience import Audience
from games.queries.common.json_values import Json
from games.queries.common.shapes import Answer, NullIfEmpty, Player


class MemberId(Answer):
    id = CharField(help_text="It never changes.")


class Standing(Answer):
    rank = IntegerField(allow_null=True, help_text="Null while short of the league's `min_games`.")
    player = Player()
    points = FloatField()
    games = IntegerField()
    wins = IntegerField()
    hearts = IntegerField()
    hearts_per_round = FloatField()
    rating = FloatField(help_text="Over all the club's leagues. It starts at 0, and may be negative.")
    member = MemberId()
    stage = NullIfEmpty(help_text="The name of the last that they reached.")
    tie_break = NullIfEmpty(help_text="What broke a tie: one of `tie_breaks`, or `earlier_rank`.")
    categories = ListField(child=CharField(), help_text="Empty for a caller who may not see entries.")
    team = NullIfEmpty()

    def worked_out(self, line: standings.Standing) -> Json:
        audience = self.context["audience"]
        hidden: Json = {} if audience.sees_entries else {"categories": [], "team": None}
        return hidden | {"player": audience.person(line.member.pk)}


class Standings(Answer):
    results = Standing(many=True)


def standings_json(lines: Sequence[standings.Standing], audience: Audience) -> Json:
    return Standings({"results": lines}, context={"audience": audience}).data
