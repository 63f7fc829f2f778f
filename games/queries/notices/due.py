"""Who is to be told something now."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from games.models import Device, Game, Notice, OpenStream, prepared
from games.models.play.snapshot import GameSnapshot
from games.queries.notices.kinds import KINDS, LONGEST_HOLD

_IN_USE = """
    SELECT EXISTS (SELECT FROM games_device WHERE platform = 'web')
        OR EXISTS (SELECT FROM games_delivery WHERE state = 'pending')
"""


def notices_are_in_use() -> bool:
    """Whether any notice could be sent. If not, this check is all that notices cost the server."""
    return bool(settings.KILLBIQUE_WEBHOOK_URL or prepared.run(_IN_USE, {})[0][0])


def turn_of(game: GameSnapshot, kind: str) -> int:
    return game.in_play.turn if game.in_play and not KINDS[kind].once_a_game else 0


def due_and_not_looking(kind: str, now: datetime) -> QuerySet[Any]:
    looks_or_saw_the_end = Q(expires_at__gt=now) | Q(alive_at__gte=F("game__ended_at"))
    streams = OpenStream.objects.filter(
        looks_or_saw_the_end, game=OuterRef("game"), token__player=OuterRef("player"), in_background=False
    )
    not_looking = Q(~Exists(streams))
    if KINDS[kind].calls_for_a_move:
        not_looking |= Q(game__turn_started_at__lte=now - LONGEST_HOLD)
    return _due(kind, now).filter(not_looking)


def ended_on_dead_streams(now: datetime) -> list[UUID]:
    """Ended games whose final notice was skipped for a stream that was neither closed nor resumed."""
    # A subquery, since a join could read every game.
    ended_at = Subquery(Game.objects.filter(id=OuterRef("game")).values("ended_at"))
    lapsed = OpenStream.objects.filter(expires_at__lte=now, alive_at__lt=F("expires_at"))
    return list(lapsed.filter(alive_at__lt=ended_at, expires_at__gt=ended_at).values_list("game", flat=True))


def still_to_tell(kind: str, now: datetime) -> QuerySet[Any]:
    """The rows due a notice of this kind, whose player is reachable and hasn't been told yet."""
    told = Notice.objects.filter(
        kind=kind, game=OuterRef("game"), player=OuterRef("player"), version=OuterRef("game__version")
    )
    rows = due_and_not_looking(kind, now).filter(~Exists(told))
    if settings.KILLBIQUE_WEBHOOK_URL:
        return rows
    return rows.filter(
        Exists(Device.objects.filter(platform=Device.Platform.WEB, token__player=OuterRef("player")))
    )


def is_current(notice: Notice, game: GameSnapshot, now: datetime) -> bool:
    if notice.kind not in KINDS or notice.turn != turn_of(game, notice.kind):
        return False
    return due_and_not_looking(notice.kind, now).filter(game=game.id, player=notice.player_id).exists()


def is_held_back(notice: Notice, game: GameSnapshot, now: datetime) -> bool:
    """Whether a held-back notice becomes due once its player closes the stream."""
    if notice.kind not in KINDS or notice.turn != turn_of(game, notice.kind) or game.has_ended:
        return False
    return _due(notice.kind, now).filter(game=game.id, player=notice.player_id).exists()


def _due(kind: str, now: datetime) -> QuerySet[Any]:
    return KINDS[kind].due(now).exclude(player__account__is_active=False).order_by()
