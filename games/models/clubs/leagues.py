"""Seasons, their meetings, and the points given or taken by hand."""

import uuid
from fractions import Fraction

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.competition.scoring import Counting, Formula, Scoring, TieBreak
from games.models.clubs.clubs import MAX_TITLE_LENGTH, Club, Member
from games.models.clubs.sheets import ScoreSheet
from games.models.leagues import every_tie_break
from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS

MAX_REASON_LENGTH = 200


class League(models.Model):
    class Kind(models.TextChoices):
        SEASON = "season"
        TOURNAMENT = "tournament"

    class Reports(models.TextChoices):
        """What becomes of a result that players bring themselves, on a pad or from an online game."""

        APPROVE = "approve"  # it counts once an organiser approves it
        TRUST = "trust"
        OFF = "off"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.PROTECT, db_index=False, related_name="leagues")
    name = models.CharField(max_length=MAX_TITLE_LENGTH)
    name_key = models.TextField(editable=False)
    scoring = models.CharField(max_length=6, default=Scoring.PLACES.value)
    points_by_place = models.JSONField(default=dict)  # {"3": ["5", "2.5", "0"], ...}: text, to stay exact
    counting = models.CharField(max_length=4, default=Counting.SUM.value)
    best_games = models.PositiveSmallIntegerField(default=10)
    min_games = models.PositiveSmallIntegerField(default=3)
    tie_breaks = ArrayField(models.CharField(max_length=20), default=every_tie_break)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.SEASON)
    team_size = models.PositiveSmallIntegerField(default=3)  # how many members count for a team
    age_categories = models.JSONField(
        default=list
    )  # [{"name", "born_from", "born_until"}]: ISO dates or null
    # off, since a category or team can reveal an age or surname
    public_entries = models.BooleanField(default=False)
    pads = models.CharField(max_length=7, choices=Reports, default=Reports.APPROVE)
    online_games = models.CharField(
        max_length=7, choices=Reports, default=Reports.APPROVE, db_default=Reports.APPROVE.value
    )
    # in the link that shows a private league to its hall
    room_secret = models.CharField(max_length=32, blank=True)
    # Changed by the few writes that must not wait for the club's lock.
    revision = models.BigIntegerField(db_default=0, editable=False)
    is_published = models.BooleanField(default=False)
    is_closed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at", "-id"]
        indexes = [models.Index(fields=["-created_at", "-id"], name="league_newest")]
        constraints = [
            models.UniqueConstraint(fields=["club", "name_key"], name="one_league_a_name"),
            models.CheckConstraint(condition=Q(best_games__gte=1, min_games__gte=1), name="league_counts"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def paper_sheets(self) -> models.QuerySet[ScoreSheet]:
        """The league's sheets that occupy a table: waiting or filled, and not void."""
        return self.sheets.filter(online_id=None).exclude(status=ScoreSheet.Status.VOID)

    @property
    def is_tournament(self) -> bool:
        return self.kind == self.Kind.TOURNAMENT

    @classmethod
    def default_online_games(cls, kind: str) -> str:
        return (cls.Reports.OFF if kind == cls.Kind.TOURNAMENT else cls.Reports.APPROVE).value

    @property
    def formula(self) -> Formula:
        return Formula(
            scoring=Scoring(self.scoring),
            points_by_place={
                int(size): list(map(Fraction, row)) for size, row in self.points_by_place.items()
            },
            counting=Counting(self.counting),
            best_games=self.best_games,
            min_games=self.min_games,
            tie_breaks=tuple(map(TieBreak, self.tie_breaks)),
        )


class Meeting(models.Model):
    """One date of a league. Every date that has a paper sheet has its meeting."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    league = models.ForeignKey(League, models.PROTECT, db_index=False, related_name="meetings")
    date = models.DateField()
    present = models.ManyToManyField(Member, related_name="meetings")
    planned_games = models.PositiveSmallIntegerField(default=3)  # the number of games last asked of the draw
    table_size = models.PositiveSmallIntegerField(default=4)
    printed = models.JSONField(default=dict, db_default={})  # see `queries.clubs.papers`

    class Meta:
        ordering = ["-date"]
        constraints = [
            models.UniqueConstraint(fields=["league", "date"], name="one_meeting_a_date"),
            models.CheckConstraint(
                condition=Q(table_size__range=(MIN_PLAYERS, MAX_PLAYERS)), name="meeting_table_size"
            ),
        ]

    def __str__(self) -> str:
        return self.date.isoformat()

    @property
    def sheets(self) -> models.QuerySet[ScoreSheet]:
        """The meeting's paper sheets: waiting, filled and void."""
        return self.league.sheets.filter(date=self.date, online_id=None)


class Adjustment(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    league = models.ForeignKey(League, models.PROTECT, related_name="adjustments")
    member = models.ForeignKey(Member, models.PROTECT, related_name="adjustments")
    points = models.DecimalField(max_digits=8, decimal_places=2)
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    date = models.DateField()
    is_void = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["date", "created_at"]

    def __str__(self) -> str:
        return f"{self.points:+}"
