"""How far an import has got, for any worker to see.

An import is one transaction, so nothing that it writes shows before the end. Its connection's name does
show, in pg_stat_activity. That takes no second connection, and is cleared even if the worker dies.
"""

from uuid import UUID

from django.db import connection


def publish_progress(upload_id: UUID, share: float) -> None:
    """Call it inside the import's transaction."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT set_config('application_name', %s, true)", [f"{_name(upload_id)}{share:.2f}"])


def progress_of(upload_id: UUID) -> float | None:
    """None unless the import is under way."""
    name = _name(upload_id)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT max(application_name) FROM pg_stat_activity WHERE starts_with(application_name, %s)",
            [name],
        )
        (found,) = cursor.fetchone()
    return float(found.removeprefix(name)) if found else None


def _name(upload_id: UUID) -> str:
    return f"killbique import {upload_id.hex} "
