"""A very light HTTP client, so that the load leaves the cores to the server."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, NamedTuple, Self, cast

import httptools
import orjson

Json = dict[str, Any]


class Reply(NamedTuple):
    status: int
    etag: str
    body: bytes


class Connection(asyncio.Protocol):
    """One kept-alive connection to a server on this machine."""

    def __init__(self, token: str) -> None:
        self.token = token
        self._parser = httptools.HttpResponseParser(self)
        self._body, self._etag = bytearray(), ""
        self._reply: asyncio.Future[Reply] | None = None

    @classmethod
    async def open(cls, port: int, token: str = "") -> Self:
        return (await asyncio.get_running_loop().create_connection(lambda: cls(token), "127.0.0.1", port))[1]

    def send(
        self, method: str, route: str, body: Json | None = None, header: str = ""
    ) -> asyncio.Future[Reply]:
        content = b"" if body is None else orjson.dumps(body)
        path = route if route.startswith("/") else f"/api/v1/{route}"
        header += f"Authorization: Bearer {self.token}\r\n" if self.token else ""
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n{header}\r\n"
        )
        self._reply = asyncio.get_running_loop().create_future()
        self._transport.write(head.encode() + content)
        return self._reply

    async def call(self, route: str, body: Json | None = None) -> Json:
        """POST if there is a body, else GET. Any refusal stops the benchmark."""
        reply = await self.send("GET" if body is None else "POST", route, body)
        if reply.status >= 300:
            raise RuntimeError(f"{route}: {reply.status} {reply.body.decode()}")
        return cast(Json, orjson.loads(reply.body)) if reply.body else {}

    def close(self) -> None:
        self._reply = None
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_exception(ConnectionError("The server closed a connection."))

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_header(self, name: bytes, value: bytes) -> None:
        if name.lower() == b"etag":
            self._etag = value.decode()

    def on_body(self, body: bytes) -> None:
        self._body += body

    def on_message_complete(self) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_result(Reply(self._parser.get_status_code(), self._etag, bytes(self._body)))
        self._body.clear()


class Stream(Connection):
    """Keeps a game's latest view, unparsed until it is asked for. It resumes when the server ends it."""

    _STATE = b"event: state\nid: "

    def __init__(self, token: str) -> None:
        super().__init__(token)
        self.version, self.arrived_at = 0, 0.0
        self.resumes = 0
        self._route, self._view = "", b""
        self._changed = asyncio.Event()

    @classmethod
    async def follow(cls, port: int, token: str, game: str) -> Self:
        stream = await cls.open(port, token)
        stream._route = game + "stream/"
        stream.send("GET", stream._route)
        try:
            await stream.reach(1)
        except BaseException:
            stream.close()  # a caller that tries again would else run out of sockets
            raise
        return stream

    async def reach(self, version: int) -> None:
        while self.version < version:
            if self._reply and self._reply.done():
                raise RuntimeError(f"A stream ended: {self._reply.result()}")
            self._changed.clear()
            await self._changed.wait()

    async def view_when(self, condition: Callable[[Json], object]) -> Json:
        while not condition(view := orjson.loads(self._view)):
            await self.reach(self.version + 1)
        return cast(Json, view)

    def on_body(self, body: bytes) -> None:
        whole, _end, self._body = (self._body + body).rpartition(b"\n\n")
        if (start := whole.rfind(self._STATE)) >= 0:
            version, data = whole[start + len(self._STATE) :].split(b"\n", 2)[:2]
            self.version, self._view = int(version), bytes(data.removeprefix(b"data: "))
            self.arrived_at = time.perf_counter()
            self._changed.set()

    def on_message_complete(self) -> None:
        status = self._parser.get_status_code()
        if self.version and status in (200, 503):
            self._body.clear()
            asyncio.get_running_loop().call_later(0 if status == 200 else 1, self._resume)
        else:
            super().on_message_complete()
            self._changed.set()

    def _resume(self) -> None:
        if not self._transport.is_closing():
            self.resumes += 1
            self.send("GET", self._route, header=f"Last-Event-ID: {self.version}\r\n")
