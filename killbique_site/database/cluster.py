"""The private Postgres cluster. Every command shares it: the first in starts it, the last out stops it."""

import fcntl
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Self

import psutil
import psycopg
from psycopg.pq import PGconn, Ping

from games.errors import first_line
from killbique_site.console import tell
from killbique_site.data_folder import make_folder
from killbique_site.database.address import NAME, PORT, SOCKET_NAME, private_url, socket_folder
from killbique_site.database.owner import Owner
from killbique_site.database.programs import server_programs
from killbique_site.errors import SetupError

PATIENCE_SECONDS = 300  # recovery after a crash can be long
ORPHAN_SECONDS = 10  # how long a killed server's children may keep a new one from starting
SILENT_SECONDS = 10  # a longer wait is explained
REFUSAL_SECONDS = 2  # so that a server which is dying isn't taken for one that refuses us
MAX_LOG_BYTES = 10_000_000
PLATFORM_SETTINGS = {
    # The default stops at the drive's cache, which a power cut empties.
    "darwin": {"wal_sync_method": "fsync_writethrough"},
    # systemd removes a user's POSIX shared memory when they log out.
    "linux": {"dynamic_shared_memory_type": "mmap"},
}


class Cluster:
    def __init__(self, folder: Path, settings: Mapping[str, str] | None = None) -> None:
        self.folder = folder
        self.files = folder / "postgres"
        self.log = folder / "postgres.log"
        self.sockets = socket_folder(folder)
        self.settings = dict(settings or {})

    def url(self, database: str = NAME) -> str:
        return private_url(self.folder, database)

    @contextmanager
    def in_use(self) -> Iterator[Self]:
        make_folder(self.folder)
        with self._open("users.lock") as users:
            try:
                with self._control():
                    fcntl.flock(users, fcntl.LOCK_SH)
                    self._start()
                yield self
            finally:
                with self._control(), suppress(BlockingIOError):
                    fcntl.flock(users, fcntl.LOCK_UN)
                    fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    self._stop()
                    fcntl.flock(users, fcntl.LOCK_UN)

    def revive(self) -> None:
        with self._control():
            self._start()

    def postmaster(self) -> psutil.Process | None:
        """The live server, if any. After a crash, the id in its file may be another program's."""
        process = self._named_in_pid_file()
        with suppress(OSError, psutil.Error):
            if process and (str(self.files) in process.cmdline() or self.files.samefile(process.cwd())):
                return process
        return None

    def _named_in_pid_file(self) -> psutil.Process | None:
        with suppress(OSError, ValueError, psutil.Error):
            return psutil.Process(int((self.files / "postmaster.pid").read_text().partition("\n")[0]))
        return None

    def _open(self, name: str) -> IO[bytes]:
        (self.folder / name).touch(mode=0o600)
        return (self.folder / name).open("ab")

    @contextmanager
    def _control(self) -> Iterator[None]:
        with self._open("control.lock") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def _start(self) -> None:
        began = hopeful_at = time.monotonic()
        launched: subprocess.Popen[bytes] | None = None
        has_explained = is_starting = False
        while obstacle := self._obstacle():
            waited = time.monotonic() - began
            # Postgres may have become ready since it answered "starting up".
            was_starting, is_starting = is_starting, self._may_be_starting()
            if was_starting or is_starting:
                hopeful_at = time.monotonic()
            elif time.monotonic() - hopeful_at > REFUSAL_SECONDS:
                raise SetupError(f"Can't connect to the private database: {obstacle}")
            if waited > PATIENCE_SECONDS:
                raise self._failure()
            if waited > SILENT_SECONDS and self.postmaster() and not has_explained:
                tell(f"Waiting for Postgres (see {self.log}): {obstacle}", sys.stderr)
                has_explained = True
            is_launching = launched is not None and launched.returncode is None
            if not is_launching and not self.postmaster():
                if launched and not (waited < ORPHAN_SECONDS and self._has_orphans()):
                    raise self._failure()
                launched, is_starting = self._launch(), True
            time.sleep(0.05)

    def _obstacle(self) -> str | None:
        """Why the database can't be used yet, if it can't."""
        if not self.postmaster():
            return "it is not running"
        try:
            with psycopg.connect(self.url("postgres"), autocommit=True, connect_timeout=5) as connection:
                if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [NAME]).rowcount:
                    connection.execute(f"CREATE DATABASE {NAME}")
        except psycopg.Error as error:
            return first_line(error)
        return None

    def _may_be_starting(self) -> bool:
        with suppress(OSError):
            if self.postmaster() and (self.files / "postmaster.pid").read_text().split()[-1:] == ["ready"]:
                # The status stays "ready" while Postgres recovers from the crash of one of its children.
                return PGconn.ping(f"{self.url('postgres')}&connect_timeout=5".encode()) == Ping.REJECT
        return True

    def _launch(self) -> subprocess.Popen[bytes]:
        owner = Owner.of(self.files)
        if not owner.can_reach(self.folder):
            raise SetupError(
                f"Postgres won't run as root, and its user can't reach {self.folder}. "
                "Set KILLBIQUE_DATA_DIR to a new folder in a place open to all, such as /var/lib/killbique."
            )
        version = int((self.files / "PG_VERSION").read_text()) if self.files.exists() else None
        programs = owner.within_reach(server_programs(version), self.folder)
        if self.log.exists() and self.log.stat().st_size > MAX_LOG_BYTES:
            self.log.replace(self.log.with_suffix(".log.old"))
        if version is None:
            self._create(owner, programs)
        owner.claim(self.sockets)
        if not self.postmaster():
            # Postgres would take a zombie, or another program with the old id, for a running server.
            # The socket's lock may outlive the other file, and name another process.
            (self.sockets / f"{SOCKET_NAME}.lock").unlink(missing_ok=True)
            if self._named_in_pid_file():
                (self.files / "postmaster.pid").unlink(missing_ok=True)
        settings = {
            **PLATFORM_SETTINGS.get(sys.platform, {}),
            **self.settings,
            "listen_addresses": "",
            "port": str(PORT),
            # A failed statement and its row may hold hands or a seed.
            "log_min_error_statement": "panic",
            "log_error_verbosity": "terse",
            "unix_socket_directories": f'"{self.sockets}"',
        }
        options = [f"--{name}={value}" for name, value in settings.items()]
        with self._open(self.log.name) as log:
            process = owner.spawn([programs / "postgres", "-D", self.files, *options], log)
        threading.Thread(target=process.wait, daemon=True).start()  # so that it leaves no zombie
        return process

    def _create(self, owner: Owner, programs: Path) -> None:
        """Create the cluster under another name, so that an interrupted start leaves no half-made one."""
        draft = self.folder / "postgres.new"
        shutil.rmtree(draft, ignore_errors=True)
        owner.claim(draft)
        # Trust is safe here: the only way in is a socket in a private folder.
        options = ["-E", "UTF8", "--locale=C", "-U", NAME, "--auth-local=trust", "--auth-host=reject"]
        if self.settings.get("fsync") == "off":
            options.append("--no-sync")
        with self._open(self.log.name) as log:
            initdb = owner.spawn([programs / "initdb", "-D", draft, *options], log)
        try:
            if initdb.wait():
                raise self._failure()
        finally:
            initdb.terminate()
            initdb.wait()
        draft.rename(self.files)

    def _stop(self) -> None:
        if not (process := self.postmaster()):
            return
        with suppress(psutil.NoSuchProcess):
            process.send_signal(signal.SIGINT)  # a fast shutdown: it ends sessions, and saves everything
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.postmaster() and time.monotonic() < deadline:
            time.sleep(0.02)
        with suppress(OSError):
            self.sockets.rmdir()

    def _last_complaint(self) -> str:
        lines = self.log.read_text(errors="replace").splitlines()[-20:] if self.log.exists() else []
        complaints = [line for line in lines if any(word in line for word in ("FATAL", "PANIC", "error"))]
        return (complaints or lines or ["it doesn't answer"])[-1]

    def _has_orphans(self) -> bool:
        return "shared memory block" in self._last_complaint()

    def _failure(self) -> SetupError:
        return SetupError(f"Postgres did not start (see {self.log}): {self._last_complaint()}")
