"""Carries an open stream to its client."""

import asyncio
from contextlib import suppress

from games.live.viewer import Outlet
from killbique_site.http.types import Receive, Scope, Send
from killbique_site.network_failures import network_failed


async def carry(viewer: Outlet, scope: Scope, receive: Receive, send: Send) -> None:
    async def write(messages: bytes) -> None:
        await send({"type": "http.response.body", "body": messages, "more_body": True})

    async def close_when_gone() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        viewer.close(is_lost=network_failed(scope))

    watchdog = asyncio.create_task(close_when_gone())
    try:
        # For a stalled reader the answer is left unfinished, which makes the server close the connection.
        with suppress(TimeoutError):
            await viewer.pump(write)
            async with asyncio.timeout(1):
                await send({"type": "http.response.body", "body": b""})
    finally:
        watchdog.cancel()
