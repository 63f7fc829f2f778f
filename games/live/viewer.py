"""One open stream: what it has been sent, and what waits to be."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from uuid import UUID

import orjson

from games.models.clock import database_now
from games.queries.common.json_values import Json, stamp
from games.services.play.streams import Subscription

# A reader this far behind is dropped. It loses nothing: connecting again catches up.
MAX_BACKLOG_BYTES = 256 * 1024
STALL_SECONDS = 30
RESUME_AFTER_MS = 500  # for an EventSource, which would otherwise miss the game for several seconds


def event_message(event: Json) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (event["seq"], orjson.dumps(event))


def state_message(view: Json) -> bytes:
    return b"event: state\nid: %d\ndata: %b\n\n" % (view["version"], orjson.dumps(view))


def ping_message(**more: bool) -> bytes:
    return b"event: ping\ndata: %b\n\n" % orjson.dumps({"now": stamp(database_now()), **more})


def last_ping_message() -> bytes:
    return ping_message(reconnect=True).replace(b"\ndata:", b"\nretry: %d\ndata:" % RESUME_AFTER_MS)


class Outlet:
    def __init__(self, lease_id: int, player_id: UUID) -> None:
        self.lease_id, self.player_id = lease_id, player_id
        self.is_lost = False  # the client didn't hang up, and may have missed the last messages
        self._backlog = bytearray()
        self._has_news = asyncio.Event()
        self._is_closed = False
        self._is_finishing = False
        self._writing_since: float | None = None
        self._interruption = asyncio.timeout(None)

    def push(self, messages: bytes) -> None:
        """Queue messages for the client. Pings come here too, so a stall shows even in a quiet game."""
        has_stalled = self._writing_since and time.monotonic() - self._writing_since > STALL_SECONDS
        if has_stalled or len(self._backlog) > MAX_BACKLOG_BYTES:
            self._backlog.clear()
            self.close(is_lost=True)
        elif messages and not (self._is_closed or self._is_finishing):
            self._backlog += messages
            self._has_news.set()

    def finish(self, last_message: bytes) -> None:
        """End the stream once this message, and all before it, have been written."""
        self.push(last_message)
        self._is_finishing = True

    def close(self, *, is_lost: bool = False) -> None:
        self.is_lost |= is_lost
        if self._writing_since and not self._is_closed:
            self._interruption.reschedule(asyncio.get_running_loop().time())
        self._is_closed = True
        self._has_news.set()

    async def pump(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        """Write queued messages until closed. Raises TimeoutError if closed while a write is stuck."""
        async with self._interruption:
            while await self._has_news.wait() and not self._is_closed:
                self._has_news.clear()
                messages, self._backlog = bytes(self._backlog), bytearray()
                self._writing_since = time.monotonic()
                try:
                    await write(messages)
                finally:
                    self._writing_since = None
                if self._is_finishing and not self._backlog:
                    return


class Viewer(Outlet):
    """The stream of one game."""

    def __init__(self, subscription: Subscription) -> None:
        super().__init__(subscription.lease_id, subscription.player_id)
        self.game_id, self.seq = subscription.game_id, subscription.after
        self.has_state = False
