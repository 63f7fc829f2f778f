"""Who changed what in a club."""

from typing import NamedTuple

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.accounts.people import User
from games.models.clubs.clubs import Club, Member
from games.models.clubs.keys import ClubKey
from games.models.clubs.leagues import MAX_REASON_LENGTH, League, Meeting
from games.models.clubs.sheets import ScoreSheet


class AuditEntry(models.Model):
    """Values name members by id. Only an entry that has `member` set may hold personal values."""

    class Action(models.TextChoices):
        SHEET_ENTERED = "sheet_entered", _("Sheet entered")
        SHEET_CHANGED = "sheet_changed", _("Sheet corrected")
        SHEET_VOIDED = "sheet_voided", _("Sheet voided")
        SHEET_RESTORED = "sheet_restored", _("Sheet restored")
        FORFEIT_LIFTED = "forfeit_lifted", _("Forfeit lifted")
        SHEET_NOTED = "sheet_noted", _("Reason added to a sheet")
        IMPORT_UNDONE = "import_undone", _("Import undone")
        ADJUSTMENT_ADDED = "adjustment_added", _("Adjustment made")
        ADJUSTMENT_VOIDED = "adjustment_voided", _("Adjustment voided")
        ADJUSTMENT_RESTORED = "adjustment_restored", _("Adjustment restored")
        TABLES_CHANGED = "tables_changed", _("Tables changed")
        TABLE_REPORTED = "table_reported", _("Result reported")
        TABLES_DEALT = "tables_dealt", _("Tables dealt online")
        PAD_DROPPED = "pad_dropped", _("A pad's scores dropped")
        STAGE_SEATED = "stage_seated", _("Stage seated")
        STAGE_REMOVED = "stage_removed", _("Stage removed")
        ENTRY_CHANGED = "entry_changed", _("Entry changed")
        KEY_MADE = "key_made", _("Club key made")
        KEY_REVOKED = "key_revoked", _("Club key revoked")
        MEETING_MOVED = "meeting_moved", _("Date changed")
        MEMBER_CHANGED = "member_changed", _("Member changed")
        MEMBERS_MERGED = "members_merged", _("Members merged")
        MEMBER_CLAIMED = "member_claimed", _("Member linked to an online player")
        MEMBER_UNLINKED = "member_unlinked", _("Member unlinked from an online player")
        JOIN_LINK_MADE = "join_link_made", _("Link to join made")
        JOIN_LINK_ENDED = "join_link_ended", _("Link to join ended")
        CODE_MADE = "code_made", _("Code for online play made")
        ACCOUNT_DELETED = "account_deleted", _("Online account deleted by its player")
        MEMBER_ANONYMISED = "member_anonymised", _("Member anonymised")
        LEAGUE_CHANGED = "league_changed", _("League changed")
        CLUB_CHANGED = "club_changed", _("Club changed")
        ORGANISER_INVITED = "organiser_invited", _("Organiser invited")
        ORGANISER_JOINED = "organiser_joined", _("Organiser joined")
        ORGANISER_REMOVED = "organiser_removed", _("Organiser removed")
        DECK_CORRECTED = "deck_corrected", _("Deck corrected")

    class Via(models.TextChoices):
        ADMIN = "admin", _("in the admin")
        IMPORT = "import", _("by an import")
        ONLINE = "online", _("online")
        API = "api", _("by the API")
        PAD = "pad", _("from a score pad")

    # Null for a superuser's change to the whole server.
    club = models.ForeignKey(Club, models.PROTECT, null=True, db_index=False, related_name="audit")
    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    key = models.ForeignKey(ClubKey, models.SET_NULL, null=True, related_name="+")
    via = models.CharField(max_length=6, choices=Via, default=Via.ADMIN)
    action = models.CharField(max_length=20, choices=Action)
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="audit")
    sheet = models.ForeignKey(ScoreSheet, models.PROTECT, null=True, related_name="audit")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="audit")
    meeting = models.ForeignKey(Meeting, models.SET_NULL, null=True, related_name="audit")
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["club", "-id"], name="audit_newest")]

    def __str__(self) -> str:
        return self.action


class Agent(NamedTuple):
    """Who asks for a change, when it isn't an account in the admin."""

    via: AuditEntry.Via
    account: User | None = None
    key: ClubKey | None = None


Actor = User | Agent | None  # None for a command, or the server itself
