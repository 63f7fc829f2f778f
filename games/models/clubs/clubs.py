"""Clubs and their members. A name, a number and a birth date belong to the membership alone."""

import secrets
import uuid
from datetime import date
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.competition.name_parts import NameOrder, NameParts, read_name
from games.models.accounts.people import Player, User

DEFAULT_ZONE = "Europe/Paris"
MAX_TITLE_LENGTH = 80
MAX_MEMBER_NAME_LENGTH = 80
MAX_NUMBER_LENGTH = 30


def new_revision() -> int:
    """A random revision, so that none is used twice after a rollback or a restore."""
    return secrets.randbits(48)


class Club(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_TITLE_LENGTH)
    name_key = models.TextField(unique=True, editable=False)
    time_zone = models.CharField(max_length=64, default=DEFAULT_ZONE)
    day_first = models.BooleanField(default=True)  # how to read 03/04/2026 when a file doesn't settle it
    full_names = models.BooleanField(default=False)  # whether the public sees full names
    public_ratings = models.BooleanField(default=True)
    revision = models.BigIntegerField(db_default=0, editable=False)  # changed by `lock_club`
    organisers = models.ManyToManyField(User, related_name="clubs")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name_key"]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class Member(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.PROTECT, db_index=False, related_name="members")
    player = models.ForeignKey(Player, models.PROTECT, db_index=False, related_name="memberships")
    name = models.CharField(max_length=MAX_MEMBER_NAME_LENGTH)
    name_key = models.TextField(editable=False)
    # The words of `name`, which stays as the club writes it. Both are empty once anonymised.
    first_name = models.CharField(max_length=MAX_MEMBER_NAME_LENGTH, blank=True)
    last_name = models.CharField(max_length=MAX_MEMBER_NAME_LENGTH, blank=True)
    name_order = models.CharField(max_length=8, default=NameOrder.TOLD.value)
    public_name = models.CharField(max_length=MAX_MEMBER_NAME_LENGTH, blank=True)  # empty: made from `name`
    number = models.CharField(max_length=MAX_NUMBER_LENGTH, blank=True)
    birth_date = models.DateField(null=True, blank=True)
    is_visitor = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)  # an inactive member shows only in searches
    is_anonymous = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name_key", "number"]
        indexes = [models.Index(fields=["club", "name_key"], name="member_by_name")]
        constraints = [
            models.UniqueConstraint(fields=["player", "club"], name="one_member_a_player"),
            models.UniqueConstraint(
                fields=["club", "number"], condition=~Q(number=""), name="one_member_a_number"
            ),
        ]

    def __str__(self) -> str:
        if not self.number:
            return self.name
        return _("%(name)s (no. %(number)s)") % {"name": self.name, "number": self.number}

    @property
    def name_parts(self) -> NameParts:
        if not (self.first_name or self.last_name):
            return read_name(self.name)
        return NameParts(self.first_name, self.last_name, NameOrder(self.name_order))

    @name_parts.setter
    def name_parts(self, parts: NameParts) -> None:
        self.first_name, self.last_name, self.name_order = parts


class FormerName(models.Model):
    """The name and id of a member who was merged into `member`. Files may still use them."""

    id = models.UUIDField(primary_key=True, editable=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=MAX_MEMBER_NAME_LENGTH)
    number = models.CharField(max_length=MAX_NUMBER_LENGTH, blank=True)
    # So that an online game under way at the merge still counts for the right member.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name
