"""Calls that are safe to send again, by their Idempotency-Key."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import IdempotencyKey
from games.models.clock import database_now
from games.models.play.snapshot import GameSnapshot
from games.queries.play.snapshots import load_snapshot
from games.services.accounts.locks import lock_player

KEY_LIFE = timedelta(hours=24)


class Done(NamedTuple):
    table: GameSnapshot  # as it is now, even if the caller may no longer see it
    at: datetime  # when the call first succeeded


@transaction.atomic
def once(*, player_id: UUID, key: str, request_digest: str, action: Callable[[], GameSnapshot]) -> Done:
    """The key commits with the action, so a refused or interrupted call leaves it unused."""
    lock_player(player_id)
    now = database_now()
    keys = IdempotencyKey.objects.filter(player_id=player_id, key=key)
    if used := keys.first():
        if used.created_at <= now - KEY_LIFE:
            keys.delete()
        elif used.request_digest == request_digest:
            return Done(load_snapshot(used.game_id), used.created_at)
        else:
            raise Refusal("idempotency_key_reused", _("This Idempotency-Key was used for another request."))
    table = action()
    keys.create(player_id=player_id, key=key, request_digest=request_digest, game_id=table.id, created_at=now)
    return Done(table, now)
