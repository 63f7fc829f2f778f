"""Leases on open streams: they count a player's streams across processes, and end with their token.

A frozen tab or a proxy can keep a stream open with nobody behind it. So a game's stream is ended every
minute or so, and only a client that resumes it goes on counting as there.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from games.errors import RateLimited
from games.models import OpenStream
from games.models.clock import database_now
from games.models.play.snapshot import GameSnapshot
from games.queries.accounts.callers import Caller, ticket_ends_within
from games.services.accounts.locks import lock_caller

LEASE_LIFE = timedelta(seconds=30)


class Subscription(NamedTuple):
    lease_id: int
    game_id: UUID
    player_id: UUID
    after: int  # the seq of the last event that the client has
    can_resume: bool = True


class PlayerSubscription(NamedTuple):
    """A subscription to all of a player's games."""

    lease_id: int
    player_id: UUID


def open_stream(
    *, game: GameSnapshot, caller: Caller, after: int | None, in_background: bool = False, ticket: str = ""
) -> Subscription:
    # A client can be ahead of the game after a backup was restored.
    after = game.version if after is None else min(after, game.version)
    # An EventSource gives up for good at a refused resume. Its last stream runs on, and holds nothing back.
    is_last = ticket_ends_within(ticket, _longest_silence())
    lease = _take_lease(caller, game.id, in_background=in_background or is_last)
    return Subscription(lease.id, game.id, caller.player_id, after, can_resume=not is_last)


def open_player_stream(*, caller: Caller) -> PlayerSubscription:
    return PlayerSubscription(_take_lease(caller, None).id, caller.player_id)


@transaction.atomic
def _take_lease(caller: Caller, game_id: UUID | None, *, in_background: bool = False) -> OpenStream:
    lock_caller(caller)
    now, limit = database_now(), settings.KILLBIQUE_MAX_STREAMS
    held = OpenStream.objects.filter(token__player=caller.player_id, expires_at__gt=now, awaits_resume=False)
    if settings.KILLBIQUE_RATE_LIMITS and held.count() >= limit and not _make_room(held, now):
        detail = _("You already have %(limit)d open streams. Close one first.") % {"limit": limit}
        raise RateLimited(LEASE_LIFE.seconds, detail)
    stream = {"token_id": caller.token_id, "game_id": game_id, "in_background": in_background}
    # The new lease replaces the one that it resumes, so that closing the stream frees notices at once.
    OpenStream.objects.filter(**stream, awaits_resume=True).delete()
    return OpenStream.objects.create(**stream, alive_at=now, expires_at=now + LEASE_LIFE)


def _make_room(held: QuerySet[OpenStream], now: datetime) -> bool:
    """End the oldest stream of all the player's games, if it has outlived any stream of one game.

    Such a stream is never asked for a sign of life, and a proxy may keep a dead one for a quarter of an hour.
    """
    old = held.filter(game=None, alive_at__lt=now - timedelta(seconds=_longest_silence()))
    if oldest := old.order_by("alive_at").first():
        oldest.delete()
    return oldest is not None


def _longest_silence() -> int:
    return int(settings.KILLBIQUE_STREAM_SECONDS + settings.KILLBIQUE_RESUME_SECONDS)


def renew_streams(*, lease_ids: Collection[int]) -> None:
    _running(lease_ids).update(expires_at=database_now() + LEASE_LIFE)


def await_resumes(*, lease_ids: Collection[int]) -> None:
    """Stop counting these streams toward the limit, and give their clients a moment to come back."""
    until = database_now() + timedelta(seconds=settings.KILLBIQUE_RESUME_SECONDS)
    _running(lease_ids).update(awaits_resume=True, expires_at=until)


def versions_by_lease(*, lease_ids: Collection[int]) -> dict[int, int]:
    """By lease, its game's version, or 0 with no game. A missing lease means a revoked token."""
    return dict(OpenStream.objects.filter(id__in=lease_ids).values_list("id", Coalesce("game__version", 0)))


def close_streams(*, lease_ids: Collection[int]) -> None:
    # Keep the row: it says when a seeker's last stream ended, a minute before they lose their seat.
    now = database_now()
    _running(lease_ids).update(alive_at=now, expires_at=now)


def lose_streams(*, lease_ids: Collection[int]) -> None:
    """End streams whose client went silent. Unlike a close, that is no sign of life."""
    _running(lease_ids).update(expires_at=database_now())


def _running(lease_ids: Collection[int]) -> QuerySet[OpenStream]:
    return OpenStream.objects.filter(id__in=lease_ids, awaits_resume=False)
