"""The way of every request: read it whole, give it a thread or refuse it, send the answer, note it."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.utils import translation

from games.api.coach.waiting import WAIT
from games.api.play.streams import SUBSCRIPTION
from games.api.problems import problem_response
from games.live import metrics
from games.live.hub import Hub
from games.live.thread_pools import ThreadPool
from killbique_site import logs
from killbique_site.http import bridge, cors, polls
from killbique_site.http.bodies import (
    Allowances,
    ClientGone,
    TurnedAway,
    is_large_upload,
    is_signed_in,
    linger,
    overloaded,
    read_body,
)
from killbique_site.http.middleware import ROUTE, language_for, page_refusal
from killbique_site.http.routing import API_PREFIX, thread_pool_for
from killbique_site.http.streaming import carry
from killbique_site.http.types import Answer, Environ, Headers, Receive, Scope, Send

_CLOSE = ("Connection", "close")

T = TypeVar("T")


class Queue(NamedTuple):
    pool: ThreadPool
    seconds: float  # how long a request may wait for a thread

    async def run(self, job: Callable[[], T]) -> T:
        if self.pool.load >= settings.KILLBIQUE_MAX_WAITING_REQUESTS:
            raise TurnedAway(overloaded)
        try:
            return await self.pool.run_within(self.seconds, job)
        except TimeoutError:
            raise TurnedAway(overloaded) from None


class Gate:
    def __init__(self, handler: WSGIHandler, hub: Hub) -> None:
        self._handler, self._hub = handler, hub
        self._allowances = Allowances()
        # Apart, so that neither a long import nor a rush of logins holds up a move.
        self._queues = {
            "api": Queue(ThreadPool("api"), 10),
            "passwords": Queue(ThreadPool("passwords"), 30),
            "pages": Queue(ThreadPool("pages", waits_for_locks=True), 60),
        }
        self.pools = [queue.pool for queue in self._queues.values()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()
        environ = bridge.environ_of(scope)
        is_api = scope["path"].startswith(API_PREFIX)
        request_id = logs.begin_request(environ.get("HTTP_X_REQUEST_ID", ""))
        try:
            answer = (is_api and cors.preflight(environ)) or await self._answer(environ, receive)
        except ClientGone:
            return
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
        try:
            may_upload = is_large_upload(environ) and await self._queues["pages"].run(
                partial(is_signed_in, environ)
            )
            with self._allowances.of(environ, may_upload=may_upload) as allowance:
                body = await read_body(environ, receive, allowance)
                queue = self._queues[thread_pool_for(environ["PATH_INFO"])]
                return await self._serve_patiently(queue, environ, body)
        except ClientGone:
            raise
        except Exception as error:
            answer = _refused(environ, error)
            return answer if body is not None else answer._replace(headers=[*answer.headers, _CLOSE])

    async def _serve_patiently(self, queue: Queue, environ: Environ, body: bytes) -> Answer:
        """A view that leaves a `Wait` is served again once its work is done, or its time is up."""
        started = time.monotonic()
        while True:
            answer = await queue.run(partial(self._serve, environ, body))
            wait = environ.pop(WAIT, None)
            if wait is None or (seconds := started + wait.seconds - time.monotonic()) <= 0:
                return answer
            await asyncio.wait([asyncio.wrap_future(wait.until)], timeout=seconds)

    def _serve(self, environ: Environ, body: bytes) -> Answer:
        return polls.unchanged(environ) or bridge.call(self._handler, environ, body)


def _refused(environ: Environ, error: Exception) -> Answer:
    with translation.override(language_for(environ.get("HTTP_ACCEPT_LANGUAGE", ""))):
        render = problem_response if environ["PATH_INFO"].startswith(API_PREFIX) else page_refusal
        response = render(error.refusal() if isinstance(error, TurnedAway) else error)
    return Answer(response.status_code, list(response.items()), response.content)


async def _send_head(send: Send, status: int, headers: Headers) -> None:
    encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": encoded})


def _note(environ: Environ, status: int, seconds: float) -> None:
    route = environ.get(ROUTE, "other")
    logs.end_request(environ["REQUEST_METHOD"], route, status, seconds)
    if settings.KILLBIQUE_METRICS_TOKEN:
        metrics.LATENCY.labels(route, status).observe(seconds)
