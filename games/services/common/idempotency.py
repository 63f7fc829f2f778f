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

KEY_LIFE = timedelta(hours=24)


class Done(NamedTuple):
    result_id: UUID  # of what the call made or changed
    at: datetime  # when the call first succeeded


@transaction.atomic
def once(
    *, caller: UUID, key: str, request_digest: str, action: Callable[[], UUID], lock: Callable[[], object]
) -> Done:
    """The key commits with the action, so a refused or interrupted call leaves it unused.

    `lock` takes the first lock that the action would take, so that two copies of a call go in turn.
    """
    lock()
    now = database_now()
    keys = IdempotencyKey.objects.filter(caller=caller, key=key)
    if used := keys.first():
        if used.created_at <= now - KEY_LIFE:
            keys.delete()
        elif used.request_digest == request_digest:
            return Done(used.result_id, used.created_at)
        else:
            raise Refusal("idempotency_key_reused", _("This Idempotency-Key was used for another request."))
    result_id = action()
    keys.create(caller=caller, key=key, request_digest=request_digest, result_id=result_id, created_at=now)
    return Done(result_id, now)
