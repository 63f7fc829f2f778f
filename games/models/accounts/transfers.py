"""One-use codes that sign a player in on another device."""

from django.db import models

from games.models.accounts.tokens import Token


class TransferCode(models.Model):
    digest = models.CharField(max_length=64, unique=True)
    # The token that asked for this code. Revoking it cancels the code.
    token = models.ForeignKey(Token, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"transfer code {self.pk}"
