"""A poll of a game that hasn't changed, answered with none of Django's request cycle.

Those that arrive while a statement runs share the next one, so however many they are, they take one thread.
Anything else, a refusal included, is left to the ordinary view, which gives the same 304 more slowly.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from django import db
from django.urls import Resolver404

from games.queries.play.polls import Poll, current_etags
from killbique_site.http.middleware import ROUTE
from killbique_site.http.routing import match_for
from killbique_site.http.types import Answer, Environ

_GAME = "api/v1/games/<id:id>/"
_BEARER = "Bearer "

Etags = dict[Poll, str]


class Polls:
    def __init__(self, on_a_thread: Callable[[Callable[[], Etags]], Awaitable[Etags]]) -> None:
        self._on_a_thread = on_a_thread
        self._turn = asyncio.Lock()
        self._waiting: set[Poll] = set()
        self._next_reading: asyncio.Task[Etags] | None = None

    async def unchanged(self, environ: Environ) -> Answer | None:
        known = environ.get("HTTP_IF_NONE_MATCH")
        if not known or not (poll := _poll_of(environ)):
            return None
        etag = await self._current_etag(poll)
        if etag is None or etag != known.removeprefix("W/"):
            return None
        environ[ROUTE] = "/" + _GAME
        return Answer(304, [("ETag", etag), ("Cache-Control", "private, no-cache")])

    async def _current_etag(self, poll: Poll) -> str | None:
        """Never from a statement already under way, which may have missed a move that the caller knows of."""
        self._waiting.add(poll)
        if self._next_reading is None:
            self._next_reading = asyncio.create_task(self._read())
            # Its failure is for its waiters to report, and no news if they have all given up.
            self._next_reading.add_done_callback(lambda task: task.cancelled() or task.exception())
        return (await asyncio.shield(self._next_reading)).get(poll)

    async def _read(self) -> Etags:
        async with self._turn:
            polls, self._waiting, self._next_reading = list(self._waiting), set(), None
            return await self._on_a_thread(partial(_etags, polls))


def _poll_of(environ: Environ) -> Poll | None:
    authorization = environ.get("HTTP_AUTHORIZATION", "")
    if environ["REQUEST_METHOD"] != "GET" or not authorization.startswith(_BEARER):
        return None
    try:
        match = match_for(environ["PATH_INFO"])
    except Resolver404:
        return None
    return Poll(match.kwargs["id"], authorization.removeprefix(_BEARER)) if match.route == _GAME else None


def _etags(polls: list[Poll]) -> Etags:
    db.close_old_connections()
    return current_etags(polls)
