"""The shapes of the coach's answers."""

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework.serializers import FloatField, IntegerField, JSONField

from games.api.fields import OneOf
from games.api.schema.shapes import Shape, numbers
from games.rules.bets import Edge


class BetMove(Shape):
    edge = OneOf(Edge)
    low = IntegerField()
    high = IntegerField(allow_null=True)


class CardMove(Shape):
    card = IntegerField()


@extend_schema_field(PolymorphicProxySerializer("Move", [BetMove, CardMove], None))
class Move(JSONField):
    pass


class CoachOption(Shape):
    move = Move(help_text="With `turn`, a body for `bets/` or `plays/`.")
    chance = FloatField(help_text="That the caller's bet is made, after this move and good play.")
    hearts = FloatField(help_text="`chance` times `pays`.")
    pays = IntegerField(help_text="The hearts of the caller's bet, if it is made.")
    short = FloatField(help_text="The chance of ending below the bet.")
    over = FloatField(help_text="The chance of ending above it.")
    takes_trick = FloatField(allow_null=True, help_text="The chance that this card wins. Null for a bet.")


class Hint(Shape):
    turn = IntegerField()
    options = CoachOption(many=True, help_text="The best first.")


class Decision(Shape):
    turn = IntegerField()
    round = IntegerField()
    played = CoachOption()
    best = CoachOption()
    loss = FloatField(help_text="The hearts between them, never below 0.")


class Review(Shape):
    decisions = Decision(many=True)
    lessons = numbers("Up to three turns whose loss is too large to be chance, the dearest first.")
