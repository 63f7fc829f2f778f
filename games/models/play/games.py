"""Online games, their seats, and the deck that new ones copy."""

import uuid

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.bots.levels import Level
from games.models.accounts.people import Player
from games.rules.cards import CARDS, HEAD_COUNTS
from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS, Colour

COLOUR_NAMES = {
    Colour.WHITE: _("White"),
    Colour.BLUE: _("Blue"),
    Colour.YELLOW: _("Yellow"),
    Colour.BLACK: _("Black"),
    Colour.RED: _("Red"),
    Colour.GREEN: _("Green"),
}
_IS_A_DECK = Q(heads__len=len(CARDS), heads__contained_by=list(HEAD_COUNTS))


class Deck(models.Model):
    """An operator's correction of the heads on each card. With no row, the rules' own table holds."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    heads = ArrayField(models.SmallIntegerField())

    class Meta:
        verbose_name = _("deck")
        verbose_name_plural = _("deck")
        constraints = [
            models.CheckConstraint(condition=Q(id=1), name="one_deck"),
            models.CheckConstraint(condition=_IS_A_DECK, name="deck_has_heads_for_each_card"),
        ]

    def __str__(self) -> str:
        return str(_("deck"))


class Game(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("game", "waiting")
        PLAYING = "playing", pgettext_lazy("game", "playing")
        FINISHED = "finished", pgettext_lazy("game", "finished")
        ABANDONED = "abandoned", pgettext_lazy("game", "abandoned")

    class Visibility(models.TextChoices):
        PRIVATE = "private", pgettext_lazy("game", "private")
        PUBLIC = "public", pgettext_lazy("game", "public")

    UNFINISHED = (Status.WAITING, Status.PLAYING)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    version = models.IntegerField(default=0)  # the seq of the last event
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.WAITING)
    visibility = models.CharField(_("visibility"), max_length=7, choices=Visibility)
    code = models.CharField(max_length=8, unique=True)
    size = models.SmallIntegerField(_("seats"))
    host = models.SmallIntegerField(default=0)
    auto_start = models.BooleanField(default=False)
    opened_by_seek = models.BooleanField(default=False)
    hints = models.BooleanField(default=False, db_default=False)
    auto_last_card = models.BooleanField(default=False, db_default=False)
    # True for a rematch, or once someone is invited: the players may have met as strangers.
    by_invitation = models.BooleanField(default=False, db_default=False)
    turn_seconds = models.IntegerField(null=True)
    bot_pause_ms = models.IntegerField()
    heads = ArrayField(models.SmallIntegerField())
    seed = models.CharField(max_length=64)  # secret until the game ends
    commitment = models.CharField(max_length=64)
    league = models.ForeignKey("games.League", models.PROTECT, null=True, related_name="games")
    # The meeting's drawn table that this game is played for.
    sheet = models.ForeignKey("games.ScoreSheet", models.SET_NULL, null=True, related_name="+")
    starts_at = models.DateTimeField(null=True)  # for a seek with no size: when bots take the empty seats
    daily = models.DateField(null=True)  # the day whose deal this is
    rematch = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    seat_to_move = models.SmallIntegerField(null=True)  # follows from the moves; kept for "my turn" lists
    turn_started_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True)  # when the runner next has something to do here

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True)

    class Meta:
        verbose_name = _("online game")
        verbose_name_plural = _("online games")
        indexes = [
            models.Index(fields=["-created_at", "-id"], name="game_newest"),
            models.Index(fields=["-created_at", "-id"], condition=Q(visibility="public"), name="game_public"),
            models.Index(fields=["status", "visibility", "-created_at", "-id"], name="game_by_status"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="game_due"),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(size__range=(MIN_PLAYERS, MAX_PLAYERS)), name="game_size"),
            models.CheckConstraint(condition=Q(host__gte=0, host__lt=F("size")), name="game_host_has_a_seat"),
        ]

    def __str__(self) -> str:
        return str(self.id)[:8]


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, db_index=False, related_name="seats")
    number = models.SmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, db_index=False, related_name="seats")
    bot = models.CharField(max_length=6, blank=True, choices=[(level.value, level.value) for level in Level])
    colour = models.CharField(
        max_length=6, choices=[(colour.value, name) for colour, name in COLOUR_NAMES.items()]
    )
    away = models.BooleanField(default=False)
    has_left = models.BooleanField(default=False)  # away by choice, not by silence
    missed_turns = models.SmallIntegerField(default=0)  # in a row
    is_matched = models.BooleanField(default=False, db_default=False)  # filled by a seek or by the server
    rating = models.IntegerField(null=True)  # the player's, after this game
    rating_change = models.IntegerField(null=True)
    seen_at = models.DateTimeField(default=timezone.now)  # updated only while strangers wait for the game

    class Meta:
        ordering = ["number"]
        constraints = [
            # Deferred, so that one statement can close up the seats after a freed one.
            models.UniqueConstraint(
                fields=["game", "number"], name="one_seat_a_number", deferrable=models.Deferrable.DEFERRED
            ),
            models.UniqueConstraint(fields=["game", "colour"], name="one_seat_a_colour"),
            models.UniqueConstraint(fields=["player", "game"], name="one_seat_a_player"),
            models.CheckConstraint(condition=Q(number__range=(0, MAX_PLAYERS - 1)), name="seat_number"),
            models.CheckConstraint(
                condition=Q(player__isnull=True) ^ Q(bot=""), name="seat_holds_a_player_or_a_bot"
            ),
        ]

    def __str__(self) -> str:
        return f"seat {self.number}"


class Pulse(models.Model):
    """When a runner was last alive. A long silence is an outage, which players don't pay for."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    at = models.DateTimeField()
    outage_ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.at.isoformat()
