"""Anonymising a member, and the nameless visitors who fill a seat."""

import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from games.competition.name_parts import NameParts
from games.models import (
    AuditEntry,
    ClaimCode,
    Club,
    Member,
    User,
)
from games.names import fold
from games.services.clubs.locks import (
    current_member,
)
from games.services.clubs.members import is_online, offline_player
from games.services.clubs.scrubbing import scrub_name


@transaction.atomic
def anonymise_member(*, member: Member, actor: User | None) -> None:
    """Forget who the member is. Their games stay, so no points move, and an online account is unlinked."""
    member = current_member(member)
    if member.is_anonymous:
        return
    if is_online(member):
        member.player = offline_player()
        member.player.save()
    member.known_spellings.all().delete()
    scrub_name(member)
    member.name, member.name_parts, member.public_name = anonymous_name(), NameParts("", ""), ""
    member.name_key, member.number, member.birth_date = fold(member.name), "", None
    member.is_anonymous = True
    member.save()
    # The rows stay, since old values of sheets name merged entries by id.
    member.former_names.update(name="", number="", player=None)
    ClaimCode.objects.filter(member=member).delete()
    member.adjustments.update(reason="")
    entries = list(member.audit.all())
    for entry in entries:
        entry.before, entry.after = _impersonal(entry.before), _impersonal(entry.after)
    AuditEntry.objects.bulk_update(entries, ["before", "after"])
    member.audit.create(
        club_id=member.club_id,
        action=AuditEntry.Action.MEMBER_ANONYMISED,
        actor=actor,
        via=AuditEntry.Via.ADMIN,
    )


def anonymous_name() -> str:
    """A random name, so that an export of their games still tells anonymous members apart."""
    return _("Anonymous %(code)s") % {"code": secrets.token_hex(3).upper()}


def unknown_visitor(club: Club) -> Member:
    player, name = offline_player(), anonymous_name()
    player.save()
    return club.members.create(
        player=player, name=name, name_key=fold(name), is_visitor=True, is_anonymous=True
    )


def _impersonal(values: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in values.items() if key in ("adjustment", "points", "sheets_moved")}
