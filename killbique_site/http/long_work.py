"""Shortens Python's thread switch interval while a page or an import computes.

A move waits for the GIL about ten times, so the usual 5 ms a wait would make it many times slower. A short
interval costs throughput, so it lasts only as long as such work runs.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SHORT_SECONDS = 0.0001


class LongWork:
    def __init__(self) -> None:
        self._jobs, self._usual = 0, sys.getswitchinterval()

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        self._jobs += 1
        sys.setswitchinterval(_SHORT_SECONDS)
        try:
            yield
        finally:
            self._jobs -= 1
            if not self._jobs:
                sys.setswitchinterval(self._usual)
