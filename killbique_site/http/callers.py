"""Each caller's limit and fair share, on every route. It is decided on the event loop, so it costs no thread.

A caller is a token, a stream ticket, an admin's session or a pad's code, once a view has accepted it in
this worker. Until then, or with none, it is an address: so making credentials up gains nothing.
"""

import math
import time
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.http.cookie import parse_cookie

from games.errors import RateLimited
from games.services.common.limits import network_of
from killbique_site.http.bodies import TurnedAway
from killbique_site.http.lanes import Lanes
from killbique_site.http.routing import STATIC_FILE, Route
from killbique_site.http.types import Environ

_WINDOW_SECONDS = 60
_RUSH_SECONDS = 5  # how long an address may have any number of requests waiting, as a hall's phones do
_MOST_KNOWN = 50_000


def _token(environ: Environ, route: Route) -> str | None:
    return next(reversed(environ.get("HTTP_AUTHORIZATION", "").split()), None)


def _ticket(environ: Environ, route: Route) -> str | None:
    tickets = (part for part in environ["QUERY_STRING"].split("&") if part.startswith("ticket="))
    return next(tickets, None) or _token(environ, route)


def _session(environ: Environ, route: Route) -> str | None:
    return parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME)


CREDENTIALS: dict[str | None, Callable[[Environ, Route], str | None]] = {
    "token": _token,
    "ticket": _ticket,
    "session": _session,
    "code": lambda environ, route: route.arguments["code"],
    None: lambda environ, route: None,
}


class Caller(NamedTuple):
    credential: int | None  # a hash, so that no secret outlasts its request
    address: str


class Callers:
    def __init__(self, lanes: Lanes) -> None:
        self._lanes = lanes
        self._known: set[int | None] = set()
        self._reads = Counter[str]()
        self._window_ends = 0.0

    def admit(self, environ: Environ, route: Route, *, is_write: bool) -> Caller:
        credential = CREDENTIALS[route.credential](environ, route)
        caller = Caller(hash(credential) if credential else None, environ["REMOTE_ADDR"])
        if settings.KILLBIQUE_RATE_LIMITS and not (credential or is_write or route is STATIC_FILE):
            self._count_anonymous_read(network_of(caller.address))
        return caller

    def turn(
        self, caller: Caller, work: Hashable, deadline: float, rest: float
    ) -> AbstractAsyncContextManager[None]:
        """One request at a time for each kind of `work`, so that a caller's write blocks no read."""
        if not settings.KILLBIQUE_RATE_LIMITS:
            return nullcontext()
        is_known = caller.credential in self._known
        # New credentials queue apart from the anonymous, so that a flood of either can't shut the other out.
        key = work, caller.credential if is_known else (network_of(caller.address), caller.credential is None)
        lane = self._lanes.busy.get(key)
        is_full = lane and lane.length >= settings.KILLBIQUE_MAX_REQUESTS_IN_FLIGHT
        if lane and is_full and (is_known or time.monotonic() > lane.busy_since + _RUSH_SECONDS):
            raise TurnedAway(partial(RateLimited, 1))
        return self._lanes.turn(key, deadline, rest)

    def note_answer(self, caller: Caller, status: int) -> None:
        """Trust a credential once a view has accepted it. A wrong one is refused, or redirected to
        sign in."""
        if caller.credential is not None and (status < 300 or status == 304):
            if len(self._known) >= _MOST_KNOWN:
                self._known.clear()
            self._known.add(caller.credential)

    def _count_anonymous_read(self, network: str) -> None:
        if (now := time.monotonic()) >= self._window_ends:
            self._reads.clear()
            self._window_ends = now + _WINDOW_SECONDS
        self._reads[network] += 1
        if self._reads[network] > settings.KILLBIQUE_MAX_ANONYMOUS_READS:
            raise TurnedAway(partial(RateLimited, math.ceil(self._window_ends - now)))
