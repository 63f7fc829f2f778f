"""Detects a frozen Postgres: connections open but no answers, so its own timeouts never fire."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

SILENCE_SECONDS = 6

T = TypeVar("T")

logger = logging.getLogger("killbique")


class FreezeWatch:
    def __init__(self) -> None:
        self._is_frozen = False
        self._waits: set[asyncio.Timeout] = set()

    @contextmanager
    def expecting_an_answer(self) -> Iterator[None]:
        """Watch a statement that waits for no lock: if it is slow, the database is frozen."""
        alarm = asyncio.get_running_loop().call_later(SILENCE_SECONDS, self._freeze)
        try:
            yield
        finally:
            alarm.cancel()
            if self._is_frozen:
                self._is_frozen = False
                logger.info("The database's silence has ended.")

    async def unless_frozen(self, work: Callable[[], Awaitable[T]]) -> T:
        """Await `work`, but raise TimeoutError as soon as the database is found frozen."""
        if self._is_frozen:
            raise TimeoutError
        async with asyncio.timeout(None) as wait:
            self._waits.add(wait)
            try:
                return await work()
            finally:
                self._waits.discard(wait)

    def _freeze(self) -> None:
        logger.error("The database has answered nothing for %d seconds. Requests get 503.", SILENCE_SECONDS)
        self._is_frozen = True
        while self._waits:
            self._waits.pop().reschedule(0)
