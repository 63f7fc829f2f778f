"""Hints between processes, by LISTEN and NOTIFY."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg
from django.db import connection

from games.live.freezes import FreezeWatch
from games.services.common.failures import contained
from games.services.common.notify import CHANNEL

# The first hint is sent at once. Under load we then pause, so that many hints share one notification.
PAUSE_SECONDS_A_WORD = 0.005
LONGEST_PAUSE_SECONDS = 0.05
RECONNECT_SECONDS = 0.5
PROBE_SECONDS = 1  # with nothing to say, the notifier checks that the database answers
_WORDS_IN_A_NOTIFICATION = 200  # a payload holds 8,000 bytes


class Notifications:
    def __init__(
        self, *, on_word: Callable[[str], None], on_connect: Callable[[], None], watch: FreezeWatch
    ) -> None:
        self._watch = watch
        self._on_word, self._on_connect = on_word, on_connect
        self._signature = f"from:{secrets.token_hex(8)}"
        self._outbox: set[str] = set()
        self._has_mail = asyncio.Event()

    def send(self, word: str) -> None:
        self._outbox.add(word)
        self._has_mail.set()

    async def listen(self) -> None:
        while True:
            with contained("The listener"):
                async with await _connect("killbique listener") as listener:
                    await listener.execute(f"LISTEN {CHANNEL}")
                    self._on_connect()
                    async for notification in listener.notifies():
                        words = notification.payload.split()
                        if self._signature not in words:
                            for word in words:
                                self._on_word(word)
            await asyncio.sleep(RECONNECT_SECONDS)

    async def speak(self) -> None:
        while True:
            with contained("The notifier"):
                async with await _connect("killbique notifier") as notifier:
                    while True:
                        with suppress(TimeoutError):
                            async with asyncio.timeout(PROBE_SECONDS):
                                await self._has_mail.wait()
                        pause = min(len(self._outbox) * PAUSE_SECONDS_A_WORD, LONGEST_PAUSE_SECONDS)
                        with self._watch.expecting_an_answer():
                            await (self._flush(notifier) if self._outbox else notifier.execute("SELECT"))
                        await asyncio.sleep(pause)
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _flush(self, notifier: psycopg.AsyncConnection[tuple[object, ...]]) -> None:
        """Send the pending hints. Those that arrive meanwhile wait, or a busy server would never pause."""
        words, self._outbox = list(self._outbox), set()
        self._has_mail.clear()
        try:
            for start in range(0, len(words), _WORDS_IN_A_NOTIFICATION):
                payload = " ".join([self._signature, *words[start : start + _WORDS_IN_A_NOTIFICATION]])
                await notifier.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])
        except psycopg.Error:
            for word in words:
                self.send(word)
            raise


async def _connect(name: str) -> psycopg.AsyncConnection[tuple[object, ...]]:
    parameters: dict[str, Any] = connection.get_connection_params() | {"application_name": name}
    del parameters["cursor_factory"], parameters["context"]  # Django's own, and not for async use
    return await psycopg.AsyncConnection.connect(autocommit=True, **parameters)
