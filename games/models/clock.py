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
    """Costs no query. It is the machine's own time until `follow_database_clock`, as in a test."""
    if _offset is None or _offset == _UNREAD:
        return timezone.now()
    return datetime.fromtimestamp(time.monotonic() + _offset, UTC)


def follow_database_clock() -> None:
    """If the database is away, this raises, and the next `read_clock` sets the time."""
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
        # Postgres read its clock between the two. Move only as far as that proves: answers can be slow.
        _offset = min(max(_offset, reading - received), reading - sent)
    return row[1:]
