"""Who is to be told something now."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet

from games.models import Device, Notice, OpenStream, prepared
from games.models.play.snapshot import GameSnapshot
from games.queries.notices.kinds import KINDS

_IN_USE = """
    SELECT EXISTS (SELECT FROM games_device WHERE platform = 'web')
        OR EXISTS (SELECT FROM games_delivery WHERE state = 'pending')
"""


def notices_are_in_use() -> bool:
    """On a server where they aren't, this is all that they cost."""
    return bool(settings.KILLBIQUE_WEBHOOK_URL or prepared.run(_IN_USE, {})[0][0])


def turn_of(table: GameSnapshot) -> int:
    return table.in_play.turn if table.in_play else 0


def due_and_not_looking(kind: str, now: datetime) -> QuerySet[Any]:
    streams = OpenStream.objects.filter(
        game=OuterRef("game"), token__player=OuterRef("player"), expires_at__gt=now
    )
    return KINDS[kind].due(now).filter(~Exists(streams)).exclude(player__account__is_active=False).order_by()


def still_to_tell(kind: str, now: datetime) -> QuerySet[Any]:
    """Those who can be reached, and have no such notice from the game as it now stands."""
    told = Notice.objects.filter(
        kind=kind, game=OuterRef("game"), player=OuterRef("player"), version=OuterRef("game__version")
    )
    rows = due_and_not_looking(kind, now).filter(~Exists(told))
    if settings.KILLBIQUE_WEBHOOK_URL:
        return rows
    return rows.filter(
        Exists(Device.objects.filter(platform=Device.Platform.WEB, token__player=OuterRef("player")))
    )


def is_current(notice: Notice, table: GameSnapshot, now: datetime) -> bool:
    if notice.kind not in KINDS or notice.turn != turn_of(table):
        return False
    return due_and_not_looking(notice.kind, now).filter(game=table.id, player=notice.player_id).exists()
