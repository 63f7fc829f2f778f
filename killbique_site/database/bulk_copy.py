"""Whole tables in and out, inside the caller's transaction. Tables that aren't ours are left alone."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, connection, transaction
from psycopg.errors import DeadlockDetected
from psycopg.sql import Identifier

from killbique_site.database.contents import our_tables

# Every other row refers to one of these tables, or is made by the server itself.
ROOTS = ("games_user", "games_player", "games_game", "games_club")


def execute(statement: str, parameters: Sequence[Any] | None = None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.fetchall() if cursor.description else []


def quoted(*names: str) -> str:
    return ", ".join(Identifier(name).as_string() for name in names)


def columns_of(table: str) -> list[str]:
    found = execute(
        "SELECT attname FROM pg_attribute WHERE attrelid = %s::regclass"
        " AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum",
        [table],
    )
    return [name for (name,) in found]


def prepare_for_bulk() -> None:
    for limit in ("statement_timeout", "lock_timeout", "idle_in_transaction_session_timeout"):
        execute(f"SET LOCAL {limit} = 0")
    execute("SET LOCAL datestyle = ISO")
    execute("SET CONSTRAINTS ALL IMMEDIATE")  # a table with checks still pending can't be altered


def hold_data() -> bool:
    return any(execute(f"SELECT 1 FROM {name} LIMIT 1") for name in our_tables() if name in ROOTS)


def lock_all() -> None:
    """Lock all our tables, retrying after a deadlock: requests lock them in another order."""
    while names := our_tables():
        try:
            with transaction.atomic():
                execute(f"LOCK TABLE {quoted(*names)}")
            return
        except OperationalError as error:
            if not isinstance(error.__cause__, DeadlockDetected):
                raise


def drop_all() -> None:
    if names := our_tables():
        execute(f"DROP TABLE {quoted(*names)}")


@contextmanager
def refilled() -> Iterator[list[str]]:
    """Empties the tables, to be filled in any order. Foreign keys are then checked in bulk."""
    names = our_tables()
    keys = execute(
        "SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid) FROM pg_constraint"
        " WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])",
        [names],
    )
    for table, key, _definition in keys:
        execute(f"ALTER TABLE {table} DROP CONSTRAINT {quoted(key)}")
    execute(f"TRUNCATE {quoted(*names)}")
    yield names
    for table, key, definition in keys:
        execute(f"ALTER TABLE {table} ADD CONSTRAINT {quoted(key)} {definition}")
    for name in names:
        _advance_sequences(name)
    execute(f"ANALYZE {quoted(*names)}")


def _advance_sequences(table: str) -> None:
    with connection.cursor() as cursor:
        sequences = connection.introspection.get_sequences(cursor, table)
    for sequence in sequences:
        highest = f"(SELECT max({quoted(sequence['column'])}) FROM {quoted(table)})"
        execute(f"SELECT setval(%s, {highest})", [quoted(sequence["name"])])


def copy_out(table: str, columns: list[str]) -> Iterator[bytes]:
    statement = f"COPY {quoted(table)} ({quoted(*columns)}) TO STDOUT"
    with connection.connection.cursor() as cursor, cursor.copy(statement) as copy:
        yield from copy


def copy_in(table: str, columns: list[str], chunks: Iterable[bytes]) -> None:
    statement = f"COPY {quoted(table)} ({quoted(*columns)}) FROM STDIN"
    with connection.connection.cursor() as cursor, cursor.copy(statement) as copy:
        for chunk in chunks:
            copy.write(chunk)
