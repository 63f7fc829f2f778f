"""A member's part in a league, and the stages that can end one."""

import uuid

from django.contrib.postgres.fields import ArrayField
from django.db import models

from games.models.clubs.clubs import Member
from games.models.clubs.leagues import League, Meeting
from games.models.clubs.sheets import ScoreSheet

MAX_LABEL_LENGTH = 60


class Entry(models.Model):
    """A member's entry in a league, made by a sign-up list or to hold these fields. It is optional."""

    league = models.ForeignKey(League, models.CASCADE, db_index=False, related_name="entries")
    member = models.ForeignKey(Member, models.CASCADE, related_name="entries")
    categories = ArrayField(models.CharField(max_length=MAX_LABEL_LENGTH), default=list)
    team = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True)
    is_withdrawn = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "member"], name="one_entry_a_member")]

    def __str__(self) -> str:
        return f"entry of {self.member_id}"


class Stage(models.Model):
    """One game of a meeting, whose sheets give ranks and no points."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    meeting = models.ForeignKey(Meeting, models.CASCADE, db_index=False, related_name="stages")
    game = models.SmallIntegerField()
    name = models.CharField(max_length=MAX_LABEL_LENGTH)
    # How the stage's players were chosen, to tell later who would qualify now. Both null: by hand.
    top = models.SmallIntegerField(null=True)
    per_table = models.SmallIntegerField(null=True)

    class Meta:
        ordering = ["meeting__date", "game"]
        constraints = [models.UniqueConstraint(fields=["meeting", "game"], name="one_stage_a_game")]

    def __str__(self) -> str:
        return self.name

    @property
    def league(self) -> League:
        return self.meeting.league

    @property
    def sheets(self) -> models.QuerySet[ScoreSheet]:
        """The stage's sheets, waiting or filled."""
        return self.league.paper_sheets.filter(date=self.meeting.date, game=self.game)
