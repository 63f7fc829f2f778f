"""uvicorn's HTTP, with the two limits that it lacks: on the time and the size of a request's head."""

import asyncio

from django.conf import settings

from killbique_site.network_failures import note_loss
from killbique_site.serving.declined_upgrades import DeclinedUpgrades

MAX_HEAD_BYTES = 64 * 1024


class LimitedHeads(DeclinedUpgrades):
    _is_reading_head = False
    _head_bytes = 0
    _head_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_the_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_the_head()
        if self.cycle:
            note_loss(self.cycle.scope, exc)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        # Stray bytes between requests count too, since they cancel uvicorn's own idle timer.
        if self._is_reading_head or self.cycle is None or self.cycle.response_complete:
            self._start_the_timer()
            self._head_bytes += len(data)
            if self._head_bytes > MAX_HEAD_BYTES:
                self.transport.abort()

    def on_message_begin(self) -> None:
        self._is_reading_head = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._end_the_head()
        super().on_headers_complete()

    def _start_the_timer(self) -> None:
        if self._head_timer is None:
            self._head_timer = self.loop.call_later(settings.KILLBIQUE_BODY_SECONDS, self.transport.close)

    def _end_the_head(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
        self._is_reading_head, self._head_bytes, self._head_timer = False, 0, None
