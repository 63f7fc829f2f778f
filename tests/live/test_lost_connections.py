"""A connection that the network drops is told apart from a hang-up, which is a sign of life."""

import asyncio
import socket
import struct
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from uuid import uuid4

import pytest
import uvicorn
import uvloop

from games.live.hub import Hub
from games.services.play import streams
from killbique_site.http.streaming import carry
from killbique_site.serving import listeners
from killbique_site.serving.protocol import LimitedHeads


def go_silent(client):
    """Nothing is read, so the kernel gives the connection up, as it does when nothing is acknowledged."""


def hang_up(client):
    client.shutdown(socket.SHUT_WR)


def reset(client):
    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    client.close()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has TCP_USER_TIMEOUT.")
@pytest.mark.parametrize(
    ("leave", "service"),
    [(go_silent, streams.lose_streams), (hang_up, streams.close_streams), (reset, streams.close_streams)],
)
def test_a_streams_lease_ends_as_its_connection_did(monkeypatch, leave, service):
    if leave is go_silent:
        monkeypatch.setattr(listeners, "STALLED_MS", 200)
    jobs = []

    async def note(job):
        jobs.append((job.func, job.keywords))

    async def scenario():
        hub, ended = Hub(SimpleNamespace(run=note)), asyncio.Event()

        async def app(scope, receive, send):
            with hub.watching(streams.Subscription(7, uuid4(), uuid4(), 0)) as viewer:
                await send({"type": "http.response.start", "status": 200})
                viewer.push(b":" * 30_000)  # more than the client's window
                asyncio.get_running_loop().call_soon(leave, client)
                await carry(viewer, scope, receive, send)
            ended.set()

        server = uvicorn.Server(uvicorn.Config(app, http=LimitedHeads, lifespan="off", log_config=None))
        serving = asyncio.create_task(server.serve([listener]))
        await asyncio.wait_for(ended.wait(), 60)
        await hub.release_leases()
        server.should_exit = True
        await serving

    with listeners.listen("127.0.0.1", 0) as listener, socket.socket() as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        client.connect(listener.getsockname())
        client.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        # In a thread, since browser tests leave an event loop running in this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(uvloop.run, scenario()).result()
    assert jobs == [(service, {"lease_ids": {7}})]
