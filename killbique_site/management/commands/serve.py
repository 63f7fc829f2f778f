import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from killbique_site.console import tell
from killbique_site.database.access import migrate_if_needed, running_database
from killbique_site.errors import SetupError
from killbique_site.serving.listeners import listen, one_for_each_worker, trusted_proxies
from killbique_site.serving.ready_message import ready_message
from killbique_site.serving.supervisor import supervise, until_signalled, worker_count


class Command(BaseCommand):
    help = "Migrate the database, then serve the API, the web table and the admin until Ctrl-C."
    requires_system_checks = []  # they would load every view into a parent that serves none

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in.")
        parser.add_argument("--port", type=int, default=8000, help="8000 by default; 0 takes a free one.")
        parser.add_argument("--workers", type=int, help="Processes; by default, one for each core.")

    def handle(self, *args: Any, host: str, port: int, workers: int | None, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise SetupError(f"The port must be from 0 to 65535, not {port}.")
        if workers is not None and workers < 1:
            raise SetupError(f"--workers must be 1 or more, not {workers}.")
        trusted_proxies()  # so that a mistake is one line here, not a traceback in each worker
        with until_signalled(), listen(host, port) as first, running_database() as own:
            count = worker_count(workers)
            migrate_if_needed()
            greeting = "\n".join(ready_message(host, first.getsockname()[1], count))
            connection.close()
            supervise(one_for_each_worker(first, count), own, lambda: tell(greeting, sys.stdout))
