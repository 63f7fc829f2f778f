"""Requests to join a club, as its organisers and as their authors see them."""

from collections import Counter
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q
from rapidfuzz import fuzz

from games.models import Club, JoinRequest, Member
from games.names import fold
from games.queries.common.json_values import Json, stamp

_ALIKE = 85  # of 100: a slip of a letter or two
_MOST_OFFERED = 5


class Waiting(NamedTuple):
    request: JoinRequest
    own_member: Member | None  # whoever is already a member asks only to be entered
    likely: list[Member]
    is_plain: bool  # no member and no other request has a name like it


def waiting_requests(club: Club) -> list[Waiting]:
    """Oldest first."""
    requests = list(club.join_requests.filter(status=JoinRequest.Status.WAITING).select_related("league"))
    members = list(club.members.filter(is_anonymous=False).select_related("player")) if requests else []
    by_player = {member.player_id: member for member in members}
    askers = Counter(name for name, _player in {(_key(str(each)), each.player_id) for each in requests})
    found = []
    for request in requests:
        own, name = by_player.get(request.player_id), _key(str(request))
        likely = [own] if own else _alike(name, members)
        found.append(Waiting(request, own, likely, bool(own) or (not likely and askers[name] == 1)))
    return found


def requests_of(player_id: UUID) -> list[Json]:
    """The player's own. An approval is left out once the club has unlinked them."""
    is_true = ~Q(status=JoinRequest.Status.APPROVED) | Q(
        club__in=Member.objects.filter(player=player_id).values("club")
    )
    own = JoinRequest.objects.filter(is_true, player=player_id).select_related("club", "league")
    return list(map(own_request_json, own))


def own_request_json(request: JoinRequest) -> Json:
    return {
        "id": str(request.pk),
        "club": {"id": str(request.club_id), "name": request.club.name},
        "league": request.league and {"id": str(request.league_id), "name": request.league.name},
        "first_name": request.first_name,
        "last_name": request.last_name,
        "status": request.status,
        "created_at": stamp(request.created_at),
    }


def _key(name: str) -> str:
    return " ".join(sorted(fold(name).split())) or name


def _alike(name: str, members: list[Member]) -> list[Member]:
    """Members whose name is this one, a slip from it, or a part of it such as a first name and an initial."""
    words = name.split()

    def likeness(member: Member) -> float:
        own = _key(member.name)
        is_a_part = all(any(word.startswith(part) for word in words) for part in own.split())
        return max(fuzz.ratio(name, own), _ALIKE * is_a_part)

    scored = sorted(((likeness(member), member) for member in members), key=lambda pair: -pair[0])
    return [member for score, member in scored[:_MOST_OFFERED] if score >= _ALIKE]
