"""Timing requests beside a load, against a control of the same run."""

import asyncio
import statistics
import time
from collections.abc import Awaitable
from typing import Any


async def timed(reply: Awaitable[Any]) -> float:
    started = time.perf_counter()
    if (answer := await reply).status >= 400:
        raise RuntimeError(answer)
    return time.perf_counter() - started


def tell(what: str, loaded: list[float], control: list[float]) -> None:
    ms, usual = (statistics.median(seconds) * 1000 for seconds in (loaded, control))
    print(f"{what}: {ms:.1f} ms against {usual:.1f}, {ms / usual:.1f} times; at most {max(loaded):.2f} s")


async def stop(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    for outcome in await asyncio.gather(*tasks, return_exceptions=True):
        if isinstance(outcome, Exception):
            raise outcome
