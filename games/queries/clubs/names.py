"""How members are named to the public, and found by organisers."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.competition.short_names import short_names
from games.models import Club, Member
from games.names import fold


def public_names(club: Club) -> dict[UUID, str]:
    """For every member, by id. A visitor is never named."""
    members = club.members.order_by("created_at", "id")
    rows = list(members.values_list("id", "name", "is_visitor", "is_anonymous"))
    names = {pk: _("Visitor") if is_visitor else name for pk, name, is_visitor, _anonymous in rows}
    if not club.full_names:
        named = {pk: name for pk, name, is_visitor, is_anonymous in rows if not (is_visitor or is_anonymous)}
        names.update(zip(named, short_names(list(named.values())), strict=True))
    return names


def search_members(club: Club, text: str) -> QuerySet[Member]:
    """Every word, in any order, whatever its case and accents; or a member number."""
    text = "".join(character if character.isprintable() else " " for character in text)
    words = Q(*(Q(name_key__contains=word) for word in fold(text).split()))
    return club.members.filter(words | Q(number=text.strip())) if words else club.members.all()
