"""The way of every request: read it whole, give it a thread or refuse it, send the answer, note it."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from typing import IO, NamedTuple, TypeVar

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest
from django.utils import translation

from games.api.handover import Wait
from games.live import metrics
from games.live.freezes import FreezeWatch
from games.live.hub import Hub
from games.live.thread_pools import ThreadPool
from games.queries.clubs.revisions import asked_at
from games.spreadsheets.formats.budget import client_gone
from killbique_site import logs
from killbique_site.http import bridge, cors
from killbique_site.http.bodies import (
    Allowances,
    ClientGone,
    TurnedAway,
    is_large_upload,
    is_signed_in,
    linger,
    overloaded,
    read_body,
    unless_gone,
)
from killbique_site.http.callers import Caller, Callers
from killbique_site.http.lanes import Lanes
from killbique_site.http.long_work import LongWork
from killbique_site.http.middleware import refusal_at
from killbique_site.http.routing import API_PREFIX, Route, route_of
from killbique_site.http.streaming import carry
from killbique_site.http.types import Answer, Environ, Headers, Receive, Scope, Send

_CLOSE = ("Connection", "close")
_LIMITED_SECONDS = 0.5  # before a 429 is sent, so that a loop which ignores it still slows down
_PART_BYTES = 65536
_READS = ("GET", "HEAD")
_LONG_POOLS = ("readers", "pages", "imports")

T = TypeVar("T")


class Queue(NamedTuple):
    pool: ThreadPool
    seconds: float  # how long a request may wait for a thread
    rest: float  # see `Lanes.turn`. At 4, a caller with a backlog gets a fifth of one thread's time.

    async def run(self, job: Callable[[], T], seconds: float) -> T:
        if self.pool.load >= settings.KILLBIQUE_MAX_WAITING_REQUESTS:
            raise TurnedAway(overloaded)
        return await self.pool.run_within(seconds, job)


@dataclass(slots=True)
class _Request:
    environ: Environ
    route: Route
    caller: Caller
    is_write: bool
    body: bytes = b""
    has_begun: bool = False


class Gate:
    def __init__(self, handler: WSGIHandler, hub: Hub, watch: FreezeWatch) -> None:
        self._handler, self._hub, self._watch = handler, hub, watch
        self._allowances, self._long_work = Allowances(), LongWork()
        # Separate queues, so that no long import, rush of logins or hall of phones holds up a move or an
        # organiser. A whole hall is one address to the readers and to sign-ins, so those rest less.
        self._queues = {
            "api": Queue(ThreadPool("api"), 10, rest=4),
            "passwords": Queue(ThreadPool("passwords"), 30, rest=1),
            "pages": Queue(ThreadPool("pages", waits_for_locks=True), 60, rest=4),
            "imports": Queue(ThreadPool("imports", waits_for_locks=True), 60, rest=4),
            "readers": Queue(ThreadPool("readers", waits_for_locks=True), 20, rest=1),
        }
        self._lanes = Lanes(self._queues["api"].pool)
        self._callers = Callers(self._lanes)
        self.pools = [queue.pool for queue in self._queues.values()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()
        environ = bridge.environ_of(scope)
        route, is_api = route_of(scope["path"]), scope["path"].startswith(API_PREFIX)
        client_gone.set(None)  # the next request on a connection may inherit this context
        asked_at.set(time.monotonic() if scope["method"] in _READS else None)
        request_id = logs.begin_request(environ.get("HTTP_X_REQUEST_ID", ""))
        try:
            answer = (is_api and cors.preflight(environ)) or await self._answer(environ, route, receive)
        except ClientGone:
            return
        if answer.status == 429:
            await asyncio.sleep(_LIMITED_SECONDS)
        headers = [
            *answer.headers,
            ("X-Request-Id", request_id),
            *(cors.headers_for(environ) if is_api else ()),
        ]
        _note(scope["method"], route.pattern, answer.status, time.perf_counter() - started)

        if answer.status == 200 and (subscription := answer.handover) and not isinstance(subscription, Wait):
            environ.clear()  # a stream lasts for hours
            with self._hub.watching(subscription) as viewer:
                await _send_head(send, answer.status, headers)
                await carry(viewer, scope, receive, send)
            return

        if not isinstance(answer.body, bytes):
            with answer.body as file, suppress(ClientGone):
                await _send_head(send, answer.status, headers)
                await unless_gone(_send_file(send, file), receive)
            return

        if answer.status not in (204, 304) and not any(name == "Content-Length" for name, _value in headers):
            headers.append(("Content-Length", str(len(answer.body))))
        await _send_head(send, answer.status, headers)
        body_is_unread = _CLOSE in answer.headers
        await send({"type": "http.response.body", "body": answer.body, "more_body": body_is_unread})
        if body_is_unread:
            await linger(receive)
            await send({"type": "http.response.body", "body": b""})

    async def _answer(self, environ: Environ, route: Route, receive: Receive) -> Answer:
        is_read_whole = False

        async def read_and_serve() -> Answer:
            nonlocal is_read_whole
            is_write = environ["REQUEST_METHOD"] not in _READS
            request = _Request(
                environ, route, self._callers.admit(environ, route, is_write=is_write), is_write
            )
            may_upload = is_large_upload(environ) and await self._in_turn(
                request, partial(is_signed_in, environ)
            )
            with self._allowances.of(environ, may_upload=may_upload) as allowance:
                request.body, is_read_whole = await read_body(environ, receive, allowance), True
                if route.thread_pool in _LONG_POOLS and not is_write:
                    client_gone.set(gone := threading.Event())
                    return await unless_gone(
                        self._serve(request), receive, lambda: request.has_begun, gone.set
                    )
                return await self._serve(request)

        try:
            return await self._watch.unless_frozen(read_and_serve)
        except ClientGone:
            raise
        except Exception as error:
            answer = _refused(environ, TurnedAway(overloaded) if isinstance(error, TimeoutError) else error)
            return answer if is_read_whole else answer._replace(headers=[*answer.headers, _CLOSE])

    async def _serve(self, request: _Request) -> Answer:
        """A view that hands over a `Wait` is called again once its work is done, or its time is up."""

        def call() -> Answer:
            request.has_begun = True
            return bridge.call(self._handler, request.environ, request.body)

        started = time.monotonic()
        while True:
            answer = await self._in_turn(request, call)
            self._callers.note_answer(request.caller, answer.status)
            wait = answer.handover
            if not isinstance(wait, Wait) or (seconds := started + wait.seconds - time.monotonic()) <= 0:
                return answer
            await asyncio.wait([asyncio.wrap_future(wait.until)], timeout=seconds)

    async def _in_turn(self, request: _Request, job: Callable[[], T]) -> T:
        """Wait for the caller's turn, then for that of the game or club being written to, then for a
        thread."""
        pool, now = request.route.thread_pool, asyncio.get_running_loop().time
        queue = self._queues[pool]
        deadline = now() + queue.seconds
        async with self._callers.turn(request.caller, (pool, request.is_write), deadline, queue.rest):
            subject = await self._lanes.subject_of(request.route, is_write=request.is_write)
            async with self._lanes.turn(subject, deadline):
                with self._long_work.giving_way() if pool in _LONG_POOLS else nullcontext():
                    return await queue.run(job, max(deadline - now(), 0.1))


def _refused(environ: Environ, error: Exception) -> Answer:
    request = HttpRequest()
    request.META = environ
    with translation.override(translation.get_language_from_request(request)):
        response = refusal_at(
            environ["PATH_INFO"], error.refusal() if isinstance(error, TurnedAway) else error
        )
    return Answer(response.status_code, list(response.items()), response.content)


async def _send_head(send: Send, status: int, headers: Headers) -> None:
    encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": encoded})


async def _send_file(send: Send, file: IO[bytes]) -> None:
    while part := file.read(_PART_BYTES):
        await send({"type": "http.response.body", "body": part, "more_body": True})
        await asyncio.sleep(0)  # a quick client never makes `send` wait
    await send({"type": "http.response.body", "body": b""})


def _note(method: str, route: str, status: int, seconds: float) -> None:
    logs.end_request(method, route, status, seconds)
    if settings.KILLBIQUE_METRICS_TOKEN:
        metrics.LATENCY.labels(route, status).observe(seconds)
