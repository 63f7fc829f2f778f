"""Who is here."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import invalid
from games.models import Meeting, Member
from games.services.clubs.locks import lock_meeting
from games.services.clubs.members import MemberEntry, clean_entry, find_or_add_members, match_key


@transaction.atomic
def call_roll(*, meeting: Meeting, arrived: Collection[UUID], left: Collection[UUID] = ()) -> None:
    """Tick and untick members. It takes changes, so that two organisers can tick names at once."""
    lock_meeting(meeting)
    meeting.present.add(*Member.objects.filter(club=meeting.league.club_id, pk__in=arrived))
    meeting.present.remove(*meeting.present.filter(pk__in=left))


@transaction.atomic
def tick_by_name(*, meeting: Meeting, name: str, is_visitor: bool) -> tuple[Member, bool]:
    """Tick someone by name, adding them to the club if need be. Also returns whether they are new."""
    lock_meeting(meeting)
    club, entry = meeting.league.club, clean_entry(MemberEntry(name, is_visitor=is_visitor))
    if sum(match_key(member.name) == match_key(entry.name) for member in club.members.all()) > 1:
        raise invalid(
            "", _("Several members are called %(name)s: tick the right one.") % {"name": entry.name}
        )
    ((member, is_new),) = find_or_add_members(
        club=club, entries=[entry], are_active=not meeting.league.is_tournament
    )
    meeting.present.add(member)
    return member, is_new
