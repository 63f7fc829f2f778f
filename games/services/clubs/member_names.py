"""Which part of a member's name is the surname, and so what the public reads."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from django.db import transaction

from games.competition.name_parts import (
    NameOrder,
    NameParts,
    in_order,
    is_surname_first,
    read_name,
    share_of_surnames_first,
)
from games.models import AuditEntry, Club, Member
from games.models.clubs.audit import Actor
from games.models.clubs.clubs import MAX_MEMBER_NAME_LENGTH
from games.names import fold
from games.services.clubs import audit
from games.services.clubs.locks import current_member, lock_club, refuse_if_anonymous
from games.services.common.names import clean_name

_CHANGED = AuditEntry.Action.MEMBER_CHANGED


def doubt_new_names(new: Sequence[Member], stored: Sequence[Member]) -> None:
    """Mark new names of unclear order as doubtful, if the club sometimes writes the surname first."""
    if share_of_surnames_first([(member.name, member.name_parts) for member in (*stored, *new)]):
        for member in new:
            if member.name_order == NameOrder.ASSUMED:
                member.name_order = NameOrder.DOUBTFUL


def respelled(name: str, *, known_from: Member) -> NameParts | None:
    """The parts of a member's respelt name, so that mending a typo doesn't publish their surname."""
    known = known_from.name_parts
    if name == known_from.name:
        return known
    if known.name_order is not NameOrder.TOLD or not known.last_name:
        read = read_name(name)
        is_still_doubtful = known.name_order is NameOrder.DOUBTFUL and read.name_order is not NameOrder.TOLD
        return read._replace(name_order=NameOrder.DOUBTFUL) if is_still_doubtful else None
    given, family = (set(map(fold, part.split())) for part in known[:2])
    words = name.split()
    if (given - family).intersection(map(fold, words)):
        return read_name(name, " ".join(word for word in words if fold(word) not in given - family))
    if family.intersection(map(fold, words)):
        return read_name(name, " ".join(word for word in words if fold(word) in family))
    if is_surname_first(known_from.name, known) and read_name(name).name_order is not NameOrder.TOLD:
        return in_order(name, surname_first=True)
    return None


@transaction.atomic
def confirm_name_orders(*, club: Club, surname_first: Mapping[UUID, bool], actor: Actor) -> None:
    """Set each name's order. It doesn't toggle, so a second tap or a colleague's undoes nothing."""
    lock_club(club.pk)
    named = club.members.filter(pk__in=surname_first, is_anonymous=False)
    for member in named.select_for_update(no_key=True).order_by("pk"):
        parts = in_order(member.name, surname_first=surname_first[member.pk], known=member.name_parts)
        audit.change(member, parts._asdict(), action=_CHANGED, actor=actor, club=club, member=member)


@transaction.atomic
def name_in_public(*, member: Member, public_name: str, actor: Actor) -> None:
    """Set the member's public name. An empty one goes back to the first name and initial."""
    member = current_member(member)
    refuse_if_anonymous(member)
    if public_name := " ".join(public_name.split()):
        public_name = clean_name(public_name, field="public_name", max_length=MAX_MEMBER_NAME_LENGTH)
    values = {"public_name": public_name}
    audit.change(member, values, action=_CHANGED, actor=actor, club_id=member.club_id, member=member)
