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
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import psycopg
from django import db
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from games.errors import first_line
from killbique_site.data_folder import flush_to_drive
from killbique_site.database import bulk_copy
from killbique_site.database.access import schema_lock
from killbique_site.database.contents import our_tables, refuse_unless_empty_or_ours
from killbique_site.errors import SetupError

FORMAT = "killbique-backup-1"
MANIFEST = "manifest.json"
DRAFTS = ".backup-"
CHUNK_BYTES = 1 << 20
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)


@dataclass(frozen=True, slots=True)
class Manifest:
    format: str
    made_at: str
    migrations: list[list[str]]  # app, name
    columns: dict[str, list[str]]  # by table


def back_up(path: Path) -> None:
    """Write a backup, whole or not at all, and readable by its owner alone since it holds every hand."""
    with explained("No backup was made", path), snapshot():
        if not our_tables():
            raise SetupError("There is no data here to back up. Check KILLBIQUE_DATA_DIR or DATABASE_URL.")
        if path.exists() and not _is_replaceable(path):
            raise SetupError(f"{path} is already there and is not a backup. Give another file name.")
        with drafted(path):
            pass


@contextmanager
def snapshot() -> Iterator[None]:
    """The database at one instant, with no restore, migration or other backup under way."""
    with schema_lock(), transaction.atomic():
        bulk_copy.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        bulk_copy.prepare_for_bulk()
        yield


@contextmanager
def drafted(path: Path, comment: str = "") -> Iterator[None]:
    """Writes the snapshot beside `path`, runs the block, and only then replaces `path`."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=DRAFTS) as scratch:
        draft = Path(scratch, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.comment = comment.encode()
                _write(archive)
            flush_to_drive(file)
        yield
        draft.replace(path)
    _flush_folder(path.parent)


def _flush_folder(folder: Path) -> None:
    """Flush the folder, where the file system can, so that the new name is on a stick before it is pulled."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def restore(path: Path, *, overwrite: bool) -> Manifest:
    """Restore in one transaction: if anything fails, the old data is still there."""
    with explained("Nothing was restored", path):
        manifest = _manifest_of(path)
        if set(map(tuple, manifest.migrations)) - MigrationLoader(None).disk_migrations.keys():
            raise SetupError(f"{path} was made by a later release of Kill Bique. Upgrade this one first.")
        with schema_lock(), transaction.atomic():
            bulk_copy.prepare_for_bulk()
            refuse_unless_empty_or_ours()
            bulk_copy.lock_all()
            if bulk_copy.hold_data() and not overwrite:
                raise SetupError("This database already holds data. Add --overwrite to replace all of it.")
            bulk_copy.drop_all()
            _build_tables(manifest)
            _fill_tables(path, manifest)
            call_command("migrate", interactive=False, verbosity=0)
    return manifest


def _write(archive: zipfile.ZipFile) -> None:
    manifest = Manifest(
        format=FORMAT,
        made_at=timezone.now().isoformat(timespec="seconds"),
        migrations=sorted(map(list, MigrationRecorder(connection).applied_migrations())),
        columns={name: bulk_copy.columns_of(name) for name in our_tables()},
    )
    archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))
    for name, columns in manifest.columns.items():
        entry = archive.open(_entry(name), "w", force_zip64=True)
        with io.BufferedWriter(entry, CHUNK_BYTES) as rows:
            rows.writelines(bulk_copy.copy_out(name, columns))


def _is_replaceable(path: Path) -> bool:
    with suppress(SetupError):
        return path.is_file() and (path.stat().st_size == 0 or bool(_manifest_of(path)))
    return False


def _manifest_of(path: Path) -> Manifest:
    """The backup's manifest. The whole file is checked, so damage is found before any table is touched."""
    with suppress(*DAMAGE), zipfile.ZipFile(path) as archive:
        manifest = Manifest(**json.loads(archive.read(MANIFEST)))
        if manifest.format == FORMAT and manifest.migrations and archive.testzip() is None:
            return manifest
    raise SetupError(f"{path} is damaged, or is not a Kill Bique backup. Nothing was changed.")


def _build_tables(manifest: Manifest) -> None:
    latest = dict(sorted((app, name) for app, name in manifest.migrations))
    MigrationExecutor(connection).migrate(list(latest.items()))


def _fill_tables(path: Path, manifest: Manifest) -> None:
    with zipfile.ZipFile(path) as archive, bulk_copy.refilled() as names:
        for name in names:
            if name not in manifest.columns or _entry(name) not in archive.namelist():
                raise SetupError(f"{path} lacks the table {name}. Nothing was changed.")
            with archive.open(_entry(name)) as rows:
                bulk_copy.copy_in(name, manifest.columns[name], iter(partial(rows.read, CHUNK_BYTES), b""))


def _entry(table: str) -> str:
    return f"tables/{table}.tsv"


@contextmanager
def explained(outcome: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"{outcome}: {path}: {error.strerror or error}.") from error
    except (db.Error, psycopg.Error) as error:
        raise SetupError(f"{outcome}: {first_line(error)}") from error
