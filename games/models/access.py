"""Credentials, and the short-lived rows that make limits and retries exact across processes."""

from django.db import models
from django.utils import timezone

from games.models.people import Player
from games.models.tables import Game


class Token(models.Model):
    digest = models.CharField(max_length=64, unique=True)  # SHA-256; the token itself is never stored
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"token {self.pk}"


class IdempotencyKey(models.Model):
    pk = models.CompositePrimaryKey("player_id", "key")
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    key = models.CharField(max_length=255)
    request_digest = models.CharField(max_length=64)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class RateCounter(models.Model):
    key = models.CharField(primary_key=True, max_length=64)  # a digest, so no address or username is kept
    count = models.IntegerField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class OpenStream(models.Model):
    """A lease that the serving process renews, so that a killed process leaves no stream counted for long."""

    token = models.ForeignKey(Token, models.CASCADE, related_name="streams")
    game = models.ForeignKey(Game, models.CASCADE, related_name="streams")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"stream {self.pk}"
