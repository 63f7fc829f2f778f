"""Requests that would only wait for each other take turns here, on the event loop, and so hold one thread.

A game's writes wait for its row, and a club's for the club's. `callers` gives each caller a lane too.
"""

import asyncio
import time
from collections.abc import Hashable
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial

from django import db
from django.conf import settings

from games.live.thread_pools import ThreadPool
from games.queries.clubs.owners import club_owning
from killbique_site.http.bodies import TurnedAway, overloaded
from killbique_site.http.routing import Route

_BACKLOG = 3  # requests in a lane, beyond which it may be made to rest
_GRACE_SECONDS = 1  # of unbroken work before a lane rests, so that a page's files load at full speed
_LONGEST_REST_SECONDS = 2
_KNOWN_OWNERS = 5000


@dataclass
class Lane:
    """The queue of one game, club or caller. It exists only while it holds a request."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0
    busy_since: float = field(default_factory=time.monotonic)


@dataclass(slots=True)
class _Turn:
    """One request's turn in a lane. A class, since a generator costs several times as much."""

    lanes: dict[Hashable, Lane]
    key: Hashable
    deadline: float
    rest: float
    started: float = 0

    async def __aenter__(self) -> None:
        lane = self.lanes.get(self.key) or self.lanes.setdefault(self.key, Lane())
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
        lane, now = self.lanes[self.key], time.monotonic()
        if self.rest and not error and lane.length > _BACKLOG and now > lane.busy_since + _GRACE_SECONDS:
            seconds = min(self.rest * (now - self.started), _LONGEST_REST_SECONDS)
            asyncio.get_running_loop().call_later(seconds, lane.turn.release)
        else:
            lane.turn.release()
        self._leave(lane)

    def _leave(self, lane: Lane) -> None:
        lane.length -= 1
        if not lane.length:
            del self.lanes[self.key]


class Lanes:
    def __init__(self, pool: ThreadPool) -> None:
        self._pool = pool
        self.busy: dict[Hashable, Lane] = {}
        self._owners: dict[Hashable, Hashable] = {}

    async def subject_of(self, route: Route, *, is_write: bool) -> Hashable:
        """The key of the lane that the route's view declares, or None if the request waits for nothing.

        A lane with no argument is one for all callers: after a restart every stream comes back at once.
        """
        match route.lane:
            case (shared,):
                return shared
            case (kind, argument) if is_write and argument in route.arguments:
                subject = kind, route.arguments[argument]
                return subject if kind == "game" else await self._owner_of(*subject)
        return None

    def turn(self, key: Hashable, deadline: float, rest: float = 0) -> AbstractAsyncContextManager[None]:
        """`deadline` is on the loop's clock. Past it, entering raises TimeoutError.

        After each request, a lane with a lasting backlog waits `rest` times as long as that request took.
        """
        return nullcontext() if key is None else _Turn(self.busy, key, deadline, rest)

    async def _owner_of(self, kind: str, key: Hashable) -> Hashable:
        if (kind, key) not in self._owners:
            owner = await self._pool.run_within(10, partial(_owner, kind, key))
            if len(self._owners) >= _KNOWN_OWNERS:
                self._owners.clear()
            self._owners[kind, key] = owner
        return self._owners[kind, key]


def _owner(kind: str, key: Hashable) -> Hashable:
    db.close_old_connections()
    return club_owning(kind, key)
