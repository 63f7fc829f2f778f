"""A pad's draft: the scores that a table has typed on its phones. They count nowhere yet."""

import secrets
from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.models.clubs.sheets import ScoreSheet

PAD_LIFE = timedelta(days=2)


def new_pad_code() -> str:
    return secrets.token_urlsafe(16)


class Pad(models.Model):
    sheet = models.OneToOneField(ScoreSheet, models.CASCADE, primary_key=True, related_name="pad")
    code = models.CharField(
        max_length=22, unique=True, default=new_pad_code
    )  # stored in clear, since it is printed again
    drawn_at = models.DateTimeField(default=timezone.now)
    lines = models.JSONField(default=list)  # by seat, as `services.clubs.lines` reads them
    is_reported = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"pad of {self.sheet_id}"
