"""Stops the work on a file that takes too much time or memory, or that nobody waits for."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

import psutil

from games.spreadsheets.formats.faults import unreadable
from games.spreadsheets.formats.limits import MAX_CPU_SECONDS, MAX_MEMORY

T = TypeVar("T")

_CHECK_SECONDS = 0.05


class Abandoned(Exception):
    """The client that asked for this work has left."""


@dataclass
class _Budget:
    last_cpu_second: float
    most_memory: int
    next_check: float = 0


# The gate sets this event when the client of a request that only reads has left.
client_gone: ContextVar[threading.Event | None] = ContextVar("client_gone", default=None)
_budget: ContextVar[_Budget | None] = ContextVar("budget", default=None)


@contextmanager
def on_a_budget() -> Iterator[None]:
    """Limits the loops inside that go through `budgeted`."""
    token = _budget.set(_Budget(time.thread_time() + MAX_CPU_SECONDS, _memory() + MAX_MEMORY))
    try:
        yield
    finally:
        _budget.reset(token)


def budgeted(items: Iterable[T]) -> Iterator[T]:
    """For each loop over a file's rows, names or sheets."""
    budget = _budget.get()
    for item in items:
        if budget and time.monotonic() >= budget.next_check:
            budget.next_check = time.monotonic() + _CHECK_SECONDS
            stop_if_abandoned()
            if time.thread_time() > budget.last_cpu_second:
                raise unreadable("time")
            if _memory() > budget.most_memory:
                raise unreadable("memory")
        yield item


def stop_if_abandoned() -> None:
    if (gone := client_gone.get()) and gone.is_set():
        raise Abandoned


def _memory() -> int:
    return psutil.Process().memory_info().rss
