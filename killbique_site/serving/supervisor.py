"""Keeps the workers and the private Postgres alive.

uvicorn's own supervisor kills a worker too busy to answer its ping, and its workers outlive it.
"""

import logging
import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings

from killbique_site.database.access import connect
from killbique_site.database.cluster import Cluster
from killbique_site.errors import SetupError

logger = logging.getLogger(__name__)

SPARE_CONNECTIONS = 5  # for commands, backups and psql
OPEN_FILES = 65_536
WATCH_SECONDS = 0.25
RETRY_SECONDS = 5
STOP_SECONDS = 3

# reserved_connections came with Postgres 16. A superuser is exempt from the last two limits.
_TIGHTEST_LIMIT = """
    SELECT 'max_connections', current_setting('max_connections')::int
        - current_setting('superuser_reserved_connections')::int
        - coalesce(current_setting('reserved_connections', true)::int, 0)
    UNION ALL SELECT 'the role''s CONNECTION LIMIT', rolconnlimit FROM pg_roles
        WHERE rolname = session_user AND rolconnlimit >= 0 AND NOT rolsuper
    UNION ALL SELECT 'the database''s CONNECTION LIMIT', datconnlimit FROM pg_database
        WHERE datname = current_database() AND datconnlimit >= 0 AND current_setting('is_superuser') = 'off'
    ORDER BY 2 LIMIT 1
"""


@contextmanager
def until_signalled() -> Iterator[None]:
    """The first signal unwinds the block, which stops what it started. Later signals are ignored."""
    signals = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup ignores SIGHUP
        signals.append(signal.SIGHUP)

    def unwind(_number: int, _frame: object) -> None:
        for each in signals:
            signal.signal(each, signal.SIG_IGN)
        raise KeyboardInterrupt

    for each in signals:
        signal.signal(each, unwind)
    with suppress(KeyboardInterrupt):
        yield


def worker_count(asked: int | None) -> int:
    """One worker a core unless asked otherwise, and never more than the database has connections for."""
    with connect() as connection:
        [(limit, allowed)] = connection.execute(_TIGHTEST_LIMIT)
    each: int = settings.KILLBIQUE_CONNECTIONS_PER_WORKER
    room = max(1, (int(allowed) - SPARE_CONNECTIONS) // each)
    if asked and asked > room:
        raise SetupError(
            f"{asked} workers need {asked * each} database connections, and Postgres allows {allowed}, "
            f"of which {SPARE_CONNECTIONS} are kept for commands. Ask for fewer workers, or raise {limit}."
        )
    if allowed < each:
        logger.warning("A worker needs %d connections: raise %s, or some requests will get 503.", each, limit)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return asked or min(cores, room)


class WorkerProcess:
    def __init__(self, listener: socket.socket) -> None:
        self.listener = listener
        self.line, far_end = socket.socketpair()
        with far_end:
            inherited = [listener.fileno(), far_end.fileno()]
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "killbique_site.serving.worker", *map(str, inherited)],
                stdin=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                pass_fds=inherited,
                process_group=0,  # Ctrl-C reaches the parent alone, and a worker's children end with it
            )

    def wait_until_ready(self) -> None:
        if not self.line.recv(16):
            raise SetupError("A worker failed to start. The lines above say why.")

    def bury(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.line.close()


@contextmanager
def _workers_environment() -> Iterator[None]:
    # Each stream is an open file, and the usual allowance is 1,024.
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(most, OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
    os.environ.setdefault("MALLOC_ARENA_MAX", "2")  # else glibc keeps each thread's peak apart
    with ExitStack() as folders:
        if settings.KILLBIQUE_METRICS_TOKEN:  # so that any worker can report the counts of all
            shared = folders.enter_context(tempfile.TemporaryDirectory(prefix="killbique-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = shared
        yield


@_workers_environment()
def supervise(
    listeners: list[socket.socket],
    cluster: Cluster | None,
    on_ready: Callable[[], None],
    *,
    while_: Callable[[], bool],
) -> None:
    """Runs until `while_` is false, or until an exception, which is how a signal arrives."""
    workers: list[WorkerProcess] = []
    try:
        workers.extend(WorkerProcess(listener) for listener in listeners)
        for worker in workers:
            worker.wait_until_ready()
        on_ready()
        while while_():
            time.sleep(WATCH_SECONDS)
            _replace_the_dead(workers)
            if cluster and not cluster.postmaster():
                _revive(cluster)
    finally:
        for listener in listeners:
            listener.close()
        _stop(workers)


def _replace_the_dead(workers: list[WorkerProcess]) -> None:
    for place, worker in enumerate(workers):
        if (status := worker.process.poll()) is not None:
            logger.warning("Worker %d ended with status %d. Starting another.", worker.process.pid, status)
            worker.bury()
            workers[place] = WorkerProcess(worker.listener)


def _revive(cluster: Cluster) -> None:
    logger.warning("Postgres has stopped. Starting it again.")
    try:
        cluster.revive()
    except (SetupError, OSError) as error:
        logger.error("%s", error)
        time.sleep(RETRY_SECONDS)


def _stop(workers: list[WorkerProcess]) -> None:
    for worker in workers:
        worker.process.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for worker in workers:
        with suppress(subprocess.TimeoutExpired):
            worker.process.wait(max(0, deadline - time.monotonic()))
        worker.bury()
