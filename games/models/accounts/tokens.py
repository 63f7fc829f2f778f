"""API tokens, and the counters that make rate limits exact across processes."""

from django.db import models
from django.utils import timezone

from games.models.accounts.people import Player


class Token(models.Model):
    digest = models.CharField(max_length=64, unique=True)  # SHA-256; the token itself is never stored
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"token {self.pk}"


class RateCounter(models.Model):
    key = models.CharField(primary_key=True, max_length=64)  # a digest, so no address or username is kept
    count = models.IntegerField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class IdempotencyKey(models.Model):
    """A call that succeeded under an Idempotency-Key."""

    caller = models.UUIDField()  # a player's id, or a club key's
    key = models.CharField(max_length=255)
    request_digest = models.CharField(max_length=64)
    result_id = models.UUIDField()  # of what the call made or changed
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["caller", "key"], name="one_call_a_key")]

    def __str__(self) -> str:
        return self.key
