"""Whether notices are getting through."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, Max, Q

from games.models import Delivery, Device
from games.models.clock import database_now

PERIOD = timedelta(days=1)
OVERDUE = timedelta(minutes=1)
_FAILURES_SHOWN = 5


class ChannelHealth(NamedTuple):
    channel: Delivery.Channel
    is_on: bool
    devices: int
    counts: list[tuple[str, int]]  # deliveries over the period, by their state's label
    last_sent_at: datetime | None
    is_failing: bool  # a notice waits after a failed try, or was given up since the last one was delivered
    is_stuck: bool  # a notice is overdue, and no process is sending it
    failures: list[Delivery]  # the latest failed deliveries


def health_by_channel() -> list[ChannelHealth]:
    browsers = Device.objects.filter(platform=Device.Platform.WEB).count()
    apps = Device.objects.exclude(platform=Device.Platform.WEB).count()
    return [
        _health(Delivery.Channel.WEB_PUSH, browsers > 0, browsers),
        _health(Delivery.Channel.WEBHOOK, bool(settings.KILLBIQUE_WEBHOOK_URL), apps),
    ]


def _health(channel: Delivery.Channel, is_on: bool, devices: int) -> ChannelHealth:
    now, deliveries = database_now(), Delivery.objects.filter(channel=channel)
    is_pending = Q(state=Delivery.State.PENDING)
    recent = deliveries.filter(
        is_pending | Q(notice__created_at__gt=now - PERIOD) | Q(tried_at__gt=now - PERIOD)
    )
    counts = dict(recent.values_list("state").annotate(Count("id")))
    last_sent_at = deliveries.filter(state=Delivery.State.SENT).aggregate(at=Max("tried_at"))["at"]
    failures = recent.exclude(error="").order_by("-tried_at")
    return ChannelHealth(
        channel,
        is_on,
        devices,
        [(str(state.label), counts.get(state, 0)) for state in Delivery.State],
        last_sent_at,
        failures.filter(is_pending | Q(tried_at__gt=last_sent_at or now - PERIOD)).exists(),
        deliveries.filter(is_pending, next_try_at__lt=now - OVERDUE).exists(),
        list(failures[:_FAILURES_SHOWN]),
    )
