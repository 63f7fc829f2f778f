"""The folder that holds the secret key and the private database."""

import fcntl
import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import platformdirs

from killbique_site import environment
from killbique_site.errors import SetupError


def is_root() -> bool:
    return os.geteuid() == 0


def data_folder() -> Path:
    default = "/var/lib/killbique" if is_root() else platformdirs.user_data_dir("killbique")
    return Path(os.path.realpath(Path(environment.text("KILLBIQUE_DATA_DIR", default)).expanduser()))


def make_folder(folder: Path) -> None:
    """Make the folder and its missing parents. A folder that already exists keeps its permissions."""
    try:
        for missing in reversed([path for path in (folder, *folder.parents) if not path.is_dir()]):
            missing.mkdir(exist_ok=True)
            # Postgres won't run as root, so its user must be able to pass through root's folders.
            missing.chmod(0o711 if is_root() else 0o700)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SetupError(
            f"Can't write in {folder} ({error.strerror}). Set KILLBIQUE_DATA_DIR to another folder."
        ) from error


def flush_to_drive(file: IO[Any]) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # where fsync stops at the drive's cache
        with suppress(OSError):  # a network volume doesn't offer it
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)


def stored_secret_key() -> str:
    """The stored key, or "" until a command has made one, so that importing the settings writes nothing."""
    try:
        return (data_folder() / "secret_key").read_text().strip()
    except OSError:
        return ""


def ensure_secret_key() -> str:
    path = data_folder() / "secret_key"
    make_folder(path.parent)
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            flush_to_drive(draft)
            os.link(draft.name, path)  # of two first starts, one wins, and the file is never half written
    if key := stored_secret_key():
        return key
    raise SetupError(f"{path} is empty or can't be read. Remove it, or set KILLBIQUE_SECRET_KEY.")
