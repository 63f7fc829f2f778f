"""Getting the database ready for a command: running, reachable and migrated."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import psycopg
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.exceptions import InconsistentMigrationHistory
from django.db.migrations.executor import MigrationExecutor

from games.errors import first_line
from killbique_site.console import tell
from killbique_site.data_folder import data_folder
from killbique_site.database.address import database_url, is_private
from killbique_site.database.cluster import Cluster
from killbique_site.database.contents import refuse_unless_usable
from killbique_site.errors import SetupError

SCHEMA_LOCK = int.from_bytes(b"killbiq")


def connect() -> psycopg.Connection[tuple[Any, ...]]:
    """A connection of our own, apart from Django's and its time limits."""
    try:
        return psycopg.connect(database_url(), autocommit=True, connect_timeout=5)
    except psycopg.Error as error:
        name = "the private database" if is_private() else "DATABASE_URL"
        raise SetupError(f"Can't connect to {name}: {first_line(error)}") from error


@contextmanager
def running_database() -> Iterator[Cluster | None]:
    """Yield the running private cluster, or None when the database is someone else's to run."""
    if is_private():  # libpq would follow these variables to another server
        for name in ("PGSERVICE", "PGHOSTADDR"):
            os.environ.pop(name, None)
    with Cluster(data_folder()).in_use() if is_private() else nullcontext() as cluster:
        with connect() as probe:
            if (encoding := probe.info.parameter_status("server_encoding")) != "UTF8":
                raise SetupError(f"The database must be made with ENCODING 'UTF8', not {encoding}.")
        try:
            yield cluster
        finally:
            connection.close()


@contextmanager
def schema_lock() -> Iterator[None]:
    """A lock on the schema, held in the database since servers on several machines may start at once."""
    with connect() as holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [SCHEMA_LOCK])
        yield


def migrate_if_needed() -> None:
    refuse_unless_usable()
    try:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            tell("Preparing the database...", sys.stderr)
            with schema_lock():
                call_command("migrate", interactive=False, verbosity=0)
    except (DatabaseError, InconsistentMigrationHistory) as error:
        raise SetupError(f"Can't migrate the database: {first_line(error)}") from error
