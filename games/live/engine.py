"""Starts and stops the background work of one serving process, and routes news to it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Self
from uuid import UUID

from games.live import metrics
from games.live.freezes import FreezeWatch
from games.live.hub import Hub
from games.live.notices.courier import Courier
from games.live.notifications import Notifications
from games.live.runner import Runner
from games.live.thread_pools import BackgroundPool
from games.models.clock import follow_database_clock
from games.queries.play.remembered import forget
from games.services.common.failures import contained
from games.services.common.notify import TOKENS_ENDED, WRITES_REFUSED, News, relay_through
from games.services.common.refused_writes import refused_writes
from games.services.housekeeping import keep_house

POLL_SECONDS = 3
PLAYERS_POLL_SECONDS = 15
PING_SECONDS = 10
RENEWAL_SECONDS = 10
HOUSEKEEPING_SECONDS = 600


class Engine:
    def __init__(self) -> None:
        self._pools = {name: BackgroundPool(name) for name in ("hub", "runner", "notices")}
        self.hub = Hub(self._pools["hub"])
        self._runner = Runner(self._pools["runner"])
        self._courier = Courier(self._pools["notices"])
        self._poll_now = asyncio.Event()
        self._poll_players_now = asyncio.Event()
        self.watch = FreezeWatch()
        self._notifications = Notifications(on_word=self._hear, on_connect=self._catch_up, watch=self.watch)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        for pool in self._pools.values():
            await pool.start()
        with contained("Reading the clock"):
            await self._pools["runner"].run(follow_database_clock)
        loop = asyncio.get_running_loop()
        relay_through(lambda news: loop.call_soon_threadsafe(self._take, news))
        refused_writes.tell_others = partial(
            loop.call_soon_threadsafe, self._notifications.send, WRITES_REFUSED
        )
        work = [
            self.hub.work(),
            self.hub.players.work(),
            self._runner.run(),
            self._courier.run(),
            self._notifications.listen(),
            self._notifications.speak(),
            _repeat("Polling for streams", self.hub.poll, POLL_SECONDS, self._poll_now),
            _repeat(
                "Polling for players", self.hub.players.poll, PLAYERS_POLL_SECONDS, self._poll_players_now
            ),
            _repeat("Pinging streams", self.hub.ping, PING_SECONDS),
            _repeat("Renewing streams", self.hub.renew_leases, RENEWAL_SECONDS),
            _repeat("Housekeeping", partial(self._pools["runner"].run, keep_house), HOUSEKEEPING_SECONDS),
        ]
        tasks = [asyncio.create_task(job) for job in work]
        try:
            yield self
        finally:
            relay_through(None)
            refused_writes.tell_others = lambda: None
            with contained("Closing streams"):
                await self.hub.release_leases()
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            for pool in self._pools.values():
                pool.stop()

    def _catch_up(self) -> None:
        self._poll_now.set()
        self._poll_players_now.set()

    def _take(self, news: News | str) -> None:
        if isinstance(news, str):
            self._notifications.send(news)
            self._hear(news)
            return
        if news.game.due_at:
            self._runner.expect(news.game.due_at)
        if news.events:
            self._notifications.send(str(news.game.id))
            self.hub.take(news)
            self.hub.players.take(news.game)
        for event in news.events:
            if "by" in event.data:
                metrics.MOVES.labels(event.data["by"]).inc()

    def _hear(self, word: str) -> None:
        if word == TOKENS_ENDED:
            self._poll_now.set()
        elif word == WRITES_REFUSED:
            refused_writes.hear()
        else:
            with suppress(ValueError):
                forget(game_id := UUID(word))
                self.hub.refresh(game_id)
                self.hub.players.refresh(game_id)


async def _repeat(
    name: str, job: Callable[[], Awaitable[None]], seconds: float, sooner: asyncio.Event | None = None
) -> None:
    sooner = sooner or asyncio.Event()
    while True:
        sooner.clear()
        with contained(name):
            await job()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await sooner.wait()
