"""Score sheets: one table's game, on paper or online."""

import uuid

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.models.clubs.clubs import Member
from games.rules.seating import MAX_PLAYERS
from games.rules.sheets import Scores, Span

MAX_GAME_OR_TABLE = 9999


class ScoreSheet(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("sheet", "to enter")  # drawn, with players and no scores
        # An online game's scores, which count nowhere until an organiser approves them.
        REPORTED = "reported", pgettext_lazy("sheet", "to approve")
        FILLED = "filled", pgettext_lazy("sheet", "entered")
        VOID = "void", pgettext_lazy("sheet", "void")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    league = models.ForeignKey("games.League", models.PROTECT, db_index=False, related_name="sheets")
    date = models.DateField()
    game = models.SmallIntegerField()  # online: its place among that day's online games, at table 1
    table = models.SmallIntegerField()
    # No foreign key, since a file can bring the game of another league or another server.
    online_id = models.UUIDField(null=True)
    # The online game dealt to a meeting's drawn table. Null again if that game is abandoned.
    dealt_id = models.UUIDField(null=True)
    status = models.CharField(max_length=8, choices=Status)
    rounds = models.SmallIntegerField(default=0)  # played
    is_corrected = models.BooleanField(default=False)  # corrected by hand: only a forced import overwrites it
    version = models.IntegerField(default=1)  # raised by every change, to catch edits made at once
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["date", "game", "table"]
        indexes = [models.Index(fields=["league", "date", "game", "table"], name="sheet_by_date")]
        constraints = [
            models.UniqueConstraint(
                fields=["league", "date", "game", "table"],
                condition=Q(online_id=None) & ~Q(status="void"),
                name="one_sheet_a_table",
            ),
            models.UniqueConstraint(
                fields=["online_id", "league"],
                condition=Q(online_id__isnull=False),
                name="one_sheet_an_online_game",
            ),
            models.CheckConstraint(condition=Q(game__gte=1, table__gte=1), name="sheet_numbers"),
            models.CheckConstraint(
                condition=Q(status="waiting", rounds=0)
                | Q(status__in=["reported", "filled", "void"], rounds__range=(1, MAX_PLAYERS)),
                name="sheet_rounds",
            ),
        ]

    def __str__(self) -> str:
        if self.online_id:
            return _("Online game %(game)d") % {"game": self.game}
        if self.stage_name:
            return _("%(stage)s, table %(table)d") % {"stage": self.stage_name, "table": self.table}
        return _("Game %(game)d, table %(table)d") % {"game": self.game, "table": self.table}

    @cached_property
    def stage_name(self) -> str | None:
        """The name of the sheet's stage, if any. Assign it beforehand to save a query for each sheet."""
        if self.online_id:
            return None
        stages = self.league.meetings.filter(date=self.date, stages__game=self.game)
        return stages.values_list("stages__name", flat=True).first()

    @property
    def game_id(self) -> uuid.UUID | None:
        """Its online game, whether members opened it or a meeting dealt it."""
        return self.online_id or self.dealt_id

    @property
    def is_played_online(self) -> bool:
        """Whether its dealt game is still going on."""
        return self.dealt_id is not None and self.status == self.Status.WAITING

    @property
    def scores(self) -> Scores | None:
        """The sheet's scores, or None while it waits. Prefetch `lines` to read many sheets."""
        if self.status == self.Status.WAITING:
            return None
        lines = list(self.lines.all())
        by_round, by_bet = lines[0].round_hearts is not None, lines[0].bets is not None
        return Scores(
            tuple(line.hearts or 0 for line in lines),
            tuple(tuple(line.round_hearts or ()) for line in lines) if by_round else None,
            tuple(line.spans for line in lines) if by_bet else None,
            tuple(tuple(line.goats or ()) for line in lines) if by_bet else None,
        )

    @property
    def forfeits(self) -> tuple[int, ...]:
        """The seats that forfeited. Prefetch `lines` to read many."""
        return tuple(line.seat for line in self.lines.all() if line.forfeit)

    @property
    def is_all_forfeit(self) -> bool:
        return all(line.forfeit for line in self.lines.all())


class SheetLine(models.Model):
    """One player on one sheet. The arrays are by round, and null when the sheet has less detail."""

    sheet = models.ForeignKey(ScoreSheet, models.CASCADE, db_index=False, related_name="lines")
    seat = models.SmallIntegerField()
    member = models.ForeignKey(Member, models.PROTECT, db_index=False, related_name="lines")
    hearts = models.SmallIntegerField(null=True)  # null while the sheet waits
    round_hearts = ArrayField(models.SmallIntegerField(), null=True)
    bets = ArrayField(ArrayField(models.SmallIntegerField(null=True), size=2), null=True)  # low and high
    goats = ArrayField(models.SmallIntegerField(), null=True)
    server_moves = models.SmallIntegerField(null=True)  # online: moves made for the player by the server
    forfeit = models.BooleanField(default=False, db_default=False)  # see games.competition.forfeits

    class Meta:
        ordering = ["seat"]
        constraints = [
            models.UniqueConstraint(fields=["sheet", "seat"], name="one_line_a_seat"),
            models.UniqueConstraint(fields=["member", "sheet"], name="one_line_a_member"),
            models.CheckConstraint(condition=Q(seat__range=(0, MAX_PLAYERS - 1)), name="line_seat"),
            models.CheckConstraint(condition=Q(hearts=0) | Q(hearts__gte=2), name="line_hearts"),
        ]

    def __str__(self) -> str:
        return f"seat {self.seat}"

    @property
    def spans(self) -> tuple[Span, ...]:
        return tuple((low or 0, high) for low, high in self.bets or ())
