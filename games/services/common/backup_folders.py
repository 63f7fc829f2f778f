"""Where the daily backups go, and which of them failed.

`serve` makes them, and its workers show them. They share two small files in the data folder, and not rows,
since a restore must not bring back another machine's folder.
"""

import json
import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.utils.translation import gettext as _

from games.errors import invalid

DAYS_KEPT = 14


@dataclass(frozen=True, slots=True)
class SecondFolder:
    path: str
    mark: str = ""  # the name of an empty marker file in the folder; empty until the folder is seen
    is_from_setting: bool = False

    def is_plugged_in(self) -> bool:
        """Whether the marker file is there: an unplugged stick can leave an empty folder in its place."""
        return bool(self.mark) and Path(self.path, self.mark).exists()


@dataclass(frozen=True, slots=True)
class BackupFault:
    folder: str
    kind: Literal["unplugged", "full", "other"]
    cause: str = ""


def backups_in(folder: Path) -> list[Path]:
    """The folder's daily backups, oldest first. A file that someone has renamed is left out."""
    return sorted(
        [*folder.glob("killbique-????-??-??.zip"), *folder.glob("killbique-????-??-??-earlier-*.zip")]
    )


def first_folder() -> Path | None:
    """The default backup folder, which only the private Postgres has."""
    return _state("backups") if settings.KILLBIQUE_PRIVATE_POSTGRES else None


def second_folder() -> SecondFolder | None:
    stored = None
    if settings.KILLBIQUE_SERVED_FROM:
        with suppress(OSError, ValueError, TypeError):
            stored = SecondFolder(**json.loads(_state("second-backup-folder.json").read_text()))
    if named := settings.KILLBIQUE_BACKUP_DIR:
        return stored if stored and stored.path == named else SecondFolder(named, is_from_setting=True)
    return None if stored and stored.is_from_setting else stored


def choose_second_folder(*, path: str) -> None:
    """Set where backups are copied. An empty path stops the copies, and leaves those already made."""
    if not path:
        _state("second-backup-folder.json").unlink(missing_ok=True)
        return
    folder = Path.home() / path[2:] if path.startswith("~/") else Path(path)
    try:
        if not (folder.is_absolute() and folder.is_dir()):
            raise invalid("folder", _("There is no such folder. Plug the stick in, and give its whole path."))
        if folder.resolve().is_relative_to(settings.KILLBIQUE_SERVED_FROM):
            raise invalid("folder", _("This is Kill Bique's own folder. Give one that is kept elsewhere."))
        adopt(folder)
    except OSError as error:
        detail = _("Kill Bique can't write there: %(cause)s") % {"cause": error.strerror}
        raise invalid("folder", detail) from error


def adopt(folder: Path) -> SecondFolder:
    chosen = SecondFolder(
        str(folder), f".killbique-{secrets.token_hex(4)}", bool(settings.KILLBIQUE_BACKUP_DIR)
    )
    (folder / chosen.mark).touch()
    _store("second-backup-folder.json", asdict(chosen))
    return chosen


def backup_faults() -> list[BackupFault]:
    """The failures of the latest backup, in the folders that are still in use."""
    first, second = first_folder(), second_folder()
    in_use = [str(folder) for folder in (first, second and second.path) if folder]
    if not (in_use and settings.KILLBIQUE_SERVED_FROM):
        return []
    stored = _stored_faults()
    if stored is None:
        return [BackupFault(settings.KILLBIQUE_SERVED_FROM, "full")]
    return [fault for fault in stored if fault.folder in in_use]


def record_faults(faults: list[BackupFault]) -> None:
    """Store the failures. On a full disk the file can only be removed, so no file means a full disk."""
    if faults != _stored_faults():
        try:
            _store("backup-faults.json", [asdict(fault) for fault in faults])
        except OSError:
            with suppress(OSError):
                _state("backup-faults.json").unlink()


def _stored_faults() -> list[BackupFault] | None:
    with suppress(OSError, ValueError, TypeError):
        return [BackupFault(**fault) for fault in json.loads(_state("backup-faults.json").read_text())]
    return None


def _state(name: str) -> Path:
    return Path(settings.KILLBIQUE_SERVED_FROM, name)


def _store(name: str, value: object) -> None:
    draft = _state(f"{name}.{secrets.token_hex(4)}")
    try:
        draft.write_text(json.dumps(value))
        draft.replace(_state(name))
    finally:
        draft.unlink(missing_ok=True)
