"""Where the database is. Nothing here starts or writes anything."""

import hashlib
from pathlib import Path
from typing import Any
from urllib.parse import quote

import psycopg
from django.core.exceptions import ImproperlyConfigured
from psycopg.conninfo import conninfo_to_dict

from killbique_site import environment
from killbique_site.data_folder import data_folder

NAME = "killbique"  # of the private cluster's database, and of its user
PORT = 5432  # only names the socket file: the private cluster opens no network port
SOCKET_NAME = f".s.PGSQL.{PORT}"
MAX_SOCKET_PATH_BYTES = 100


def socket_folder(folder: Path) -> Path:
    beside = folder / "socket"
    fits = len(bytes(beside / SOCKET_NAME)) <= MAX_SOCKET_PATH_BYTES
    if fits and not set(str(beside)) & set(',"'):  # Postgres reads these characters as list syntax
        return beside
    return Path("/tmp") / f"killbique-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"


def private_url(folder: Path, database: str = NAME) -> str:
    return f"postgresql://{NAME}@/{database}?port={PORT}&host={quote(str(socket_folder(folder)))}"


def is_private() -> bool:
    return not environment.text("DATABASE_URL")


def database_url() -> str:
    return environment.text("DATABASE_URL") or private_url(data_folder())


def django_database(url: str) -> dict[str, Any]:
    """An entry of DATABASES. libpq reads the address, so it means here what it means to psql."""
    try:
        parts = conninfo_to_dict(url) if url.startswith(("postgres://", "postgresql://")) else {}
    except (psycopg.Error, UnicodeError):  # its message would show the password
        parts = {}
    if "dbname" not in parts:
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME.")
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": parts.pop("dbname"),
        **{key.upper(): parts.pop(key, "") for key in ("user", "password", "host", "port")},
        "OPTIONS": parts,
    }
