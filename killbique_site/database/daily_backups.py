"""One backup for each day on which the data changes, kept up to date while `serve` runs and as it stops."""

import errno
import itertools
import logging
import os
import shutil
import threading
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection

from games.errors import first_line
from games.services.common import backup_folders
from games.services.common.backup_folders import DAYS_KEPT, BackupFault, SecondFolder, backups_in
from games.services.common.failures import contained
from killbique_site.database import bulk_copy
from killbique_site.database.backups import DRAFTS, drafted, explained, snapshot
from killbique_site.database.stamps import Stamp, stamp_of_database
from killbique_site.errors import SetupError

REST_FACTOR = 20  # rest this many times as long as the last refresh took
TICK_SECONDS = 0.5
STOP_SECONDS = 75  # systemd kills after 90

logger = logging.getLogger("killbique")


@contextmanager
def daily_backups() -> Iterator[None]:
    """Keep the backups fresh. Leave the block after the workers stop, so the last refresh is complete."""
    stop = threading.Event()
    backup_folders.record_faults([])
    thread = threading.Thread(target=_keep_up, args=[stop], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(STOP_SECONDS)
        if thread.is_alive():
            logger.error("The last backup took over %d seconds, and was given up.", STOP_SECONDS)


def _keep_up(stop: threading.Event) -> None:
    faults: list[BackupFault] = []
    while True:
        is_last, began, second = stop.is_set(), time.monotonic(), backup_folders.second_folder()
        with contained("The daily backup"):
            known, faults = faults, _refresh_all(second)
            backup_folders.record_faults(faults)
            for fault in faults:
                if is_last or fault not in known:
                    logger.error("No backup was made in %s: %s", fault.folder, fault.cause)
        connection.close()
        if is_last:
            return
        rest(max(settings.KILLBIQUE_BACKUP_SECONDS, REST_FACTOR * (time.monotonic() - began)), stop, second)


def rest(seconds: float, stop: threading.Event, second: SecondFolder | None) -> None:
    """Wait by both clocks: the monotonic one stops while a laptop sleeps, and the other can be set back."""
    steady, wall = time.monotonic(), time.time()
    while max(time.monotonic() - steady, time.time() - wall) < seconds:
        if stop.wait(TICK_SECONDS) or backup_folders.second_folder() != second:
            return


def _refresh_all(second: SecondFolder | None) -> list[BackupFault]:
    """Each folder is written from the database, so that one which fails doesn't hold up the other."""
    today = datetime.now().astimezone().date()
    faults: list[BackupFault] = []
    if first := backup_folders.first_folder():
        with _noting_fault(first, faults):
            first.mkdir(mode=0o700, exist_ok=True)
            refresh(first, today)
    if second:
        folder = Path(second.path)
        with _noting_fault(folder, faults):
            if not second.mark and folder.is_dir():
                second = backup_folders.adopt(folder)
            if second.is_plugged_in():
                refresh(folder, today)
            else:
                faults.append(
                    BackupFault(second.path, "unplugged", "it is missing, or isn't the same folder.")
                )
    return faults


@contextmanager
def _noting_fault(folder: Path, faults: list[BackupFault]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = error.__cause__ if isinstance(error, SetupError) and error.__cause__ else error
        is_full = getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        told = getattr(cause, "strerror", None) or first_line(cause)
        faults.append(BackupFault(str(folder), "full" if is_full else "other", told))


def refresh(folder: Path, day: date) -> None:
    """Rewrite the day's backup, unless the database is empty or unchanged: that would push out real ones."""
    path = folder / f"killbique-{day}.zip"
    with explained("No backup was made", path), snapshot():
        if not bulk_copy.hold_data():
            return
        stamp = stamp_of_database()
        if stamp in map(_stamp_of, backups_in(folder)):
            return
        for unfinished in folder.glob(f"{DRAFTS}*"):
            shutil.rmtree(unfinished)
        with drafted(path, comment=" ".join(stamp)):
            if path.exists() and _stamp_of(path).lineage != stamp.lineage:
                _set_aside(path)
        _prune(folder, path, stamp)


def _stamp_of(path: Path) -> Stamp:
    with suppress(OSError, zipfile.BadZipFile, ValueError, TypeError), zipfile.ZipFile(path) as archive:
        return Stamp(*archive.comment.decode().split())
    return Stamp("", "")


def _set_aside(path: Path) -> None:
    """Rename a backup from before a restore, a wipe or an upgrade, since it may be the only way back."""
    names = (path.with_stem(f"{path.stem}-earlier-{number}") for number in itertools.count(1))
    path.rename(next(name for name in names if not os.path.lexists(name)))


def _prune(folder: Path, newest: Path, stamp: Stamp) -> None:
    def day_of(path: Path) -> str:
        return path.name[: len("killbique-2026-01-01")]

    others = [path for path in backups_in(folder) if path != newest]
    # The newest backup's day is counted apart, since the clock may have been set back.
    days = sorted({day_of(path) for path in others} - {day_of(newest)})
    for path in others:
        is_outdated = day_of(path) == day_of(newest) and _stamp_of(path).lineage == stamp.lineage
        if day_of(path) in days[: 1 - DAYS_KEPT] or is_outdated:
            path.unlink()
