"""The one ASGI app: the gate for requests, and the live engine for as long as the process serves."""

import asyncio
import gc
import os
import signal
from collections.abc import Callable
from types import FrameType

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "killbique_site.settings")
handler = get_wsgi_application()

from games.live.engine import Engine  # noqa: E402 - these need Django's apps loaded
from killbique_site.http.gate import Gate  # noqa: E402
from killbique_site.http.types import Receive, Scope, Send  # noqa: E402

engine = Engine()
gate = Gate(handler, engine.hub, engine.watch)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    await (gate if scope["type"] == "http" else _lifespan)(scope, receive, send)


async def _lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    get_resolver().check()  # imports every view now, rather than during the first request
    for pool in gate.pools:
        await pool.start()
    async with engine.running():
        _on_sigterm(engine.hub.close_all)
        gc.freeze()  # what is loaded by now stays, so the collector need never walk it again
        gc.set_threshold(10_000)  # a request makes a few thousand objects, nearly all freed without it
        await send({"type": "lifespan.startup.complete"})
        await receive()
    for pool in gate.pools:
        pool.stop()
    await send({"type": "lifespan.shutdown.complete"})


def _on_sigterm(callback: Callable[[], None]) -> None:
    """Call back on SIGTERM, to close streams: uvicorn waits for open answers before it stops the app."""
    loop, uvicorns = asyncio.get_running_loop(), signal.getsignal(signal.SIGTERM)

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(uvicorns):
            uvicorns(number, frame)

    signal.signal(signal.SIGTERM, handle)
