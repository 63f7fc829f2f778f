"""One-use codes that sign a player in on another device."""

from django.db import models

from games.models.accounts.tokens import Token


class TransferCode(models.Model):
    digest = models.CharField(max_length=64, unique=True)
    token = models.ForeignKey(Token, models.CASCADE, related_name="+")  # the one that asked: it ends with it
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"transfer code {self.pk}"
