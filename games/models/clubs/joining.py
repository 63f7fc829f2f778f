"""Joining a club by its link: the link, and the requests that wait for an organiser."""

import secrets
import uuid
from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.accounts.people import Player
from games.models.clubs.clubs import MAX_MEMBER_NAME_LENGTH, Club
from games.models.clubs.leagues import League

REQUEST_LIFE = timedelta(days=30)


def new_join_code() -> str:
    return secrets.token_urlsafe(12)


class JoinLink(models.Model):
    """Its code is stored as it is, to be shown again. It opens nothing: it only lets someone ask."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="join_links")
    league = models.OneToOneField(League, models.CASCADE, null=True, related_name="+")
    code = models.CharField(max_length=16, unique=True, default=new_join_code)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club"], condition=Q(league=None), name="one_link_a_club")
        ]

    def __str__(self) -> str:
        return f"link of {self.league_id or self.club_id}"


class JoinRequest(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        DECLINED = "declined"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="join_requests")
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="+")  # to be entered in
    player = models.ForeignKey(Player, models.CASCADE, related_name="join_requests")
    # Emptied on approval: the member then holds the name, and anonymising erases it there.
    first_name = models.CharField(max_length=MAX_MEMBER_NAME_LENGTH, blank=True)
    last_name = models.CharField(max_length=MAX_MEMBER_NAME_LENGTH, blank=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        ordering = ["created_at", "id"]

    def __str__(self) -> str:
        return f"{self.first_name} {self.last_name}"
