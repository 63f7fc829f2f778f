"""A spreadsheet between its preview and its import, kept where every worker can reach it."""

import uuid
from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.models.clubs.clubs import Club
from games.models.clubs.leagues import League

UPLOAD_LIFE = timedelta(days=1)
MAX_FILE_NAME_LENGTH = 255


class Upload(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="uploads")
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="+")  # null: a list of players
    name = models.CharField(max_length=MAX_FILE_NAME_LENGTH)
    content = models.BinaryField()  # emptied once imported
    is_imported = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
