"""What keeps people apart: a player's blocks and complaints, and the operator's bars."""

import uuid

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.accounts.people import Player
from games.models.play.games import Game
from games.names import MAX_NAME_LENGTH


class Block(models.Model):
    """A block keeps both players apart, but only `player`, who made it, knows of it."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "blocked"], name="one_block_a_pair"),
            models.CheckConstraint(condition=~Q(player=F("blocked")), name="block_of_another"),
        ]

    def __str__(self) -> str:
        return f"block {self.pk}"


class Complaint(models.Model):
    class Reason(models.TextChoices):
        NAME = "name", _("Offensive name")
        STALLING = "stalling", _("Stalling")
        CHEATING = "cheating", _("Cheating")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    author = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="complaints")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=8, choices=Reason)
    # the player's name at the time, which they can change
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    created_at = models.DateTimeField(default=timezone.now)
    is_handled = models.BooleanField(default=False, db_default=False)

    class Meta:
        indexes = [models.Index(fields=["-created_at", "-id"], name="complaint_newest")]
        constraints = [
            models.UniqueConstraint(fields=["author", "player", "game", "reason"], name="complain_once")
        ]

    def __str__(self) -> str:
        return f"complaint {self.pk}"


class Bar(models.Model):
    """The player may not sit at a public table."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="bar")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"bar of {self.pk}"
