"""The record of a game: rounds, bets, plays, tricks and events. Seats are named by number."""

from django.contrib.postgres.constraints import ExclusionConstraint
from django.contrib.postgres.fields import ArrayField, BigIntegerRangeField, RangeOperators
from django.db import models
from django.db.models import Func, Q, Value

from games.models.play.games import Game
from games.rules.bets import Edge
from games.rules.cards import CARDS, HAND_SIZE


class By(models.TextChoices):
    """Who made a move."""

    PLAYER = "player"
    BOT = "bot"
    CLOCK = "clock"


class Round(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, db_index=False, related_name="rounds")
    number = models.SmallIntegerField()
    first = models.SmallIntegerField()
    hands = ArrayField(ArrayField(models.SmallIntegerField()))  # as dealt; secret until the game ends
    goats = ArrayField(models.SmallIntegerField(), null=True)  # by seat, once scored
    hearts = ArrayField(models.SmallIntegerField(), null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return f"round {self.number}"


def _closed_range(low: str, high: str) -> Func:
    return Func(low, high, Value("[]"), function="int8range", output_field=BigIntegerRangeField())


def _tiles_never_overlap(edge: Edge) -> ExclusionConstraint:
    # The round is compared as a range, since "=" in a GiST index would need the btree_gist extension.
    return ExclusionConstraint(
        name=f"no_overlap_on_{edge}",
        condition=Q(edge=edge.value),
        expressions=[
            (_closed_range("round_id", "round_id"), RangeOperators.OVERLAPS),
            (_closed_range("low", "high"), RangeOperators.OVERLAPS),
        ],
    )


class Bet(models.Model):
    pk = models.CompositePrimaryKey("round_id", "seat")
    round = models.ForeignKey(Round, models.CASCADE, db_index=False, related_name="bets")
    seat = models.SmallIntegerField()
    turn = models.SmallIntegerField()
    edge = models.CharField(max_length=6, choices=[(edge.value, edge.value) for edge in Edge])
    low = models.SmallIntegerField()
    high = models.SmallIntegerField(null=True)
    by = models.CharField(max_length=6, choices=By)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(edge__in=[edge.value for edge in Edge]), name="bet_edge"),
            *(_tiles_never_overlap(edge) for edge in Edge),
        ]

    def __str__(self) -> str:
        return f"bet of seat {self.seat}"


class Play(models.Model):
    pk = models.CompositePrimaryKey("round_id", "turn")
    round = models.ForeignKey(Round, models.CASCADE, db_index=False, related_name="plays")
    turn = models.SmallIntegerField()
    trick = models.SmallIntegerField()
    seat = models.SmallIntegerField()
    card = models.SmallIntegerField()
    by = models.CharField(max_length=6, choices=By)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "card"], name="one_play_of_a_card"),
            models.CheckConstraint(condition=Q(card__range=(CARDS[0], CARDS[-1])), name="play_card"),
        ]

    def __str__(self) -> str:
        return f"turn {self.turn}"


class Trick(models.Model):
    pk = models.CompositePrimaryKey("round_id", "number")
    round = models.ForeignKey(Round, models.CASCADE, db_index=False, related_name="tricks")
    number = models.SmallIntegerField()
    winner = models.SmallIntegerField()
    heads = models.SmallIntegerField()
    lowest = models.SmallIntegerField()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(number__range=(1, HAND_SIZE)), name="trick_number")]

    def __str__(self) -> str:
        return f"trick {self.number}"


class Event(models.Model):
    pk = models.CompositePrimaryKey("game_id", "seq")
    game = models.ForeignKey(Game, models.CASCADE, db_index=False, related_name="events")
    seq = models.IntegerField()
    type = models.CharField(max_length=20)
    at = models.DateTimeField()
    data = models.JSONField()  # names players by id, so a rename or an erasure rewrites nothing

    def __str__(self) -> str:
        return f"{self.seq} {self.type}"
