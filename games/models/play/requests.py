"""Short-lived rows that make retries and stream counts exact across processes."""

from django.db import models
from django.utils import timezone

from games.models.accounts.people import Player
from games.models.accounts.tokens import Token
from games.models.play.games import Game


class IdempotencyKey(models.Model):
    pk = models.CompositePrimaryKey("player_id", "key")
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    key = models.CharField(max_length=255)
    request_digest = models.CharField(max_length=64)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class OpenStream(models.Model):
    """A lease that the serving process renews, so that a killed process leaves no stream counted for long."""

    token = models.ForeignKey(Token, models.CASCADE, related_name="streams")
    # None: the stream of all the player's games
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="streams")
    expires_at = models.DateTimeField()
    alive_at = models.DateTimeField(null=True)  # when its process last renewed or closed it

    def __str__(self) -> str:
        return f"stream {self.pk}"
