"""One open stream: what it has been sent, and what waits to be."""

import asyncio
from collections.abc import Awaitable, Callable

import orjson
from django.utils import timezone

from games.queries.views import Json, stamp
from games.services.streams import Subscription

# A reader this far behind is dropped. It loses nothing: it resumes from its last id.
MAX_BACKLOG_BYTES = 256 * 1024
STALL_SECONDS = 30


def event_message(event: Json) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (event["seq"], orjson.dumps(event))


def state_message(view: Json) -> bytes:
    return b"event: state\nid: %d\ndata: %b\n\n" % (view["version"], orjson.dumps(view))


def ping_message() -> bytes:
    return b"event: ping\ndata: %b\n\n" % orjson.dumps({"now": stamp(timezone.now())})


class Viewer:
    def __init__(self, subscription: Subscription) -> None:
        self.lease_id, self.game_id, self.player_id, self.seq = subscription
        self.has_state = False
        self._backlog = bytearray()
        self._has_news = asyncio.Event()
        self._is_closed = False
        self._stall: asyncio.Timeout | None = None

    def push(self, messages: bytes) -> None:
        if len(self._backlog) > MAX_BACKLOG_BYTES:
            self._backlog.clear()
            self.close()
        elif not self._is_closed:
            self._backlog += messages
            self._has_news.set()

    def close(self) -> None:
        self._is_closed = True
        self._has_news.set()
        if self._stall and not self._stall.expired():
            self._stall.reschedule(asyncio.get_running_loop().time())

    async def pump(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        """Until closed. Raises TimeoutError if the reader stalls."""
        while True:
            await self._has_news.wait()
            self._has_news.clear()
            if self._is_closed:
                return
            messages, self._backlog = bytes(self._backlog), bytearray()
            try:
                async with asyncio.timeout(STALL_SECONDS) as self._stall:
                    await write(messages)
            finally:
                self._stall = None
