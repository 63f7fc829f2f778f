"""Invitations to a game, and the players whom its host removed."""

from django.db import models
from django.utils import timezone

from games.models.accounts.people import Player
from games.models.play.games import Game


class Invitation(models.Model):
    """Open until accepted or declined, or until the game starts. Saved from `GameSnapshot.invited`."""

    game = models.ForeignKey(Game, models.CASCADE, db_index=False, related_name="invitations")
    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations")
    is_open = models.BooleanField(default=True)
    # A block dropped the invitation as it was sent, so the invited player never sees it.
    was_dropped = models.BooleanField(default=False, db_default=False)
    # What the host is told. It outlasts `is_open` wherever the truth would show a block.
    is_awaited = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_invitation_a_player")]

    def __str__(self) -> str:
        return f"invitation {self.pk}"


class Removal(models.Model):
    """The host removed this player, who can't sit down again until the host invites them back."""

    game = models.ForeignKey(Game, models.CASCADE, db_index=False, related_name="removals")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_removal_a_player")]

    def __str__(self) -> str:
        return f"removal {self.pk}"
