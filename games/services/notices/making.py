"""Storing the notices that are due. Any number of processes may do it at once."""

from datetime import datetime
from functools import partial
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.db import transaction

from games.models import Delivery, Notice
from games.models.clock import database_now
from games.models.play.snapshot import GameSnapshot
from games.queries.notices.devices import browsers_of
from games.queries.notices.due import ended_on_dead_streams, notices_are_in_use, still_to_tell, turn_of
from games.queries.notices.kinds import KINDS
from games.queries.play.snapshots import load_snapshot
from games.services.common.failures import contained

NOTICES_AT_ONCE = 100


def make_due_notices() -> bool:
    """Store due notices, and return whether more may be due. An outage only delays them."""
    now = database_now()
    return NOTICES_AT_ONCE in [_make_some(name, now) for name in KINDS]


def make_final_notices(*, game: GameSnapshot) -> None:
    """Store the notices of a game's end. Call it in the transaction that ends the game."""
    if notices_are_in_use():
        now = database_now()
        for name, kind in KINDS.items():
            if kind.at_the_end:
                for player_id in (
                    still_to_tell(name, now).filter(game=game.id).values_list("player", flat=True)
                ):
                    _make(name, game, player_id, now)


def _make_some(kind: str, now: datetime) -> int:
    """Store a batch of notices of one kind, and return how many rows were handled."""
    field, done = KINDS[kind].renewed_at, 0
    untold = still_to_tell(kind, now)
    if KINDS[kind].at_the_end:
        untold = untold.filter(game__in=ended_on_dead_streams(now))
    rows = untold.values_list("game", "game__version", "player", field or "game__created_at")
    for game_id, version, player_id, since in rows[:NOTICES_AT_ONCE]:
        with contained(f"Making a notice for game {game_id}"):
            if (game := load_snapshot(game_id)).version == version:
                if field:
                    Notice.objects.filter(
                        kind=kind, game=game_id, player=player_id, created_at__lt=since
                    ).delete()
                _make(kind, game, player_id, now)
            done += 1
    return done


@transaction.atomic
def _make(kind: str, game: GameSnapshot, player_id: UUID, now: datetime) -> None:
    notice, is_new = Notice.objects.update_or_create(
        kind=kind,
        game_id=game.id,
        player_id=player_id,
        turn=turn_of(game, kind),
        defaults={"version": game.version},
        create_defaults={"version": game.version, "created_at": now},
    )
    if not is_new:
        return
    delivery = partial(Delivery, notice=notice, next_try_at=now)
    deliveries = [
        delivery(
            channel=Delivery.Channel.WEB_PUSH,
            receiver=urlsplit(device.address).netloc,
            device=device,
            next_try_at=max(now, device.quiet_until or now),
        )
        for device in browsers_of(player_id)
    ]
    if url := settings.KILLBIQUE_WEBHOOK_URL:
        deliveries.append(delivery(channel=Delivery.Channel.WEBHOOK, receiver=urlsplit(url).netloc))
    Delivery.objects.bulk_create(deliveries)
