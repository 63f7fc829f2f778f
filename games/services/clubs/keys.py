"""Club keys, and calls of the club API that are safe to send again."""

import secrets
from collections.abc import Callable
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import AuditEntry, Club, ClubKey, ClubRequest, User
from games.models.clubs.clubs import MAX_TITLE_LENGTH
from games.queries.accounts.callers import digest_of
from games.services.clubs.locks import lock_club
from games.services.common.names import clean_name

KEY_PREFIX = "club."  # no player's token holds a dot
REQUEST_LIFE = timedelta(hours=24)


@transaction.atomic
def make_club_key(*, club: Club, name: str, actor: User | None) -> str:
    """The key itself, which is never stored."""
    lock_club(club.pk)
    secret = KEY_PREFIX + secrets.token_urlsafe(32)
    key = club.keys.create(name=clean_name(name, max_length=MAX_TITLE_LENGTH), digest=digest_of(secret))
    club.audit.create(action=AuditEntry.Action.KEY_MADE, actor=actor, after={"name": key.name})
    return secret


@transaction.atomic
def revoke_club_key(*, key: ClubKey, actor: User | None) -> None:
    club = lock_club(key.club_id)
    if club.keys.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now()):
        club.audit.create(action=AuditEntry.Action.KEY_REVOKED, actor=actor, before={"name": key.name})


@transaction.atomic
def once_in_club(
    *, club_id: UUID, caller: UUID, key: str, request_digest: str, action: Callable[[], UUID]
) -> UUID:
    """The key commits with the action, so a refused call leaves it unused.

    Gives the id that the action first gave.
    """
    lock_club(club_id, is_seen=False)  # the action, if it runs, makes the new revision
    ClubRequest.objects.filter(
        Q(club=club_id) | Q(caller=caller), created_at__lt=timezone.now() - REQUEST_LIFE
    ).delete()
    if used := ClubRequest.objects.filter(caller=caller, key=key).first():
        if used.request_digest != request_digest:
            raise Refusal("idempotency_key_reused", _("This Idempotency-Key was used for another request."))
        return used.result_id
    done = {"club_id": club_id, "request_digest": request_digest, "result_id": action()}
    return ClubRequest.objects.create(caller=caller, key=key, **done).result_id
