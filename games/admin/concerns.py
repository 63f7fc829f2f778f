"""For each kind of page, the entries of the history that make it stale. See `versions`."""

from django.db.models import Q
from django.http import HttpRequest

from games.models import Adjustment, AuditEntry, Club, League, Meeting, Member, ScoreSheet

Action = AuditEntry.Action
_MEMBER_DETAILS = [Action.MEMBER_CHANGED, Action.MEMBERS_MERGED, Action.MEMBER_ANONYMISED]
_MEMBER_LINK = [Action.CODE_MADE, Action.MEMBER_CLAIMED, Action.MEMBER_UNLINKED, Action.ACCOUNT_DELETED]


def club_settings(request: HttpRequest, club: Club) -> Q:
    return Q(action=Action.CLUB_CHANGED)


def invitations(request: HttpRequest, club: Club) -> Q:
    return Q(action__in=[Action.ORGANISER_INVITED, Action.ORGANISER_JOINED])


def organisers(request: HttpRequest, club: Club, account_id: int) -> Q:
    return Q(action=Action.ORGANISER_REMOVED)


def member_details(request: HttpRequest, member: Member) -> Q:
    return Q(member=member, action__in=_MEMBER_DETAILS)


def member_link(request: HttpRequest, member: Member) -> Q:
    """Changes to the member's online link, but not the organiser's own codes, which replace lost ones."""
    return Q(member=member, action__in=_MEMBER_LINK) & ~Q(action=Action.CODE_MADE, actor=request.user.pk)


def whole_member(request: HttpRequest, member: Member) -> Q:
    return Q(member=member)


def league_settings(request: HttpRequest, league: League, **_route: object) -> Q:
    return Q(league=league, action=Action.LEAGUE_CHANGED)


def public_names(request: HttpRequest, league: League) -> Q:
    return league_settings(request, league) | Q(action__in=[Action.CLUB_CHANGED, *_MEMBER_DETAILS])


def whole_league(request: HttpRequest, league: League) -> Q:
    return Q(league=league)


def adjustment(request: HttpRequest, adjustment: Adjustment) -> Q:
    return Q(before__adjustment=str(adjustment.pk)) | Q(after__adjustment=str(adjustment.pk))


def meeting_date(request: HttpRequest, meeting: Meeting) -> Q:
    return Q(meeting=meeting, action=Action.MEETING_MOVED)


def whole_meeting(request: HttpRequest, meeting: Meeting, **_route: object) -> Q:
    return Q(meeting=meeting)


def sheet(request: HttpRequest, sheet: ScoreSheet) -> Q:
    reseated = Q(after__to_print__contains=[f"{sheet.game}/{sheet.table}"])
    reported = Q(action=Action.TABLE_REPORTED, after__game=sheet.game, after__table=sheet.table)
    return Q(sheet=sheet) | Q(meeting__league=sheet.league_id, meeting__date=sheet.date) & (
        reseated | reported
    )


def deck(request: HttpRequest) -> Q:
    return Q(action=Action.DECK_CORRECTED)


def tables(request: HttpRequest, meeting: Meeting) -> Q:
    """Changes to who sits where. A table's report is not one."""
    return Q(meeting=meeting) & ~Q(action=Action.TABLE_REPORTED)


def stages(request: HttpRequest, meeting: Meeting) -> Q:
    """Any change in the league, since any result can change who qualifies."""
    return Q(league=meeting.league_id)


def entry(request: HttpRequest, league: League, member: Member) -> Q:
    return Q(league=league, member=member, action=Action.ENTRY_CHANGED)


def who_is_active(request: HttpRequest, club: Club) -> Q:
    return Q(action=Action.MEMBER_CHANGED, after__has_key="is_active")
