"""Requests that would only wait for each other take turns here, on the event loop, and so hold one thread.

A game's writes wait for its row, and a club's for the club's. One token's requests are made to, so that a
buggy client slows itself.
"""

import asyncio
import re
import time
from collections.abc import Hashable
from contextlib import AbstractAsyncContextManager, nullcontext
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


@dataclass(slots=True)
class _Turn:
    """A class, since every request takes one and a generator costs several times as much."""

    lanes: dict[Hashable, _Lane]
    key: Hashable
    deadline: float
    rests: bool
    started: float = 0

    async def __aenter__(self) -> None:
        lane = self.lanes.get(self.key) or self.lanes.setdefault(self.key, _Lane())
        is_alone = not lane.length
        if not is_alone and lane.length >= settings.KILLBIQUE_MAX_WAITING_REQUESTS:
            raise TurnedAway(overloaded)
        lane.length += 1
        try:
            async with nullcontext() if is_alone else asyncio.timeout_at(self.deadline):
                await lane.turn.acquire()
        except BaseException:
            self._leave(lane)
            raise
        self.started = time.monotonic()

    async def __aexit__(self, error: type[BaseException] | None, *_details: object) -> None:
        lane = self.lanes[self.key]
        if self.rests and not error and lane.length > _BACKLOG:
            rest = min(_REST * (time.monotonic() - self.started), _LONGEST_REST_SECONDS)
            asyncio.get_running_loop().call_later(rest, lane.turn.release)
        else:
            lane.turn.release()
        self._leave(lane)

    def _leave(self, lane: _Lane) -> None:
        lane.length -= 1
        if not lane.length:
            del self.lanes[self.key]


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

    def turn(
        self, key: Hashable, deadline: float, *, rests: bool = False
    ) -> AbstractAsyncContextManager[None]:
        """`deadline` is on the loop's clock. Past it, entering raises TimeoutError."""
        return nullcontext() if key is None else _Turn(self._lanes, key, deadline, rests)


def _owner(kind: str, key: str) -> Hashable:
    db.close_old_connections()
    return club_owning(kind, key)
