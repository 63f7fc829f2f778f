"""Real `killbique serve` processes on throwaway databases, for tests and benchmarks.

with throwaway_postgres() as postgres, Server(postgres.new_database()) as server:
    httpx.get(f"{server.url}/healthz")
"""

import fcntl
import itertools
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psutil
import psycopg

from killbique_site.data_folder import make_folder
from killbique_site.database.cluster import Cluster
from tests.support.waiting import wait_for

KILLBIQUE = (sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py"))
NOT_DURABLE = {"fsync": "off", "full_page_writes": "off", "max_connections": "300"}
QUICK_PASSWORDS = {"DJANGO_SETTINGS_MODULE": "tests.quick_passwords"}


def scratch_folder() -> Path:
    """Unlike pytest's tmp_path, Postgres's user can reach it when we are root."""
    folder = Path(tempfile.mkdtemp(prefix="killbique-test-")).resolve()
    folder.chmod(0o711)
    return folder


def clean_environment() -> dict[str, str]:
    ours = ("KILLBIQUE_", "DATABASE_URL", "DJANGO_")
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(ours) or name == "KILLBIQUE_POSTGRES_BIN"
    }


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Server:
    """With no `database_url`, it runs a private Postgres of its own, which is slower to start."""

    def __init__(
        self,
        database_url: str | None = None,
        *,
        env: Mapping[str, str] | None = None,
        workers: int | None = 1,  # None leaves the choice to the server
        port: int = 0,
        program: Sequence[str] = KILLBIQUE,
    ) -> None:
        self.folder = scratch_folder()
        self.env = clean_environment() | {
            "KILLBIQUE_DATA_DIR": str(self.folder / "data"),
            "KILLBIQUE_RATE_LIMITS": "off",
            "DATABASE_URL": database_url or "",
            **(env or {}),
        }
        self.cluster = Cluster(Path(self.env["KILLBIQUE_DATA_DIR"]))
        self.database_url = database_url or self.cluster.url()
        self.workers, self.port, self.program = workers, port, program
        self.log_path = self.folder / "serve.log"
        self.log_path.touch()
        self.process: subprocess.Popen[bytes] | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def pid(self) -> int:
        assert self.process, "The server was never started."
        return self.process.pid

    @property
    def log(self) -> str:
        return self.log_path.read_text(errors="replace")

    def worker_processes(self) -> list[psutil.Process]:
        found = []
        for child in psutil.Process(self.pid).children():
            with suppress(psutil.NoSuchProcess):
                if "killbique_site.serving.worker" in child.cmdline():
                    found.append(child)
        return found

    def start(self) -> Self:
        """Returns once every worker serves. After a stop or a kill, it takes the same port again."""
        already = len(self.log)
        options = ["--port", str(self.port), *(["--workers", str(self.workers)] if self.workers else [])]
        with self.log_path.open("ab") as log:
            process = self.process = subprocess.Popen(
                [*self.program, "serve", *options],
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

        def announced() -> re.Match[str] | None:
            if process.poll() is not None:
                raise RuntimeError(f"The server ended with status {process.returncode}:\n{self.log}")
            return re.search(r"Admin +http://127\.0\.0\.1:(\d+)/", self.log[already:])

        self.port = int(wait_for(announced, "the server to start", seconds=180)[1])
        return self

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Signals the parent alone, waits for it and its workers to end, and gives its exit status."""
        assert self.process, "The server was never started."
        if self.process.poll() is None:
            workers = self.worker_processes()
            self.process.send_signal(how)
            self.process.wait(90)
            wait_for(lambda: not any(map(is_alive, workers)), "the workers to end")
        return self.process.returncode

    def kill(self) -> None:
        self.stop(signal.SIGKILL)

    def restart(self) -> None:
        self.stop()
        self.start()

    def run(
        self, *arguments: str | Path, env: Mapping[str, str] | None = None, check: bool = True
    ) -> subprocess.CompletedProcess[str]:
        """Another `killbique` command on the same data, whether or not the server is running."""
        done = subprocess.run(
            [*self.program, *arguments],
            env=self.env | dict(env or {}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if check and done.returncode:
            raise RuntimeError(f"killbique {arguments[0]} failed:\n{done.stdout}{done.stderr}")
        return done

    def sql(self, statement: str, parameters: Sequence[object] | None = None) -> list[tuple[Any, ...]]:
        with psycopg.connect(self.database_url, autocommit=True) as connection:
            cursor = connection.execute(statement, parameters)
            return cursor.fetchall() if cursor.description else []

    def close(self) -> None:
        if self.process:
            self.stop()
        if self.cluster.postmaster():  # left by a kill
            with self.cluster.in_use():
                pass
        shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_error: object) -> None:
        self.close()


class Postgres:
    def __init__(self, cluster: Cluster, *, is_migrated: bool = False) -> None:
        self.cluster, self._is_migrated = cluster, is_migrated
        self._numbers = itertools.count(1)

    def migrate(self) -> None:
        with closing(Server(self.cluster.url())) as migrator:
            migrator.run("migrate", "--skip-checks")
        self._is_migrated = True

    def new_database(self, *, migrated: bool = True) -> str:
        """Copying a migrated database is much quicker than migrating another."""
        if migrated and not self._is_migrated:
            self.migrate()
        name, template = f"database_{next(self._numbers)}", "killbique" if migrated else "template0"
        with psycopg.connect(self.cluster.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.cluster.url(name)


class ClusterTemplate:
    """A migrated cluster's files, made by the first process that asks for them in this folder."""

    def __init__(self, folder: Path) -> None:
        self.files = folder / "cluster-template"

    def copy_to(self, cluster: Cluster) -> None:
        with self.files.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not self.files.exists():
                self._make()
        make_folder(cluster.folder)
        _copy_with_owner(self.files, cluster.files)

    def _make(self) -> None:
        folder = scratch_folder()
        try:
            with Cluster(folder, NOT_DURABLE).in_use() as cluster:
                Postgres(cluster).migrate()
            _copy_with_owner(cluster.files, self.files)
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _copy_with_owner(source: Path, target: Path) -> None:
    subprocess.run(["cp", "-Rp", source, target], check=True)


@contextmanager
def throwaway_postgres(
    *, durable: bool = False, template: ClusterTemplate | None = None
) -> Iterator[Postgres]:
    """`durable` keeps the settings of a real private cluster, as a benchmark must."""
    folder = scratch_folder()
    try:
        cluster = Cluster(folder, {} if durable else NOT_DURABLE)
        if template:
            template.copy_to(cluster)
        with cluster.in_use():
            yield Postgres(cluster, is_migrated=bool(template))
    finally:
        shutil.rmtree(folder, ignore_errors=True)
