"""A delivery's life: claimed, tried, and put back until it is sent, refused, stale or a day old."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q

from games.models import Delivery, Device, Notice, Player
from games.models.clock import database_now
from games.models.notices.notices import ERROR_LENGTH
from games.queries.common.json_values import Json
from games.queries.notices.devices import push_host_of
from games.queries.notices.due import is_current, is_held_back
from games.queries.notices.messages import browser_message, webhook_message
from games.queries.play.snapshots import load_snapshot
from games.services.common.failures import contained

# A claim outlasts a try by this much. After that, a delivery whose process died comes due again.
CLAIM_MARGIN = timedelta(seconds=20)
FIRST_WAIT = timedelta(seconds=5)  # each later wait is three times the last
LONGEST_WAIT = timedelta(hours=4)
NOTICE_LIFE = timedelta(days=1)
RECORD_LIFE = timedelta(days=7)


class Parcel(NamedTuple):
    """All that one try needs, so that sending reads no database."""

    delivery: Delivery
    message: Json
    browser: Device | None  # None for the webhook
    useful_for: timedelta


class Claimed(NamedTuple):
    parcels: list[Parcel]
    has_more: bool


def claim_parcels(*, limit: int, busy_receivers: Collection[str] = ()) -> Claimed:
    now = database_now()
    due = Delivery.objects.filter(state=Delivery.State.PENDING, next_try_at__lte=now)
    due = due.exclude(receiver__in=busy_receivers).select_related("notice").order_by("next_try_at")
    if not settings.KILLBIQUE_WEBHOOK_URL:  # leave webhook deliveries to a server that has one
        due = due.exclude(channel=Delivery.Channel.WEBHOOK)
    until = now + timedelta(seconds=settings.KILLBIQUE_NOTICE_SECONDS) + CLAIM_MARGIN
    with transaction.atomic():
        claimed = list(due.select_for_update(skip_locked=True, of=["self"])[:limit])
        Delivery.objects.filter(id__in=[each.id for each in claimed]).update(next_try_at=until)
    parcels = []
    for delivery in claimed:
        with contained(f"Preparing notice {delivery.notice_id}"):
            outcome = _parcel(delivery, now)
            if isinstance(outcome, Parcel):
                parcels.append(outcome)
            else:
                Delivery.objects.filter(id=delivery.id).update(state=outcome, next_try_at=now + FIRST_WAIT)
    return Claimed(parcels, len(claimed) == limit)


def note_sent(*, parcel: Parcel) -> None:
    _note_try(parcel, state=Delivery.State.SENT, error="")


def note_refusal(*, parcel: Parcel, error: str) -> None:
    """Give up at once, since another try would be refused too."""
    _note_try(parcel, state=Delivery.State.FAILED, error=error[:ERROR_LENGTH])


def note_failure(*, parcel: Parcel, error: str, retry_after: timedelta = timedelta()) -> None:
    delivery, now = parcel.delivery, database_now()
    ends_at = delivery.notice.created_at + NOTICE_LIFE
    wait = min(FIRST_WAIT * 3 ** min(delivery.tries, 10), LONGEST_WAIT)
    allowed_at = now + retry_after
    state = Delivery.State.PENDING if allowed_at < ends_at else Delivery.State.FAILED
    next_try_at = min(max(now + wait, allowed_at), ends_at)
    if (
        retry_after and delivery.device_id
    ):  # the wait is asked of every notice to that browser (RFC 8030, 8.4)
        Device.objects.filter(id=delivery.device_id).update(quiet_until=allowed_at)
        waiting = Delivery.objects.filter(state=Delivery.State.PENDING, device=delivery.device_id)
        waiting.filter(next_try_at__lt=allowed_at).update(next_try_at=allowed_at)
    _note_try(parcel, state=state, error=error[:ERROR_LENGTH], next_try_at=next_try_at)


@transaction.atomic
def end_subscription(*, parcel: Parcel) -> None:
    Device.objects.filter(id=parcel.delivery.device_id or 0).delete()
    _note_try(parcel, state=Delivery.State.DROPPED, error="")


def clear_old_notices() -> None:
    now = database_now()
    untried = Delivery.objects.filter(state=Delivery.State.PENDING, next_try_at__lt=now - NOTICE_LIFE)
    untried.update(state=Delivery.State.FAILED)
    # Keep a notice whose game hasn't moved on, or it would be made again.
    is_past = Q(game__version__gt=F("version")) | Q(game__ended_at__isnull=False)
    Notice.objects.filter(is_past, created_at__lt=now - RECORD_LIFE).delete()


def forget_notices(*, player: Player, **_signal: object) -> None:
    Notice.objects.filter(player=player).delete()


def _parcel(delivery: Delivery, now: datetime) -> Parcel | Delivery.State:
    """The delivery's parcel, or, if it isn't to be tried now, the state to leave it in."""
    notice = delivery.notice
    game = load_snapshot(notice.game_id)
    if now - notice.created_at > NOTICE_LIFE + LONGEST_WAIT:
        return Delivery.State.DROPPED
    if not is_current(notice, game, now):
        return Delivery.State.PENDING if is_held_back(notice, game, now) else Delivery.State.DROPPED
    useful_for = max(game.deadline - now, timedelta()) if game.deadline else NOTICE_LIFE
    if delivery.channel == Delivery.Channel.WEBHOOK:
        return Parcel(delivery, webhook_message(notice, game), None, useful_for)
    browser = Device.objects.filter(id=delivery.device_id or 0).first()
    if browser is None or not push_host_of(browser.address):  # the allowed hosts may have changed
        return Delivery.State.DROPPED
    return Parcel(delivery, browser_message(notice, game, browser.language), browser, useful_for)


def _note_try(parcel: Parcel, **outcome: object) -> None:
    pending = Delivery.objects.filter(id=parcel.delivery.id, state=Delivery.State.PENDING)
    pending.update(tries=F("tries") + 1, tried_at=database_now(), **outcome)
