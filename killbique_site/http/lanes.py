"""Requests that would only wait for each other take turns here, on the event loop, and so hold one thread.

A game's writes wait for its row, and a club's for the club's. One token's requests are made to, so that a
buggy client slows itself.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

from django import db
from django.conf import settings

from games.live.thread_pools import ThreadPool
from games.queries.clubs.owners import OWNED, club_owning
from killbique_site.http.bodies import TurnedAway, overloaded

_BACKLOG = 3  # requests of one token, from which it is given only a share of the time
_REST = 4  # times as long as its last request took
_LONGEST_REST_SECONDS = 1
_KNOWN_OWNERS = 5000
_SUBJECT = re.compile(rf"/(?:admin|api/v1)/(games|{'|'.join(OWNED)})/([\w-]{{20,40}})(?:/|$)")


@dataclass
class _Lane:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class Lanes:
    def __init__(self, pool: ThreadPool) -> None:
        self._pool = pool
        self._lanes: dict[Hashable, _Lane] = {}
        self._owners: dict[tuple[str, str], Hashable] = {}

    async def subject_of(self, path: str, *, is_write: bool) -> Hashable:
        """None if it waits for nothing."""
        if path.startswith("/api/") and "/stream" in path:
            return "streams"  # after a restart they all come back at once, and must leave room for moves
        if not is_write or not (found := _SUBJECT.match(path)):
            return None
        kind, key = subject = found[1], found[2].lower() if found[1] != "pads" else found[2]
        if kind == "games":
            return subject
        if subject not in self._owners:
            owner = await self._pool.run_within(10, partial(_owner, kind, key))
            if len(self._owners) >= _KNOWN_OWNERS:
                self._owners.clear()
            self._owners[subject] = owner
        return self._owners[subject]

    @asynccontextmanager
    async def turn(self, key: Hashable, deadline: float, *, rests: bool = False) -> AsyncIterator[None]:
        """`deadline` is on the loop's clock. Past it, this raises TimeoutError."""
        if key is None:
            yield
            return
        lane = self._lanes.get(key) or self._lanes.setdefault(key, _Lane())
        if lane.length >= settings.KILLBIQUE_MAX_WAITING_REQUESTS:
            raise TurnedAway(overloaded)
        lane.length += 1
        try:
            async with asyncio.timeout_at(deadline if lane.length > 1 else None):
                await lane.turn.acquire()
            started, rest = time.monotonic(), 0.0
            try:
                yield
                if rests and lane.length > _BACKLOG:
                    rest = min(_REST * (time.monotonic() - started), _LONGEST_REST_SECONDS)
            finally:
                if rest:
                    asyncio.get_running_loop().call_later(rest, lane.turn.release)
                else:
                    lane.turn.release()
        finally:
            lane.length -= 1
            if not lane.length:
                del self._lanes[key]


def _owner(kind: str, key: str) -> Hashable:
    db.close_old_connections()
    return club_owning(kind, key)
