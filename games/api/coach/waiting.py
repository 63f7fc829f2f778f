"""How a view waits for slow work while holding no thread, and so no database connection.

It answers as if its patience had run out, and leaves a `Wait` in the WSGI environ. The gate holds that
answer back, and serves the request again once the work has ended or the time is up.
"""

from concurrent.futures import Future
from typing import Any, NamedTuple

WAIT = "killbique.wait"


class Wait(NamedTuple):
    until: Future[Any]
    seconds: float  # counted from when the request was first served
