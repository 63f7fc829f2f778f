"""Joining a club by its link. A person asks, and nothing opens until an organiser approves."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import RateLimited, Refusal, invalid
from games.models import AuditEntry, Club, JoinLink, JoinRequest, League, Member, Player
from games.models.clubs.audit import Actor
from games.services.accounts.locks import lock_player
from games.services.clubs import audit
from games.services.clubs.claims import link_player
from games.services.clubs.entries import change_entry
from games.services.clubs.locks import current_member, lock_club, refuse_if_anonymous, refuse_if_closed
from games.services.clubs.members import MemberEntry, add_members, clean_entry, entry_named, is_online
from games.services.common.limits import Attempt, code_attempt

REQUESTS_AN_HOUR = 20  # of one player
MOST_WAITING = 1000  # in one club: as many as a draw can seat
_FULL_CLUB_SECONDS = 600

Status = JoinRequest.Status


@transaction.atomic
def make_join_link(*, club: Club, league: League | None, actor: Actor) -> JoinLink:
    """It takes the place of the last link for that club or league."""
    lock_club(club.pk, is_seen=False)
    if league:
        league.refresh_from_db()
        refuse_if_closed(league)
    club.join_links.filter(league=league).delete()
    club.audit.create(action=AuditEntry.Action.JOIN_LINK_MADE, league=league, **audit.by(actor))
    return club.join_links.create(league=league)


@transaction.atomic
def end_join_link(*, club: Club, league: League | None, actor: Actor) -> None:
    """Requests that wait go on waiting."""
    lock_club(club.pk, is_seen=False)
    if club.join_links.filter(league=league).delete()[0]:
        club.audit.create(action=AuditEntry.Action.JOIN_LINK_ENDED, league=league, **audit.by(actor))


def link_with_code(*, code: str, address: str) -> JoinLink:
    """Call it outside a transaction, since it counts wrong codes. A hall's right codes are never limited."""
    links = JoinLink.objects.select_related("club", "league")
    if code.isascii() and code.isprintable() and (link := links.filter(code=code).first()):
        if link.league:
            refuse_if_closed(link.league)
        return link
    code_attempt(address=address)
    raise Refusal("not_found", _("This link is wrong, or has been ended. Ask an organiser for the new one."))


@transaction.atomic
def ask_to_join(*, link: JoinLink, player_id: UUID, first_name: str, last_name: str) -> JoinRequest:
    """It replaces the player's last request by that link, unless it repeats one that still waits."""
    names = {"first_name": " ".join(first_name.split()), "last_name": " ".join(last_name.split())}
    if empty := next((field for field, name in names.items() if not name), None):
        raise invalid(empty, _("Give your first name and your surname."))
    clean_entry(_entry(**names))
    player = lock_player(player_id)
    earlier = player.join_requests.filter(club=link.club, league=link.league)
    if same := earlier.filter(status=Status.WAITING, **names).first():
        return same
    Attempt("join", str(player_id), limit=REQUESTS_AN_HOUR, window=timedelta(hours=1))
    earlier.delete()
    member = player.memberships.filter(club=link.club).first()
    if member and not (
        link.league and not member.entries.filter(league=link.league, is_withdrawn=False).exists()
    ):
        return earlier.create(player=player, club=link.club, league=link.league, status=Status.APPROVED)
    if link.club.join_requests.filter(status=Status.WAITING).count() >= MOST_WAITING:
        raise RateLimited(_FULL_CLUB_SECONDS, _("Too many requests wait in this club. Tell an organiser."))
    return earlier.create(player=player, club=link.club, league=link.league, **names)


def lock_author(request_id: UUID) -> Player | None:
    """The first lock of an approval, since a player is always locked before a club."""
    authors = Player.objects.select_for_update(no_key=True, of=["self"])
    return authors.filter(join_requests=request_id).first()


@transaction.atomic
def approve_request(
    *, club: Club, request_id: UUID, actor: Actor, member: Member | None = None, replace: bool = False
) -> Member:
    """Link its author to `member`, or to a new one, and enter them. Approving it again changes nothing."""
    player = lock_author(request_id)
    request = _current(club, request_id)
    assert player, "Erasing a player deletes their requests."
    own = player.memberships.filter(club=club).first()
    if own and member not in (None, own):
        detail = _("This person is already in the club as %(name)s. Merge the two members instead.")
        raise Refusal("already_member", detail % {"name": own})
    if own and request.status == Status.APPROVED:
        return own
    if request.status != Status.WAITING:
        raise _already_answered()
    if member and not own:
        refuse_if_anonymous(member := current_member(member))
        if is_online(member) and not replace:
            raise Refusal(
                "already_member", _("%(name)s is already linked to another online player.") % {"name": member}
            )
    is_regular = not (request.league and request.league.is_tournament)
    entries = [_entry(request.first_name, request.last_name)]
    member = own or member or add_members(club=club, entries=entries, are_active=is_regular)[0]
    link_player(member, player, actor)
    if request.league:
        change_entry(league=request.league, member=member, actor=actor, is_withdrawn=False)
    club.join_requests.filter(pk=request_id).update(status=Status.APPROVED, first_name="", last_name="")
    return member


@transaction.atomic
def decline_request(*, club: Club, request_id: UUID) -> None:
    """Declining it again changes nothing."""
    if _current(club, request_id).status == Status.APPROVED:
        raise _already_answered()
    club.join_requests.filter(pk=request_id).update(status=Status.DECLINED)


def _current(club: Club, request_id: UUID) -> JoinRequest:
    lock_club(club.pk)
    if request := club.join_requests.filter(pk=request_id).select_related("league").first():
        return request
    raise Refusal("not_found", _("This request is gone: its author has changed or withdrawn it."))


def _already_answered() -> Refusal:
    return Refusal("already_answered", _("An organiser has already answered this request otherwise."))


def _entry(first_name: str, last_name: str) -> MemberEntry:
    return entry_named(first_name=first_name, last_name=last_name)
