"""Club keys, with which a program acts for a club."""

import uuid

from django.db import models
from django.utils import timezone

from games.models.clubs.clubs import MAX_TITLE_LENGTH, Club

KEY_PREFIX = "club."  # no player's token holds a dot


class ClubKey(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="keys")
    name = models.CharField(max_length=MAX_TITLE_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True)  # a revoked key is kept, so that the history can name it

    is_authenticated = True  # as `request.user`, for DRF's permissions and throttles

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name
