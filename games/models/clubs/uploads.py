"""Spreadsheets on their way in: the file that waits, the imports done, and what a club has answered."""

import uuid
from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.models.accounts.people import User
from games.models.clubs.clubs import MAX_TITLE_LENGTH, Club, Member
from games.models.clubs.leagues import League

UPLOAD_LIFE = timedelta(days=1)
MAX_FILE_NAME_LENGTH = 255


class FileKind(models.TextChoices):
    PLAYERS = "players"
    RESULTS = "results"
    RANKING = "ranking"
    SIGN_UP = "sign_up"


class Upload(models.Model):
    """A file between its preview and its import, kept where every worker can reach it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="uploads")
    league = models.ForeignKey(
        League, models.CASCADE, null=True, related_name="+"
    )  # the league that results or a sign-up list go into
    is_sign_up = models.BooleanField(default=False)
    season = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)  # for a ranking: its league's name
    name = models.CharField(max_length=MAX_FILE_NAME_LENGTH)
    content = models.BinaryField()  # emptied once imported
    is_unpacked = models.BooleanField(
        default=False
    )  # whether `content` is a workbook's cells, as they were read
    answers = models.JSONField(default=dict)  # the organiser's answers so far; emptied once imported
    is_imported = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def kind(self) -> FileKind:
        if self.is_sign_up:
            return FileKind.SIGN_UP
        return FileKind.RESULTS if self.league_id else FileKind.RANKING if self.season else FileKind.PLAYERS


class PastImport(models.Model):
    # the upload's id, if there was one
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=7, choices=FileKind)
    name = models.CharField(max_length=MAX_FILE_NAME_LENGTH, blank=True)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    sheets = models.IntegerField(default=0)  # added or changed
    new_members = models.IntegerField(default=0)
    changes = models.JSONField(default=dict)  # what an undo needs, with members by id
    at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-at"]

    def __str__(self) -> str:
        return self.name


class KnownColumn(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, db_index=False, related_name="known_columns")
    kind = models.CharField(max_length=7, choices=FileKind)
    header_digest = models.CharField(max_length=64)  # a digest, since a header may be somebody's name
    role = models.TextField()
    learnt_from = models.ForeignKey(PastImport, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "kind", "header_digest"], name="one_role_a_header")
        ]

    def __str__(self) -> str:
        return self.role


class KnownSpelling(models.Model):
    """A nickname or a slip by which the club's files name a member."""

    club = models.ForeignKey(Club, models.CASCADE, db_index=False, related_name="known_spellings")
    key = models.TextField()  # the spelling's words, folded and sorted
    member = models.ForeignKey(Member, models.CASCADE, related_name="known_spellings")
    learnt_from = models.ForeignKey(PastImport, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_member_a_spelling")]

    def __str__(self) -> str:
        return self.key
