"""Whether the network dropped a request's connection. ASGI doesn't tell that from a client's hang-up."""

from collections.abc import Mapping
from typing import Any

_FAILED = "killbique.network_failed"


def note_loss(scope: Any, error: Exception | None) -> None:
    # A client that hangs up with bytes unread causes a ConnectionError.
    scope[_FAILED] = error is not None and not isinstance(error, ConnectionError)


def network_failed(scope: Mapping[str, Any]) -> bool:
    return bool(scope.get(_FAILED))
