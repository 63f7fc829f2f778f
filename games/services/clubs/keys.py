"""Making and revoking club keys."""

import secrets

from django.db import transaction
from django.utils import timezone

from games.models import AuditEntry, Club, ClubKey, User
from games.models.clubs.clubs import MAX_TITLE_LENGTH
from games.models.clubs.keys import KEY_PREFIX
from games.queries.accounts.callers import digest_of
from games.services.clubs.locks import lock_club
from games.services.common.names import clean_name


@transaction.atomic
def make_club_key(*, club: Club, name: str, actor: User | None) -> str:
    """Make a club key and return its secret, which is never stored."""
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
