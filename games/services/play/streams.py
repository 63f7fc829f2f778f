"""Leases on open streams: they count a player's streams across processes, and end with their token."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import RateLimited
from games.models import OpenStream, Token
from games.models.clock import database_now
from games.models.play.snapshot import GameSnapshot
from games.queries.accounts.callers import Caller, not_authenticated
from games.services.accounts.locks import lock_player

LEASE_LIFE = timedelta(seconds=30)


class Subscription(NamedTuple):
    lease_id: int
    game_id: UUID
    player_id: UUID
    after: int  # the seq of the last event that the client has


@transaction.atomic
def open_stream(*, table: GameSnapshot, caller: Caller, after: int | None) -> Subscription:
    lock_player(caller.player_id)
    if not Token.objects.filter(id=caller.token_id).exists():
        raise not_authenticated()
    now, limit = database_now(), settings.KILLBIQUE_MAX_STREAMS
    held = OpenStream.objects.filter(token__player=caller.player_id, expires_at__gt=now)
    if settings.KILLBIQUE_RATE_LIMITS and held.count() >= limit:
        detail = _("You already have %(limit)d open streams. Close one first.") % {"limit": limit}
        raise RateLimited(LEASE_LIFE.seconds, detail)
    lease = OpenStream.objects.create(token_id=caller.token_id, game_id=table.id, expires_at=now + LEASE_LIFE)
    # A client can be ahead of the game after a backup was restored.
    after = table.version if after is None else min(after, table.version)
    return Subscription(lease.id, table.id, caller.player_id, after)


def renew_streams(*, lease_ids: Collection[int]) -> None:
    OpenStream.objects.filter(id__in=lease_ids).update(expires_at=database_now() + LEASE_LIFE)


def versions_by_lease(*, lease_ids: Collection[int]) -> dict[int, int]:
    """Each stream's game's version. A lease that is missing has lost its token."""
    return dict(OpenStream.objects.filter(id__in=lease_ids).values_list("id", "game__version"))


def close_streams(*, lease_ids: Collection[int]) -> None:
    # Keep the row: a seeker loses their seat a minute after their last stream ended, and it says when.
    OpenStream.objects.filter(id__in=lease_ids).update(expires_at=database_now())
