"""What a player is to be told, and each way by which it is sent."""

import uuid

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models.accounts.people import Player
from games.models.notices.devices import Device
from games.models.play.games import Game

ERROR_LENGTH = 300


class Notice(models.Model):
    """Something to tell a player. It is kept after delivery, so that nobody is told twice."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=30)  # a key of `queries.notices.kinds.KINDS`
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, db_index=False, related_name="+")
    turn = models.SmallIntegerField()  # 0 outside play
    version = models.IntegerField()  # the game's version when the notice was last found due
    created_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "player", "kind", "turn"], name="one_notice_a_turn")
        ]

    def __str__(self) -> str:
        return self.kind


class Delivery(models.Model):
    class Channel(models.TextChoices):
        WEBHOOK = "webhook", _("Apps, by the webhook")
        WEB_PUSH = "web_push", _("Browsers, by Web Push")

    class State(models.TextChoices):
        PENDING = "pending", pgettext_lazy("notices", "Waiting")
        SENT = "sent", pgettext_lazy("notices", "Delivered")
        DROPPED = "dropped", pgettext_lazy("notices", "No longer needed")
        FAILED = "failed", pgettext_lazy("notices", "Given up")

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    channel = models.CharField(max_length=8, choices=Channel)
    # No constraint, so that signing out never collides with a notice being made. The device may be gone.
    device = models.ForeignKey(
        Device, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    receiver = models.TextField()  # the host, and its port if it names one
    state = models.CharField(max_length=7, choices=State, default=State.PENDING)
    tries = models.SmallIntegerField(default=0)
    next_try_at = models.DateTimeField()
    tried_at = models.DateTimeField(null=True)
    error = models.CharField(max_length=ERROR_LENGTH, blank=True)  # of the last try

    class Meta:
        indexes = [
            models.Index(fields=["next_try_at"], condition=models.Q(state="pending"), name="delivery_due")
        ]

    def __str__(self) -> str:
        return f"delivery {self.pk}"
