"""Telling, for less than a backup costs, whether the database has changed since one was made."""

from hashlib import sha256
from typing import NamedTuple

from killbique_site.database.bulk_copy import execute, quoted
from killbique_site.database.contents import our_tables

# Tables that the server rewrites while nobody does anything, and doesn't need after a restore.
RESTLESS = {"games_pulse", "games_openstream"}

# A restore or a TRUNCATE gives a table a new file. Deleting everything changes the oldest row.
# An upgrade adds migrations.
_LINEAGE = """
    SELECT system_identifier, pg_relation_filenode('games_player'), extract(epoch FROM least(
        (SELECT min(date_joined) FROM games_user),
        (SELECT min(created_at) FROM games_player),
        (SELECT min(created_at) FROM games_club)
    )), (SELECT count(*) FROM django_migrations) FROM pg_control_system()
"""


class Stamp(NamedTuple):
    lineage: str  # unchanged until the data is restored, wiped or migrated
    state: str  # differs after any change


def stamp_of_database() -> Stamp:
    """Stamp the data by each row's `xmin`, the transaction that last wrote it, so every write shows."""
    tables = [name for name in our_tables() if name not in RESTLESS]
    state = [execute(f"SELECT count(*), sum(xmin::text::bigint) FROM {quoted(name)}") for name in tables]
    return Stamp(_digest(execute(_LINEAGE)), _digest(state))


def _digest(rows: object) -> str:
    return sha256(repr(rows).encode()).hexdigest()[:24]
