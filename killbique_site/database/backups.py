"""A backup is a zip: the migrations applied, and each table in the text format of COPY.

Unlike pg_dump, this needs no program that matches the server's version, and a restore runs no SQL
from the file: the tables are rebuilt by our own migrations.
"""

import io
import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import psycopg
from django import db
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from killbique_site.database import tables
from killbique_site.database.access import schema_lock
from killbique_site.errors import SetupError, first_line

FORMAT = "killbique-backup-1"
MANIFEST = "manifest.json"
CHUNK_BYTES = 1 << 20
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)


@dataclass(frozen=True, slots=True)
class Manifest:
    format: str
    made_at: str
    migrations: list[list[str]]  # app, name
    columns: dict[str, list[str]]  # by table


def back_up(path: Path) -> None:
    """The file appears whole or not at all, readable by its owner alone: it holds every hand."""
    with _explained("No backup was made", path), schema_lock(), transaction.atomic():
        tables.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        tables.prepare_for_bulk()
        if not tables.ours():
            raise SetupError("There is no data here to back up. Check KILLBIQUE_DATA_DIR or DATABASE_URL.")
        if path.exists() and not _is_replaceable(path):
            raise SetupError(f"{path} is already there and is not a backup. Give another file name.")
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as scratch:
            draft = Path(scratch, "draft")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                    _write(archive)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)


def restore(path: Path, *, overwrite: bool) -> Manifest:
    """One transaction: if anything fails, the old data is still there."""
    with _explained("Nothing was restored", path), _opened(path) as (archive, manifest), schema_lock():
        applied = [(app, name) for app, name in manifest.migrations]
        if set(applied) - MigrationLoader(None).disk_migrations.keys():
            raise SetupError(f"{path} was made by a later release of Kill Bique. Upgrade this one first.")
        with transaction.atomic():
            tables.prepare_for_bulk()
            tables.lock_all()
            if tables.hold_data() and not overwrite:
                raise SetupError("This database already holds data. Add --overwrite to replace all of it.")
            tables.drop_all()
            MigrationExecutor(connection).migrate(applied)
            with tables.refilled() as names:
                for name in names:
                    with archive.open(f"tables/{name}.tsv") as rows:
                        chunks = iter(lambda: rows.read(CHUNK_BYTES), b"")
                        tables.copy_in(name, manifest.columns[name], chunks)
            call_command("migrate", interactive=False, verbosity=0)
    return manifest


def _write(archive: zipfile.ZipFile) -> None:
    manifest = Manifest(
        format=FORMAT,
        made_at=timezone.now().isoformat(timespec="seconds"),
        migrations=sorted(map(list, MigrationRecorder(connection).applied_migrations())),
        columns={name: tables.columns_of(name) for name in tables.ours()},
    )
    archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))
    for name, columns in manifest.columns.items():
        entry = archive.open(f"tables/{name}.tsv", "w", force_zip64=True)
        with io.BufferedWriter(entry, CHUNK_BYTES) as rows:
            rows.writelines(tables.copy_out(name, columns))


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        if path.stat().st_size:
            with _opened(path):
                pass
    except SetupError:
        return False
    return True


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = Manifest(**json.loads(archive.read(MANIFEST)))
            if manifest.format != FORMAT or not manifest.migrations:
                raise ValueError(manifest.format)
            yield archive, manifest
    except DAMAGE as error:
        raise SetupError(f"{path} is damaged, or is not a Kill Bique backup. Nothing was changed.") from error


@contextmanager
def _explained(outcome: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"{outcome}: {path}: {error.strerror or error}.") from error
    except (db.Error, psycopg.Error) as error:
        raise SetupError(f"{outcome}: {first_line(error)}") from error
