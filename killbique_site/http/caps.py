"""What one client may ask of one worker, counted on the event loop so that a refusal costs no thread."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.conf import settings

from games.errors import RateLimited
from games.services.common.limits import network_of
from killbique_site.http.bodies import TurnedAway

_WINDOW_SECONDS = 60


class Caps:
    def __init__(self) -> None:
        self._in_flight = Counter[str]()
        self._reads = Counter[str]()
        self._window_ends = 0.0

    @contextmanager
    def in_flight(self, token: str) -> Iterator[None]:
        is_capped = token and settings.KILLBIQUE_RATE_LIMITS
        if is_capped and self._in_flight[token] >= settings.KILLBIQUE_MAX_REQUESTS_IN_FLIGHT:
            raise TurnedAway(partial(RateLimited, 1))
        self._in_flight[token] += 1
        try:
            yield
        finally:
            self._in_flight[token] -= 1
            if not self._in_flight[token]:
                del self._in_flight[token]

    def count_anonymous_read(self, address: str) -> None:
        if not settings.KILLBIQUE_RATE_LIMITS:
            return
        if (now := time.monotonic()) >= self._window_ends:
            self._reads.clear()
            self._window_ends = now + _WINDOW_SECONDS
        self._reads[network := network_of(address)] += 1
        if self._reads[network] > settings.KILLBIQUE_MAX_ANONYMOUS_READS:
            raise TurnedAway(partial(RateLimited, math.ceil(self._window_ends - now)))
