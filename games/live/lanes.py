"""Threads for work that blocks. Each keeps one database connection, so both counts are fixed."""

import asyncio
import contextvars
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from django import db

from games.services.failures import DATABASE_AWAY

T = TypeVar("T")


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._threads = threads
        self.load = 0  # jobs waiting or running

    async def start(self) -> None:
        everyone = threading.Barrier(self._threads)

        def connect() -> None:
            everyone.wait()
            with suppress(*DATABASE_AWAY):
                db.connection.ensure_connection()

        await asyncio.gather(*(self.run(connect) for _thread in range(self._threads)))

    async def run(self, job: Callable[[], T]) -> T:
        """Cancelling this drops the job if it is still waiting."""
        self.load += 1
        try:
            context = contextvars.copy_context()
            return await asyncio.get_running_loop().run_in_executor(self._executor, context.run, job)
        finally:
            self.load -= 1

    def stop(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


class BackgroundLane(Lane):
    """Outside a request, nothing else would notice that a connection has died."""

    async def run(self, job: Callable[[], T]) -> T:
        def on_a_live_connection() -> T:
            db.close_old_connections()
            return job()

        return await super().run(on_a_live_connection)
