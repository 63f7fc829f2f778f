"""Reading a request's body, chunked or not, under a size limit and a deadline, before it gets a thread."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple, TypeVar

from django import db
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.http.cookie import parse_cookie
from django.utils.translation import gettext as _

from games.api.json_bodies import too_large
from games.errors import Refusal
from killbique_site.http.types import Environ, Receive

UPLOAD_SECONDS = 300
UPLOADS_AT_ONCE = 4  # in one process, since each is held in memory
_LINGER_SECONDS = 1

T = TypeVar("T")


class ClientGone(Exception):
    pass


class TurnedAway(Exception):
    """A refused body. It holds a function that words the refusal, since the event loop has no language."""

    def __init__(self, refusal: Callable[[], Refusal]) -> None:
        self.refusal = refusal


class Allowance(NamedTuple):
    size: int
    seconds: int


def overloaded() -> Refusal:
    return Refusal("unavailable", _("The server is too busy. Try again in a moment."))


class Allowances:
    def __init__(self) -> None:
        self._uploads = 0

    @contextmanager
    def of(self, environ: Environ, *, may_upload: bool) -> Iterator[Allowance]:
        if not environ["PATH_INFO"].startswith("/admin/"):
            yield Allowance(settings.KILLBIQUE_MAX_BODY_BYTES, settings.KILLBIQUE_BODY_SECONDS)
        elif not may_upload:
            yield Allowance(settings.DATA_UPLOAD_MAX_MEMORY_SIZE, settings.KILLBIQUE_BODY_SECONDS)
        elif self._uploads >= UPLOADS_AT_ONCE:
            raise TurnedAway(overloaded)
        else:
            self._uploads += 1
            try:
                yield Allowance(settings.KILLBIQUE_MAX_UPLOAD_BYTES, UPLOAD_SECONDS)
            finally:
                self._uploads -= 1


def is_large_upload(environ: Environ) -> bool:
    is_form = environ["PATH_INFO"].startswith("/admin/") and "multipart/" in environ.get("CONTENT_TYPE", "")
    return is_form and int(environ.get("CONTENT_LENGTH", 2**63)) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE


def is_signed_in(environ: Environ) -> bool:
    """Checked before the body is read, so that strangers can't take up the few places for uploads."""
    db.close_old_connections()
    session_key = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
    return SESSION_KEY in SessionStore(session_key)


async def read_body(environ: Environ, receive: Receive, allowance: Allowance) -> bytes:
    announced = int(environ.get("CONTENT_LENGTH", 0))
    if announced > allowance.size:
        raise TurnedAway(partial(too_large, allowance.size))
    if not announced and "HTTP_TRANSFER_ENCODING" not in environ:
        return b""
    body = bytearray()
    try:
        async with asyncio.timeout(allowance.seconds):
            while True:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ClientGone
                body += message["body"]
                if len(body) > allowance.size:
                    raise TurnedAway(partial(too_large, allowance.size))
                if not message["more_body"]:
                    return bytes(body)
    except TimeoutError:
        raise TurnedAway(partial(_too_slow, allowance.seconds)) from None


def _too_slow(seconds: int) -> Refusal:
    detail = _("The request's body took over %(seconds)d seconds to arrive.")
    return Refusal("request_timeout", detail % {"seconds": seconds})


async def unless_gone(
    work: Coroutine[None, None, T],
    receive: Receive,
    has_begun: Callable[[], bool] = bool,
    tell: Callable[[], object] = bool,
) -> T:
    """Gives up a request whose client leaves, unless it `has_begun` on a thread.

    A thread can't be stopped, so `tell` lets it know, and it is waited for.
    """

    async def leaving() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        tell()

    served, gone = asyncio.create_task(work), asyncio.create_task(leaving())
    try:
        await asyncio.wait([served, gone], return_when=asyncio.FIRST_COMPLETED)
        if not (served.done() or has_begun()):
            raise ClientGone
        return await served
    finally:
        served.cancel()
        gone.cancel()


async def linger(receive: Receive) -> None:
    """Discard a refused body for a moment. Closing on unread bytes could lose the client its answer."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass
