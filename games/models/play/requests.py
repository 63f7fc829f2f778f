"""Short-lived rows that make the count of open streams exact across processes."""

from django.db import models

from games.models.accounts.tokens import Token
from games.models.play.games import Game


class OpenStream(models.Model):
    """A lease that the serving process renews, so that a killed process leaves no stream counted for long."""

    token = models.ForeignKey(Token, models.CASCADE, related_name="streams")
    # None: the stream of all the player's games
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="streams")
    expires_at = models.DateTimeField()
    alive_at = models.DateTimeField(
        null=True
    )  # the client's last sign of life: it opened or closed the stream
    in_background = models.BooleanField(db_default=False)  # the client has said that nobody is looking
    awaits_resume = models.BooleanField(db_default=False)  # the server has ended the stream for its age

    def __str__(self) -> str:
        return f"stream {self.pk}"
