import os
import socket
import sys
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from killbique_site.console import tell
from killbique_site.data_folder import data_folder
from killbique_site.database.access import migrate_if_needed, running_database
from killbique_site.database.cluster import Cluster
from killbique_site.database.daily_backups import daily_backups
from killbique_site.errors import SetupError
from killbique_site.serving.listeners import listen, one_for_each_worker, trusted_proxies
from killbique_site.serving.ready_message import EVERY_ADDRESS, ready_message
from killbique_site.serving.supervisor import supervise, until_signalled, worker_count


class Command(BaseCommand):
    help = "Migrate the database, then serve the API, the web table and the admin until Ctrl-C."
    requires_system_checks = []  # checks would load every view into the parent process

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="",
            help="0.0.0.0 lets other machines in. By default 127.0.0.1, until the admin lets them in.",
        )
        parser.add_argument("--port", type=int, default=8000, help="8000 by default; 0 takes a free one.")
        parser.add_argument("--workers", type=int, help="Processes; by default, one for each core.")

    def handle(self, *args: Any, host: str, port: int, workers: int | None, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise SetupError(f"The port must be from 0 to 65535, not {port}.")
        if workers is not None and workers < 1:
            raise SetupError(f"--workers must be 1 or more, not {workers}.")
        trusted_proxies()  # so that a mistake is one line here, not a traceback in each worker
        switch = None if host or settings.KILLBIQUE_PUBLIC_URL else data_folder() / "open-to-wifi"

        def wanted_host() -> str:
            return host or ("0.0.0.0" if switch and switch.exists() else "127.0.0.1")

        with until_signalled(), listen(address := wanted_host(), port) as listener, running_database() as own:
            count, port = worker_count(workers), listener.getsockname()[1]
            migrate_if_needed()
            settings.KILLBIQUE_SERVED_FROM = os.environ["_KILLBIQUE_SERVED_FROM"] = str(data_folder())
            with daily_backups():
                os.environ["_KILLBIQUE_WIFI_SWITCH"] = str(switch or "")
                while True:
                    _serve(listener, address, count, own, wanted_host)
                    listener = listen(address := wanted_host(), port)


def _serve(
    listener: socket.socket, host: str, count: int, own: Cluster | None, wanted_host: Callable[[], str]
) -> None:
    """Serve on this listener until the Wi-Fi switch asks for another host."""
    # In a container, the addresses that it sees as its own aren't those that phones use.
    os.environ["_KILLBIQUE_OPENED_TO_WIFI"] = str(
        host in EVERY_ADDRESS and (own is not None or bool(os.environ["_KILLBIQUE_WIFI_SWITCH"]))
    )
    greeting = "\n".join(ready_message(host, listener.getsockname()[1], count))
    connection.close()
    listeners = one_for_each_worker(listener, count)
    supervise(listeners, own, lambda: tell(greeting, sys.stdout), while_=lambda: wanted_host() == host)
