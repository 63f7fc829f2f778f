import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def wait_for(condition: Callable[[], T | None], what: str = "a condition", seconds: float = 90) -> T:
    """The condition's first true value. The limit is generous, since the machine may be busy."""
    began = time.monotonic()
    while not (value := condition()):
        if (waited := time.monotonic() - began) > seconds:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        # Each look may cost a request or a connection, and so take the CPU from what is awaited.
        time.sleep(min(0.02 + waited / 4, 0.1))
    return value
