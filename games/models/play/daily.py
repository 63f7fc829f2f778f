"""The game that everyone gets on one day, and how they did."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from games.models.accounts.people import Player
from games.models.play.games import Game


class DailyDeal(models.Model):
    day = models.DateField(primary_key=True)  # in UTC
    seed = models.CharField(max_length=64)
    heads = ArrayField(models.SmallIntegerField())  # kept, since the deck may be corrected during the day
    par = models.SmallIntegerField()

    def __str__(self) -> str:
        return self.day.isoformat()


class DailyTry(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="daily_tries")
    deal = models.ForeignKey(DailyDeal, models.PROTECT, db_index=False, related_name="+")
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    hearts = models.SmallIntegerField(null=True)  # null until the game is finished

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "deal"], name="one_try_a_day")]

    def __str__(self) -> str:
        return str(self.deal_id)


class DailyCount(models.Model):
    """How many players finished a day's deal with so many hearts. It spares a reader from counting tries."""

    deal = models.ForeignKey(DailyDeal, models.CASCADE, db_index=False, related_name="counts")
    hearts = models.SmallIntegerField()
    players = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "hearts"], name="one_count_a_score")]

    def __str__(self) -> str:
        return f"{self.players} with {self.hearts}"
