from collections.abc import Awaitable, Callable
from typing import IO, Any, NamedTuple

from games.api.handover import Handover

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Environ = dict[str, Any]
Headers = list[tuple[str, str]]


class Answer(NamedTuple):
    status: int
    headers: Headers
    body: bytes | IO[bytes] = b""  # a file is closed once it is sent
    handover: Handover | None = None
