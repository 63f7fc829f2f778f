"""Keeping one failure in background work from stopping the rest."""

import errno
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg
from django import db
from django.conf import settings

from games.errors import first_line

DATABASE_AWAY = (
    *(db.OperationalError, db.InterfaceError, psycopg.OperationalError, psycopg.InterfaceError),
    psycopg.errors.ReadOnlySqlTransaction,
)
_LEAST_ROOM_BYTES = 16 << 20  # one file of Postgres's journal

logger = logging.getLogger("killbique")


def is_an_outage(error: Exception) -> bool:
    return isinstance(error, DATABASE_AWAY) or _says_disk_full(error)


def is_out_of_space(error: Exception) -> bool:
    """Whether a full disk caused the error. Postgres may stop without saying so, so check the disk."""
    with suppress(OSError):
        is_ours = settings.KILLBIQUE_PRIVATE_POSTGRES and settings.KILLBIQUE_SERVED_FROM
        if is_ours and shutil.disk_usage(settings.KILLBIQUE_SERVED_FROM).free < _LEAST_ROOM_BYTES:
            return True
    return _says_disk_full(error)


def _says_disk_full(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return isinstance(error.__cause__ or error, psycopg.errors.DiskFull)


@contextmanager
def contained(work: str) -> Iterator[None]:
    try:
        yield
    except DATABASE_AWAY as error:
        logger.warning("%s waits for the database: %s", work, first_line(error))
    except Exception:
        logger.exception("%s failed", work)
