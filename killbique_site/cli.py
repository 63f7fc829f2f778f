"""The `killbique` command: Django's own, with the database started and migrated around it."""

import errno
import gc
import os
import signal
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib.metadata import version
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands

from games.errors import first_line
from games.services.common.failures import DATABASE_AWAY
from killbique_site import environment
from killbique_site.data_folder import ensure_secret_key
from killbique_site.database.access import migrate_if_needed, running_database, schema_lock
from killbique_site.database.contents import refuse_unless_usable
from killbique_site.errors import SetupError

NEED_NO_DATA = {
    "arena",
    "compilemessages",
    "diffsettings",
    "draw_tables",
    "findstatic",
    "makemessages",
    "makemigrations",
    "spectacular",
}
NEED_ONLY_THE_KEY = {"check", "serve"}  # serve takes its port first, then starts the database itself
LEAVE_THE_SCHEMA_ALONE = {"backup", "dbshell", "migrate", "restore", "showmigrations", "sqlmigrate"}


@contextmanager
def prepared_for(command: str) -> Iterator[None]:
    if not environment.text("KILLBIQUE_SECRET_KEY"):
        settings.SECRET_KEY = ensure_secret_key()
    if command in NEED_ONLY_THE_KEY:
        yield
        return
    from games.models.clock import follow_database_clock  # needs Django's apps loaded

    with running_database():
        follow_database_clock()
        if command not in LEAVE_THE_SCHEMA_ALONE:
            migrate_if_needed()
        elif command in ("backup", "migrate"):
            refuse_unless_usable()
        with schema_lock() if command == "migrate" else nullcontext():
            yield


def run(arguments: list[str]) -> None:
    command = arguments[0] if arguments else "help"
    if command in ("--version", "version"):
        print(version("killbique"))
        return
    django.setup()
    gc.freeze()  # or the collector takes Django apart at exit, which is a fifth of a short command
    if command == "makemigrations":  # it works without a database too
        warnings.filterwarnings("ignore", "Got an error checking a consistent migration history")
    needs_data = command in get_commands().keys() - NEED_NO_DATA and not {"-h", "--help"} & set(arguments)
    with prepared_for(command) if needs_data else nullcontext():
        execute_from_command_line([Path(sys.argv[0]).name, *arguments])


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "killbique_site.settings")
    signal.signal(
        signal.SIGTERM, lambda number, _frame: sys.exit(128 + number)
    )  # exit cleanly, so that Postgres is stopped
    try:
        run(sys.argv[1:])
    except (ImproperlyConfigured, SetupError) as error:
        sys.exit(str(error))
    except DATABASE_AWAY as error:
        sys.exit(f"The database failed: {first_line(error)}")
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EROFS):
            raise
        sys.exit(f"Can't write {error.filename or 'a file'}: {error.strerror}.")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
