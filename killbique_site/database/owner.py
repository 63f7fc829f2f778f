"""The system user who runs the private Postgres: ourselves, unless we are root, whom Postgres refuses."""

import os
import pwd
import shutil
import stat
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self

from killbique_site.data_folder import is_root
from killbique_site.database.programs import Programs
from killbique_site.errors import SetupError


@dataclass(frozen=True, slots=True)
class Owner:
    uid: int
    gid: int

    @classmethod
    def of(cls, cluster: Path) -> Self:
        if cluster.exists():
            made = cluster.stat()
            if not is_root() and made.st_uid != os.geteuid():
                raise SetupError(f"{cluster} belongs to another user. Run this command as that user.")
            return cls(made.st_uid, made.st_gid)
        if not is_root():
            return cls(os.geteuid(), os.getegid())
        for name in ("postgres", "nobody"):
            with suppress(KeyError):
                user = pwd.getpwnam(name)
                return cls(user.pw_uid, user.pw_gid)
        raise SetupError("Postgres won't run as root, and there is no user named postgres or nobody.")

    def spawn(self, command: Sequence[str | Path], log: IO[bytes] | None = None) -> subprocess.Popen[bytes]:
        """Start a program in its own session, so that Ctrl-C doesn't stop a database that others use."""
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd="/",
            env={name: value for name, value in os.environ.items() if not name.startswith("PG")}
            | {"LC_ALL": "C"},
            start_new_session=True,
            user=self.uid if is_root() else None,
            group=self.gid if is_root() else None,
            extra_groups=[] if is_root() else None,
        )

    def can_reach(self, path: Path) -> bool:
        return not is_root() or self.spawn(["/bin/sh", "-c", 'test -x "$0"', path]).wait() == 0

    def claim(self, folder: Path) -> None:
        """Make a folder that only this user can enter, or check that it is one."""
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700)
            os.chown(folder, self.uid, self.gid)
        found = folder.lstat()
        if not stat.S_ISDIR(found.st_mode) or found.st_uid != self.uid or found.st_mode & 0o077:
            raise SetupError(f"{folder} must be a folder that only Postgres's user can enter. Remove it.")

    def within_reach(self, programs: Programs, data_folder: Path) -> Path:
        """The folder to run the programs from: a copy, if Postgres's user can't reach the originals."""
        if self.can_reach(programs.folder / "postgres"):
            return programs.folder
        prefix = programs.folder.parent
        copy = data_folder / f"programs-{programs.version}"
        # A wheel keeps its shared libraries beside its package, where the programs look for them.
        libraries = list(prefix.parent.parent.glob(f"{prefix.parent.name}.libs"))
        inner = Path(prefix.parent.name, prefix.name)
        if not copy.exists():
            draft = data_folder / "programs.new"
            shutil.rmtree(draft, ignore_errors=True)
            for part in ("bin", "lib", "share"):
                shutil.copytree(prefix / part, draft / inner / part, symlinks=True)
            for folder in libraries:
                shutil.copytree(folder, draft / folder.name, symlinks=True)
            for path in (draft, *draft.rglob("*")):
                os.chown(path, self.uid, self.gid, follow_symlinks=False)
            draft.rename(copy)
        return next(copy.glob("*/*/bin"))
