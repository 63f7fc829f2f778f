"""Where the `hard` bot thinks: a low-priority child process, as a thread would share the requests' GIL."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.rules.game import Move
from games.rules.sight import Sight

# Under the claim's life, so that no other runner starts on the same move.
PATIENCE_SECONDS = 4


class Thinker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def choose(self, sight: Sight) -> Move | None:
        """None if the machine is too busy to think in time, or the child died."""
        pool = self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _settle
        )
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(pool, choose_move, Level.HARD, sight)
        except TimeoutError:
            return None
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            return None

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


def _settle() -> None:
    os.nice(19)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
