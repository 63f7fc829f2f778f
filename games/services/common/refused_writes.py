"""A database that answers but refuses to write, being full or read-only, is an outage like any other.

The pulse alone can't tell: it rewrites one row in place, which a full disk allows.
"""

import time
from collections.abc import Callable
from contextlib import suppress

from django.db import ProgrammingError, connection, transaction
from psycopg import errors

REFUSALS = (errors.DiskFull, errors.IoError, errors.ReadOnlySqlTransaction)
# Longer than the gap in the pulse that counts as an outage, so that turns then start afresh.
QUIET_SECONDS = 4
# A new table needs new space, where a row may fit in a page that is already there.
_TRIAL = "CREATE TABLE killbique_write_trial AS SELECT generate_series(1, 5000)"


class RefusedWrites:
    def __init__(self) -> None:
        self._last_at: float | None = None
        self.tell_others: Callable[[], object] = lambda: None

    @property
    def is_ongoing(self) -> bool:
        return self._last_at is not None

    def note(self) -> None:
        self.hear()
        self.tell_others()

    def hear(self) -> None:
        self._last_at = time.monotonic()

    def try_to_end(self) -> bool:
        """Try a write, and end the outage if it works. A refused trial raises, and prolongs the outage."""
        last_at = self._last_at
        if last_at is not None and time.monotonic() - last_at >= QUIET_SECONDS:
            # A user who may not make tables must not stay in an outage for ever.
            with suppress(ProgrammingError), transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(_TRIAL)
                transaction.set_rollback(True)
            if self._last_at == last_at:
                self._last_at = None
        return not self.is_ongoing


refused_writes = RefusedWrites()
