"""Keeping one failure in background work from stopping the rest."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django import db

DATABASE_AWAY = (
    *(db.OperationalError, db.InterfaceError, psycopg.OperationalError, psycopg.InterfaceError),
    psycopg.errors.ReadOnlySqlTransaction,
)

logger = logging.getLogger("killbique")


def first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0]


@contextmanager
def contained(work: str) -> Iterator[None]:
    try:
        yield
    except DATABASE_AWAY as error:
        logger.warning("%s waits for the database: %s", work, first_line(error))
    except Exception:
        logger.exception("%s failed", work)
