"""The time by Postgres's clock, which is the only one that all servers share."""

import math
import time
from datetime import UTC, datetime
from typing import Any

from django.utils import timezone

from games.models import prepared

# Postgres's clock less our monotonic one, in seconds. None in a process that doesn't follow Postgres.
_offset: float | None = None
_UNREAD = -math.inf


def database_now() -> datetime:
    """Postgres's time, with no query. Until `follow_database_clock` is called, the machine's time."""
    if _offset is None or _offset == _UNREAD:
        return timezone.now()
    return datetime.fromtimestamp(time.monotonic() + _offset, UTC)


def follow_database_clock() -> None:
    """Start following Postgres's clock. If it is away, this raises, and `read_clock` does so later."""
    global _offset
    _offset = _UNREAD
    read_clock()


def read_clock(*columns: str) -> tuple[Any, ...]:
    """Correct `database_now`. Any `columns`, in SQL, are selected in the same round trip."""
    global _offset
    sent = time.monotonic()
    [row] = prepared.run(f"SELECT {', '.join(('clock_timestamp()', *columns))}", {})
    received, reading = time.monotonic(), row[0].timestamp()
    if _offset is not None:
        # Postgres read its clock between `sent` and `received`. Correct only as far as that proves.
        _offset = min(max(_offset, reading - received), reading - sent)
    return row[1:]
