"""Writes to one club take turns, on its row. Call these first, inside the transaction."""

from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import Club, League, Meeting, Member
from games.models.clubs.clubs import new_revision


def lock_club(club_id: UUID, *, is_seen: bool = True) -> Club:
    """Lock the club and give it a new revision, unless the write won't show on its leagues' pages."""
    # `no_key` still lets rows refer to the club, so an online game's last move never waits for an import.
    club = Club.objects.select_for_update(no_key=True).get(pk=club_id)
    if is_seen:
        Club.objects.filter(pk=club_id).update(revision=new_revision())
    return club


def revise_leagues(leagues: QuerySet[League]) -> None:
    """Give leagues a new revision, for a write that doesn't lock the club. Call it before locking members."""
    locked = list(
        leagues.select_for_update(no_key=True, of=["self"]).order_by("pk").values_list("pk", flat=True)
    )
    League.objects.filter(pk__in=locked).update(revision=new_revision())


def lock_open_league(league: League) -> None:
    lock_club(league.club_id)
    league.is_closed = League.objects.filter(pk=league.pk, is_closed=True).exists()
    refuse_if_closed(league)


def refuse_if_closed(league: League) -> None:
    if league.is_closed:
        detail = _("The league “%(league)s” is closed. An organiser must reopen it first.")
        raise Refusal("league_closed", detail % {"league": league.name})


def current_member(member: Member) -> Member:
    """Lock the club and the member, and return the member as stored now."""
    lock_club(member.club_id)
    current = Member.objects.select_for_update(no_key=True).filter(pk=member.pk).first()
    if current is None:
        raise member_gone()
    return current


def member_gone() -> Refusal:
    return Refusal("not_found", _("A player is no longer in this club: they were merged or removed."))


def refuse_if_anonymous(member: Member) -> None:
    if member.is_anonymous:
        raise Refusal("anonymous", _("An anonymised member can't be changed."))


def lock_meeting(meeting: Meeting) -> None:
    """Lock the meeting's league and reread its date, which may have changed and which finds its sheets."""
    lock_open_league(meeting.league)
    stored = Meeting.objects.filter(pk=meeting.pk).first()
    if stored is None:
        raise Refusal("not_found", _("This meeting or day has been deleted."))
    meeting.date = stored.date
