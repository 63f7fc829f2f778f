import select
from types import TracebackType

from django.db import OperationalError
from django.db.backends.postgresql import base
from django.db.utils import DatabaseErrorWrapper
from django.utils.functional import cached_property

from games.services.common.refused_writes import REFUSALS, refused_writes
from killbique_site.database.backend.client import DatabaseClient

_READ_ONLY_SIGNS = (b"default_transaction_read_only", b"in_hot_standby")


class _Errors(DatabaseErrorWrapper):
    wrapper: base.DatabaseWrapper

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        """Every statement passes here, so this is where a refused write becomes an outage."""
        if isinstance(error, REFUSALS):
            refused_writes.note()
            self.wrapper.close_at = 0  # a session can stay read-only after its database no longer is
            raise OperationalError(*error.args) from error
        super().__exit__(kind, error, trace)


class DatabaseWrapper(base.DatabaseWrapper):
    client_class = DatabaseClient

    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return _Errors(self)

    def is_usable(self) -> bool:
        """Check with no round trip: Postgres sends nothing on an idle connection, unless to close it."""
        if self.connection is None or self.connection.closed:
            return False
        is_read_only = b"on" in map(self.connection.pgconn.parameter_status, _READ_ONLY_SIGNS)
        if is_read_only and not refused_writes.is_ongoing:
            return False
        waiting = select.poll()
        waiting.register(self.connection.fileno(), select.POLLIN)
        return not waiting.poll(0)
