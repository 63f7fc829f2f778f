"""Stores due notices and sends them, on threads apart from requests, streams and clocks.

Deliveries run side by side on their own event loop, so a receiver that hangs holds only a socket.
"""

import asyncio
import threading
import time
from collections import Counter
from contextlib import suppress
from functools import cached_property, partial

from games.errors import first_line
from games.live.notices.answers import Answer
from games.live.thread_pools import ThreadPool
from games.models import PushKey
from games.queries.notices.due import notices_are_in_use
from games.services.common.failures import contained, logger
from games.services.common.refused_writes import refused_writes
from games.services.notices import deliveries
from games.services.notices.making import make_due_notices
from games.services.notices.push_keys import server_key

SHORTEST_PAUSE_SECONDS = 1
LONGEST_PAUSE_SECONDS = 5
PAUSE_TO_SEARCH_RATIO = 50  # so that looking through very many games takes a small share of the time
PARCELS_AT_ONCE = 20
TRIES_FOR_A_RECEIVER = 60  # a receiver with this many tries under way gets no more, so others go on
TRIES_IN_ALL = 500


class Courier:
    def __init__(self, pool: ThreadPool) -> None:
        self._pool = pool
        self._tries: dict[asyncio.Task[None], str] = {}  # the tries under way, and their receivers
        self._has_room = asyncio.Event()

    async def run(self) -> None:
        try:
            while True:
                pause: float = SHORTEST_PAUSE_SECONDS
                with contained("The courier of notices"):
                    if not refused_writes.is_ongoing and await self._pool.run(notices_are_in_use):
                        pause = await self._make_notices()
                        pause = await self._send_for(pause)
                await asyncio.sleep(pause)
        finally:
            for task in self._tries:
                task.cancel()

    async def _make_notices(self) -> float:
        """Store the notices that are due, and return the seconds to wait before the next search."""
        started = time.monotonic()
        if await self._pool.run(make_due_notices):
            return 0
        pause = (time.monotonic() - started) * PAUSE_TO_SEARCH_RATIO
        return min(max(pause, SHORTEST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS)

    async def _send_for(self, seconds: float) -> float:
        """Start the deliveries that are due, and return what is left of `seconds`."""
        until = time.monotonic() + seconds
        while True:
            self._has_room.clear()
            loads = Counter(self._tries.values())
            busy = [receiver for receiver, load in loads.items() if load >= TRIES_FOR_A_RECEIVER]
            is_full = len(self._tries) >= TRIES_IN_ALL
            has_more = not is_full and await self._start_tries(busy)
            left = max(until - time.monotonic(), 0)
            if not left or not (has_more or busy or is_full):
                return left
            if not has_more:
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(left, SHORTEST_PAUSE_SECONDS)):
                        await self._has_room.wait()

    async def _start_tries(self, busy: list[str]) -> bool:
        claim = partial(deliveries.claim_parcels, limit=PARCELS_AT_ONCE, busy_receivers=busy)
        parcels, has_more = await self._pool.run(claim)
        key = await self._pool.run(server_key) if any(parcel.browser for parcel in parcels) else None
        for parcel in parcels:
            task = asyncio.create_task(self._try(parcel, key))
            self._tries[task] = parcel.delivery.receiver
            task.add_done_callback(self._end_try)
        return has_more

    def _end_try(self, task: asyncio.Task[None]) -> None:
        del self._tries[task]
        self._has_room.set()

    async def _try(self, parcel: deliveries.Parcel, key: PushKey | None) -> None:
        try:
            answer = await asyncio.wrap_future(
                asyncio.run_coroutine_threadsafe(_post(parcel, key), self._loop)
            )
        except Exception as failure:
            answer = Answer(0, f"{type(failure).__name__}: {first_line(failure)}".removesuffix(": "))
        with contained(f"Noting a try of notice {parcel.delivery.notice_id}"):
            await self._pool.run(partial(_note, parcel, answer))

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, name="sender", daemon=True).start()
        return loop


def _note(parcel: deliveries.Parcel, answer: Answer) -> None:
    if answer.is_a_success:
        deliveries.note_sent(parcel=parcel)
    elif parcel.browser and answer.ends_a_subscription:
        deliveries.end_subscription(parcel=parcel)
    else:
        if not parcel.delivery.tries:
            logger.warning("A notice didn't reach %s: %.300s", parcel.delivery.receiver, answer.error)
        # A webhook is tried again whatever it says: its author can mend a relay within the day.
        if parcel.browser and answer.blames_the_request:
            deliveries.note_refusal(parcel=parcel, error=answer.error)
        else:
            deliveries.note_failure(parcel=parcel, error=answer.error, retry_after=answer.retry_after)


async def _post(parcel: deliveries.Parcel, key: PushKey | None) -> Answer:
    from games.live.notices import channels

    return await channels.post(parcel, key)
