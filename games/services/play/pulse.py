"""The runners' pulse. A gap in it is an outage, and a step back means that the clock was set back."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q

from games.models import Game, OpenStream, Pulse, RateCounter, Seat
from games.models.clock import database_now, read_clock
from games.models.play.snapshot import GameSnapshot
from games.services.play.timing import SEEKER_PATIENCE

PULSE_INTERVAL = timedelta(seconds=1)
OUTAGE = timedelta(seconds=3)
# After an outage, a turn with less than this left starts afresh.
TIME_TO_RECONNECT = timedelta(seconds=60)
# Two servers' readings of Postgres's clock differ by less than this.
_CLOCK_ERROR = timedelta(seconds=1)
# Until its own next pulse, another server still writes the old time.
_TIME_TO_SETTLE = timedelta(seconds=10)

logger = logging.getLogger("killbique")


@transaction.atomic
def keep_pulse() -> datetime | None:
    """Note that a runner is alive, and return when the last outage (no runner alive) ended."""
    pulse, _created = Pulse.objects.select_for_update().get_or_create(id=1, defaults={"at": database_now})
    read_clock()
    now = database_now()
    gap = now - pulse.at
    if gap > OUTAGE:
        logger.info("No turn was timed for %d seconds. Those about to end start afresh.", gap.total_seconds())
    elif gap < -_CLOCK_ERROR:
        logger.warning("The database's clock went back %d seconds. Rescheduling games.", -gap.total_seconds())
        for expiring in (OpenStream, RateCounter):
            expiring.objects.update(expires_at=F("expires_at") + gap)
    if not -_CLOCK_ERROR <= gap <= OUTAGE:
        pulse.outage_ended_at = now
        # Run these games now, so that players see their new deadline before the old one passes.
        _make_due(Q(status=Game.Status.PLAYING, deadline__lt=now + TIME_TO_RECONNECT), now)
    if pulse.outage_ended_at and now - pulse.outage_ended_at < _TIME_TO_SETTLE:
        _recall_from_the_future(now)
    pulse.at = now
    pulse.save()
    return pulse.outage_ended_at


def needs_a_fresh_turn(game: GameSnapshot, now: datetime, outage_ended_at: datetime | None) -> bool:
    if game.turn_started_at is None:
        return False
    if game.turn_started_at > now + _CLOCK_ERROR:
        return True
    if game.deadline is None or outage_ended_at is None:
        return False
    return game.turn_started_at < outage_ended_at and game.deadline < outage_ended_at + TIME_TO_RECONNECT


def _recall_from_the_future(now: datetime) -> None:
    future = now + _CLOCK_ERROR
    seats = Seat.objects.filter(game__status=Game.Status.WAITING, seen_at__gt=future)
    unlocked = seats.select_for_update(skip_locked=True, no_key=True, of=["self"])
    Seat.objects.filter(id__in=unlocked.values("id")).update(seen_at=now)
    _make_due(
        Q(status=Game.Status.PLAYING, turn_started_at__gt=future)
        | Q(status=Game.Status.WAITING, due_at__gt=future + SEEKER_PATIENCE),
        now,
    )


def _make_due(which: Q, now: datetime) -> None:
    unlocked = Game.objects.filter(which).select_for_update(skip_locked=True, no_key=True)
    Game.objects.filter(id__in=unlocked.values("id")).update(due_at=now)
