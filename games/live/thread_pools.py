"""Threads for work that blocks. Each keeps one database connection, so both counts are fixed."""

import asyncio
import contextvars
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import deepcopy
from typing import TypeVar

from django import db
from django.conf import settings

from games.services.common.failures import DATABASE_AWAY

T = TypeVar("T")

# Games are locked for milliseconds. A longer wait is for an import or a restore, and must not keep a thread.
LOCK_WAIT_SECONDS = 5


def _tune_for_games() -> None:
    own = db.connection.settings_dict = deepcopy(db.connection.settings_dict)  # a copy for this thread alone
    # Force generic plans, or Postgres would plan each statement that takes a list again on every run.
    ours = f"-c lock_timeout={LOCK_WAIT_SECONDS}s -c plan_cache_mode=force_generic_plan"
    own["OPTIONS"]["options"] = f"{own['OPTIONS'].get('options', '')} {ours}"


class ThreadPool:
    def __init__(self, name: str, *, waits_for_locks: bool = False) -> None:
        self._threads = settings.KILLBIQUE_THREADS[name]
        self._executor = ThreadPoolExecutor(self._threads, name, None if waits_for_locks else _tune_for_games)
        self.load = 0  # jobs waiting or running

    async def start(self) -> None:
        everyone = threading.Barrier(self._threads)

        def connect() -> None:
            everyone.wait()
            with suppress(*DATABASE_AWAY):
                db.connection.ensure_connection()

        await asyncio.gather(*(self.run(connect) for _thread in range(self._threads)))

    async def run(self, job: Callable[[], T]) -> T:
        return await self.run_within(None, job)

    async def run_within(self, seconds: float | None, job: Callable[[], T]) -> T:
        """Run `job`, or raise TimeoutError if it can't start in time. A started job is always awaited."""
        submitted = self._executor.submit(contextvars.copy_context().run, job)
        timer = asyncio.get_running_loop().call_later(seconds, submitted.cancel) if seconds else None
        self.load += 1
        try:
            return await asyncio.wrap_future(submitted)
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise TimeoutError from None
        finally:
            self.load -= 1
            if timer:
                timer.cancel()

    def stop(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


class BackgroundPool(ThreadPool):
    """A pool that drops dead connections itself, since Django only does so around requests."""

    async def run(self, job: Callable[[], T]) -> T:
        def on_a_live_connection() -> T:
            db.close_old_connections()
            return job()

        return await super().run(on_a_live_connection)
