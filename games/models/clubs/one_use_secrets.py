"""The one-use links and codes that let people in."""

from django.db import models

from games.models.accounts.people import User
from games.models.clubs.clubs import Club, Member


class Link(models.Model):
    """A one-use address. Only its digest is stored, and the row goes when it is used."""

    class Purpose(models.TextChoices):
        INVITATION = "invitation"
        RESET = "reset"
        SIGN_IN = "sign_in"
        FIRST_START = "first"

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=10, choices=Purpose)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="invitations")
    account = models.ForeignKey(User, models.CASCADE, null=True, related_name="links")
    made_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.purpose


class ClaimCode(models.Model):
    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="claim_code")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    is_used = models.BooleanField(default=False)  # a used code is kept, so that its player can retry

    def __str__(self) -> str:
        return f"code for {self.member_id}"
