"""The way of every request: read it whole, give it a thread or refuse it, send the answer, note it."""

import asyncio
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import IO, NamedTuple, TypeVar

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.utils import translation

from games.api.coach.waiting import WAIT
from games.api.play.streams import SUBSCRIPTION
from games.api.problems import problem_response
from games.live import metrics
from games.live.freezes import FreezeWatch
from games.live.hub import Hub
from games.live.thread_pools import ThreadPool
from games.queries.clubs.revisions import ASKED_AT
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
from killbique_site.http.caps import Caps
from killbique_site.http.lanes import Lanes
from killbique_site.http.long_work import LongWork
from killbique_site.http.middleware import ROUTE, language_for, page_refusal
from killbique_site.http.polls import Polls
from killbique_site.http.routing import API_PREFIX, thread_pool_for
from killbique_site.http.streaming import carry
from killbique_site.http.types import Answer, Environ, Headers, Receive, Scope, Send

_CLOSE = ("Connection", "close")
_LIMITED_SECONDS = 0.5  # before a 429 is sent, so that a loop which ignores it still slows down
_PART_BYTES = 65536
_READS = ("GET", "HEAD")
_LONG_POOLS = ("readers", "pages")

T = TypeVar("T")


class Queue(NamedTuple):
    pool: ThreadPool
    seconds: float  # how long a request may wait for a thread

    async def run(self, job: Callable[[], T], seconds: float | None = None) -> T:
        if self.pool.load >= settings.KILLBIQUE_MAX_WAITING_REQUESTS:
            raise TurnedAway(overloaded)
        return await self.pool.run_within(seconds or self.seconds, job)


class Gate:
    def __init__(self, handler: WSGIHandler, hub: Hub, watch: FreezeWatch) -> None:
        self._handler, self._hub, self._watch = handler, hub, watch
        self._allowances, self._caps, self._long_work = Allowances(), Caps(), LongWork()
        # Apart, so that no long import, rush of logins or hall of phones holds up a move or an organiser.
        self._queues = {
            "api": Queue(ThreadPool("api"), 10),
            "passwords": Queue(ThreadPool("passwords"), 30),
            "pages": Queue(ThreadPool("pages", waits_for_locks=True), 60),
            "readers": Queue(ThreadPool("readers", waits_for_locks=True), 20),
        }
        self._lanes = Lanes(self._queues["api"].pool)
        self._polls = Polls(self._queues["api"].run)
        self.pools = [queue.pool for queue in self._queues.values()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()
        environ = bridge.environ_of(scope)
        environ[ASKED_AT] = time.monotonic()
        is_api = scope["path"].startswith(API_PREFIX)
        request_id = logs.begin_request(environ.get("HTTP_X_REQUEST_ID", ""))
        try:
            answer = (is_api and cors.preflight(environ)) or await self._answer(environ, receive)
        except ClientGone:
            return
        if answer.status == 429:
            await asyncio.sleep(_LIMITED_SECONDS)
        headers = [
            *answer.headers,
            ("X-Request-Id", request_id),
            *(cors.headers_for(environ) if is_api else ()),
        ]
        _note(environ, answer.status, time.perf_counter() - started)

        if answer.status == 200 and (subscription := environ.get(SUBSCRIPTION)):
            environ.clear()  # a stream lasts for hours
            with self._hub.watching(subscription) as viewer:
                await _send_head(send, answer.status, headers)
                await carry(viewer, receive, send)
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

    async def _answer(self, environ: Environ, receive: Receive) -> Answer:
        body = None

        async def read_and_serve() -> Answer:
            nonlocal body
            pages = self._queues["pages"]
            may_upload = is_large_upload(environ) and await pages.run(partial(is_signed_in, environ))
            with self._allowances.of(environ, may_upload=may_upload) as allowance:
                body = await read_body(environ, receive, allowance)
                with self._caps.in_flight(environ.get("HTTP_AUTHORIZATION", "")):
                    return await self._admit(environ, body, receive)

        try:
            return await self._watch.unless_frozen(read_and_serve)
        except ClientGone:
            raise
        except Exception as error:
            answer = _refused(environ, TurnedAway(overloaded) if isinstance(error, TimeoutError) else error)
            return answer if body is not None else answer._replace(headers=[*answer.headers, _CLOSE])

    async def _admit(self, environ: Environ, body: bytes, receive: Receive) -> Answer:
        pool = thread_pool_for(environ["PATH_INFO"])
        if pool == "readers" and "HTTP_AUTHORIZATION" not in environ:
            self._caps.count_anonymous_read(environ["REMOTE_ADDR"])
        if pool in _LONG_POOLS and environ["REQUEST_METHOD"] in _READS and self._queues[pool].pool.load:
            return await unless_gone(self._serve_patiently(pool, environ, body), receive)
        return await self._serve_patiently(pool, environ, body)

    async def _serve_patiently(self, pool: str, environ: Environ, body: bytes) -> Answer:
        """A view that leaves a `Wait` is served again once its work is done, or its time is up."""
        started = time.monotonic()
        while True:
            answer = await self._serve_in_turn(pool, environ, body)
            wait = environ.pop(WAIT, None)
            if wait is None or (seconds := started + wait.seconds - time.monotonic()) <= 0:
                return answer
            await asyncio.wait([asyncio.wrap_future(wait.until)], timeout=seconds)

    async def _serve_in_turn(self, pool: str, environ: Environ, body: bytes) -> Answer:
        queue, now = self._queues[pool], asyncio.get_running_loop().time
        is_write, token = environ["REQUEST_METHOD"] not in _READS, environ.get("HTTP_AUTHORIZATION")
        deadline = now() + queue.seconds
        subject = await self._lanes.subject_of(environ["PATH_INFO"], is_write=is_write)
        own = (token, pool, is_write) if token else None
        async with (
            self._lanes.turn(own, deadline, rests=settings.KILLBIQUE_RATE_LIMITS),
            self._lanes.turn(subject, deadline),
        ):
            if unchanged := await self._polls.unchanged(environ):
                return unchanged
            with self._long_work.giving_way() if pool in _LONG_POOLS else nullcontext():
                serve = partial(bridge.call, self._handler, environ, body)
                return await queue.run(serve, max(deadline - now(), 0.1))


def _refused(environ: Environ, error: Exception) -> Answer:
    with translation.override(language_for(environ.get("HTTP_ACCEPT_LANGUAGE", ""))):
        render = problem_response if environ["PATH_INFO"].startswith(API_PREFIX) else page_refusal
        response = render(error.refusal() if isinstance(error, TurnedAway) else error)
    return Answer(response.status_code, list(response.items()), response.content)


async def _send_head(send: Send, status: int, headers: Headers) -> None:
    encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": encoded})


async def _send_file(send: Send, file: IO[bytes]) -> None:
    while part := file.read(_PART_BYTES):
        await send({"type": "http.response.body", "body": part, "more_body": True})
        await asyncio.sleep(0)  # a quick client never makes `send` wait
    await send({"type": "http.response.body", "body": b""})


def _note(environ: Environ, status: int, seconds: float) -> None:
    route = environ.get(ROUTE, "other")
    logs.end_request(environ["REQUEST_METHOD"], route, status, seconds)
    if settings.KILLBIQUE_METRICS_TOKEN:
        metrics.LATENCY.labels(route, status).observe(seconds)
