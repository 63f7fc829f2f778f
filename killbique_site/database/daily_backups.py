"""A backup of the private Postgres on each day that the server runs, since nobody else looks after it."""

import logging
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path

from django.db import connection

from games.services.common.failures import contained
from killbique_site.data_folder import data_folder
from killbique_site.database import bulk_copy
from killbique_site.database.backups import back_up
from killbique_site.errors import SetupError

KEPT = 14
CHECK_SECONDS = 900

logger = logging.getLogger("killbique")


@contextmanager
def daily_backups() -> Iterator[Path]:
    """Gives their folder."""
    folder, stop = data_folder() / "backups", threading.Event()

    def keep_up() -> None:
        while not stop.is_set():
            with contained("The daily backup"):
                back_up_once_on(datetime.now().astimezone().date(), folder)
            connection.close()
            stop.wait(CHECK_SECONDS)

    threading.Thread(target=keep_up, daemon=True).start()
    try:
        yield folder
    finally:
        stop.set()


def back_up_once_on(day: date, folder: Path) -> None:
    """An empty database isn't saved, so that it can't push the real backups out."""
    path = folder / f"killbique-{day}.zip"
    if path.exists() or not bulk_copy.hold_data():
        return
    folder.mkdir(mode=0o700, exist_ok=True)
    for unfinished in folder.glob(".backup-*"):
        shutil.rmtree(unfinished)
    try:
        back_up(path)
    except SetupError as error:
        logger.error("%s", error)
        return
    for old in sorted(folder.glob("killbique-????-??-??.zip"))[:-KEPT]:
        if old != path:  # the clock may have been set back
            old.unlink()
