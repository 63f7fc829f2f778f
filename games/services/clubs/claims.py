"""Joining an online player to a member, by a one-use code from the organiser."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import AuditEntry, ClaimCode, FormerName, Game, League, Member, Player, User
from games.models.clubs.audit import Actor, Agent
from games.names import fold
from games.queries.accounts.callers import digest_of
from games.services.accounts.locks import lock_player
from games.services.clubs import audit
from games.services.clubs.locks import current_member, refuse_if_anonymous, revise_leagues
from games.services.clubs.members import drop_if_offline, is_online, offline_player
from games.services.common.codes import random_code
from games.services.common.limits import code_attempt

CODE_LIFE = timedelta(days=30)


@transaction.atomic
def make_claim_code(*, member: Member, actor: User | None = None) -> str:
    """Make a claim code, which replaces the member's earlier one. The code itself is never stored."""
    refuse_if_anonymous(current_member(member))
    code = "-".join(random_code(4) for _group in range(3))
    fields = {"digest": _digest(code), "expires_at": timezone.now() + CODE_LIFE, "is_used": False}
    ClaimCode.objects.update_or_create(member=member, defaults=fields)
    member.audit.create(club_id=member.club_id, action=AuditEntry.Action.CODE_MADE, actor=actor)
    return code


def claim_member(*, player_id: UUID, code: str, address: str) -> Member:
    """Link the player to the code's member. Both keep their history: sheets, and online games.

    A used code works again for the player who used it, whose first answer may have been lost.
    """
    attempt = code_attempt(address=address)
    valid = ClaimCode.objects.filter(
        Q(is_used=False) | Q(member__player=player_id), digest=_digest(code), expires_at__gt=timezone.now()
    )
    found = valid.select_related("member").first()
    if found is None:
        raise _unknown_code()
    attempt.forgive()
    with transaction.atomic():
        player = lock_player(player_id)
        member = current_member(found.member)
        if not valid.update(is_used=True):
            raise _unknown_code()
        link_player(member, player, Agent(AuditEntry.Via.ONLINE))
    return member


def link_player(member: Member, player: Player, actor: Actor) -> None:
    """Both must be locked, the player first."""
    if member.player_id == player.pk:
        return
    if player.memberships.filter(club=member.club_id).exists():
        detail = _("You are already a member of this club. Ask its organiser to merge your two entries.")
        raise Refusal("already_member", detail)
    former, member.player = member.player, player
    member.save(update_fields=["player"])
    drop_if_offline(former)
    player.has_sat = True  # a guest who has a place in a club is never swept away
    player.save(update_fields=["has_sat"])
    member.audit.create(club_id=member.club_id, action=AuditEntry.Action.MEMBER_CLAIMED, **audit.by(actor))


@transaction.atomic
def unlink_member(*, member: Member, actor: User | None) -> None:
    """Undo a link, as when a code reached the wrong person. Their account is left as it is."""
    member = current_member(member)
    if is_online(member):
        _unlink(member, action=AuditEntry.Action.MEMBER_UNLINKED, actor=actor)


def leave_every_club(*, player: Player, **_signal: object) -> None:
    """A member's record is the club's, so deleting an online account only unlinks it.

    The history keeps their seats in league games under way, so that the forfeits go to the member.
    """
    revise_leagues(League.objects.filter(club__members__player=player))
    FormerName.objects.filter(player=player).update(player=None)
    player.join_requests.all().delete()
    for member in player.memberships.select_for_update(no_key=True).order_by("pk"):
        seats = player.seats.filter(game__status=Game.Status.PLAYING, game__league__club=member.club_id)
        left = {str(game_id): seat for game_id, seat in seats.values_list("game", "number")}
        _unlink(
            member,
            action=AuditEntry.Action.ACCOUNT_DELETED,
            via=AuditEntry.Via.ONLINE,
            before={"seats": left} if left else {},
        )


def _unlink(member: Member, **entry: object) -> None:
    member.player = offline_player()
    member.player.save()
    member.save(update_fields=["player"])
    FormerName.objects.filter(member=member).update(player=None)
    member.audit.create(club_id=member.club_id, **entry)


def _digest(code: str) -> str:
    return digest_of(fold(code).replace(" ", ""))


def _unknown_code() -> Refusal:
    return Refusal("not_found", _("This code is wrong, used or expired. Ask your organiser for a new one."))
