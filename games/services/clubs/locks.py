"""Writes to one club take turns, on its row. Call these first, inside the transaction."""

from uuid import UUID

from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import Club, League, Meeting, Member


def lock_club(club_id: UUID) -> Club:
    # `no_key` still lets rows refer to the club, so an online game's last move never waits for an import.
    return Club.objects.select_for_update(no_key=True).get(pk=club_id)


def lock_open_league(league: League) -> None:
    lock_club(league.club_id)
    league.is_closed = League.objects.filter(pk=league.pk, is_closed=True).exists()
    refuse_if_closed(league)


def refuse_if_closed(league: League) -> None:
    if league.is_closed:
        detail = _("The league “%(league)s” is closed. An organiser must reopen it first.")
        raise Refusal("league_closed", detail % {"league": league.name})


def current_member(member: Member) -> Member:
    """The member as stored now, with the club locked. Their row too, since an erasure locks only that."""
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
    """Its date may have been corrected since it was read, and its sheets are found by that date."""
    lock_open_league(meeting.league)
    stored = Meeting.objects.filter(pk=meeting.pk).first()
    if stored is None:
        raise Refusal("not_found", _("This meeting has been deleted."))
    meeting.date = stored.date
