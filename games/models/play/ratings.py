"""A player's online rating. What each game did to it is on their seat."""

from django.db import models
from django.db.models import Q

from games.competition.online_ratings import FIRST_VALUE, PROVISIONAL_GAMES
from games.competition.ratings import MU, SIGMA, Skill
from games.models.accounts.people import Player


class Rating(models.Model):
    """Made at a player's first seek, so that the end of a game never makes one for a player since erased."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")
    mean = models.FloatField(default=MU)
    variance = models.FloatField(default=SIGMA**2)
    value = models.IntegerField(default=FIRST_VALUE)  # as shown
    games = models.IntegerField(default=0)
    played_at = models.DateTimeField(null=True)
    is_listed = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["-value", "player", "played_at"],
                condition=Q(is_listed=True, games__gte=PROVISIONAL_GAMES),
                name="rating_leaderboard",
            )
        ]

    def __str__(self) -> str:
        return str(self.value)

    @property
    def skill(self) -> Skill:
        return Skill(self.mean, self.variance)
