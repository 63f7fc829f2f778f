"""Runs a prepared statement on Django's connection, and so in its transaction.

Django's cursors never prepare. psycopg's do, but give up the GIL several times a query, and under load each
time costs a switch of threads. Its `pq` layer gives it up once.
"""

import itertools
import re
import threading
from collections.abc import Mapping
from typing import Any, NamedTuple

import psycopg
from django.db import connections
from psycopg import pq
from psycopg.adapt import Transformer
from psycopg.errors import DatatypeMismatch, FeatureNotSupported, UndefinedFunction, error_from_result

_PARAMETER = re.compile(r"%\((\w+)\)s")
# Django's loader is in Python. Its connections are in UTC, so psycopg's own gives the same times.
_LOAD_TIME: Any = psycopg.adapters.get_loader(psycopg.postgres.types["timestamptz"].oid, pq.Format.TEXT)
# What Postgres says of a statement that was prepared before a migration changed a column's type.
_OUTDATED = (FeatureNotSupported, DatatypeMismatch, UndefinedFunction)
_numbers = itertools.count()
_oldest_trusted = 0  # statements with a lower number are prepared again, in every thread


class _Prepared(NamedTuple):
    connection: psycopg.Connection[Any]
    number: int
    name: bytes
    parameters: list[str]
    reader: psycopg.abc.Transformer


class _OfThisThread(threading.local):
    def __init__(self) -> None:
        self.statements: dict[str, _Prepared] = {}


_known = _OfThisThread()


def run(statement: str, params: Mapping[str, object]) -> list[tuple[Any, ...]]:
    """Values are sent apart from the statement, as text. Lists aren't quoted: put no user's text in one."""
    database = connections["default"]
    database.close_if_health_check_failed()
    database.ensure_connection()
    if database.queries_logged:
        database.queries_log.append({"sql": statement, "time": "0"})
    connection = database.connection
    with database.wrap_database_errors:
        if not connection.autocommit and connection.pgconn.transaction_status == pq.TransactionStatus.IDLE:
            _checked(
                connection.pgconn.exec_(b"BEGIN"), connection
            )  # psycopg would only close it after a query of its own
        try:
            return _execute(statement, params, connection)
        except _OUTDATED as error:
            _distrust_all()
            if connection.pgconn.transaction_status != pq.TransactionStatus.IDLE:
                raise psycopg.OperationalError(*error.args) from error  # the caller's retry will work
            return _execute(statement, params, connection)


def _distrust_all() -> None:
    global _oldest_trusted
    _oldest_trusted = next(_numbers)


def _execute(
    statement: str, params: Mapping[str, object], connection: psycopg.Connection[Any]
) -> list[tuple[Any, ...]]:
    prepared = _known.statements.get(statement)
    if prepared is None or prepared.connection is not connection or prepared.number < _oldest_trusted:
        prepared = _known.statements[statement] = _prepare(statement, connection)
    values: list[Any] = [_as_text(params[name]) for name in prepared.parameters]
    result = _checked(connection.pgconn.exec_prepared(prepared.name, values), connection)
    prepared.reader.set_pgresult(result)
    return prepared.reader.load_rows(0, result.ntuples, tuple)


def _prepare(statement: str, connection: psycopg.Connection[Any]) -> _Prepared:
    parameters = list(dict.fromkeys(_PARAMETER.findall(statement)))
    numbered = _PARAMETER.sub(lambda found: f"${parameters.index(found[1]) + 1}", statement)
    number = next(_numbers)
    name = b"killbique_%d" % number
    _checked(connection.pgconn.prepare(name, numbered.encode()), connection)
    cursor = psycopg.Cursor(connection)  # only to hold loaders that the connection doesn't share
    cursor.adapters.register_loader("timestamptz", _LOAD_TIME)
    return _Prepared(connection, number, name, parameters, Transformer(cursor))


def _as_text(value: object) -> bytes | None:
    if isinstance(value, list):
        return _array(value).encode()
    return None if value is None else str(value).encode()


def _array(values: list[object]) -> str:
    return f"{{{','.join(_array(each) if isinstance(each, list) else str(each) for each in values)}}}"


def _checked(result: pq.abc.PGresult, connection: psycopg.Connection[Any]) -> pq.abc.PGresult:
    if result.status in (pq.ExecStatus.TUPLES_OK, pq.ExecStatus.COMMAND_OK):
        return result
    if connection.closed or not result.error_field(pq.DiagnosticField.SQLSTATE):
        raise psycopg.OperationalError(result.get_error_message())
    raise error_from_result(result)
