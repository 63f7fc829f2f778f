"""How members are named to the public, and found by organisers."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.competition.short_names import numbered, short_names
from games.models import Club, Member
from games.names import fold


def public_names(club: Club) -> dict[UUID, str]:
    """Every member's public name, by id. A visitor is never named."""
    members = list(club.members.order_by("created_at", "id"))
    named = names_for_the_public(club, [member for member in members if not member.is_visitor])
    return {member.pk: named.get(member.pk) or _("Visitor") for member in members}


def names_for_the_public(club: Club, members: Sequence[Member]) -> dict[UUID, str]:
    """Public names by id. Give `members` oldest first, so that a newcomer changes nobody's number."""
    names = {member.pk: member.public_name or member.name for member in members}
    if club.full_names:
        return names
    cut = [member for member in members if not (member.public_name or member.is_anonymous)]
    short = short_names([member.name_parts for member in cut])
    names.update(zip((member.pk for member in cut), short, strict=True))
    return dict(zip(names, numbered(list(names.values())), strict=True))


def search_members(club: Club, text: str) -> QuerySet[Member]:
    """Members whose name has every word, in any order, case or accents, or who have that number."""
    text = "".join(character if character.isprintable() else " " for character in text)
    words = Q(*(Q(name_key__contains=word) for word in fold(text).split()))
    return club.members.filter(words | Q(number=text.strip())) if words else club.members.all()
