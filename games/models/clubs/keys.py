"""Club keys, with which a program acts for a club."""

import uuid

from django.db import models
from django.utils import timezone

from games.models.clubs.clubs import MAX_TITLE_LENGTH, Club


class ClubKey(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="keys")
    name = models.CharField(max_length=MAX_TITLE_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True)  # a revoked key is kept, so that the history can name it

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name


class ClubRequest(models.Model):
    """A call of the club API that succeeded under an Idempotency-Key."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    caller = models.UUIDField()  # a player's id, or a club key's
    key = models.CharField(max_length=255)
    request_digest = models.CharField(max_length=64)
    result_id = models.UUIDField()  # the id of what the call made or changed
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["caller", "key"], name="one_club_request_a_key")]

    def __str__(self) -> str:
        return self.key
