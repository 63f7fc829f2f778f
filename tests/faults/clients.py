"""Clients that know nothing of the faults. They only retry."""

import random
import select
import socket
import struct
import time
from collections import Counter
from contextlib import suppress

import httpx

from tests.support.remote_game import Caller, RemoteGame, messages

PATIENCE_SECONDS = 120
CUT_SHARE = 0.05
RESET_ON_CLOSE = struct.pack("ii", 1, 0)


class RetryingCaller(Caller):
    def __init__(self, url: str, luck: random.Random) -> None:
        super().__init__(url)
        self.luck = luck
        self.mishaps: Counter[str] = Counter()

    def send(self, request: httpx.Request) -> httpx.Response:
        if request.method != "GET" and self.luck.random() < CUT_SHARE:
            with suppress(OSError):
                self._send_and_cut(request, after_commit=self.luck.random() < 0.5)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                answer = self.http.send(request)
                if answer.status_code != 503:
                    return answer
                assert answer.json()["code"] == "unavailable"
                assert "Retry-After" in answer.headers
                self.mishaps["503"] += 1
            except (httpx.NetworkError, httpx.RemoteProtocolError):
                self.mishaps["lost connection"] += 1
            time.sleep(0.1)
        raise TimeoutError(f"No answer to {request.url} in {PATIENCE_SECONDS} s.")

    def _send_and_cut(self, request: httpx.Request, *, after_commit: bool) -> None:
        """Cut as the answer arrives, unread, or at once, so that the retry races the first try."""
        head = [b"%s %s HTTP/1.1" % (request.method.encode(), request.url.raw_path)]
        head += map(b": ".join, request.headers.raw)
        with socket.create_connection((request.url.host, request.url.port or 80)) as line:
            line.sendall(b"\r\n".join([*head, b"", request.content]))
            select.select([line], [], [], PATIENCE_SECONDS if after_commit else 0.001)
            line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET_ON_CLOSE)
        self.mishaps["cut after commit" if after_commit else "cut in flight"] += 1


def follow(game: RemoteGame) -> list[int]:
    """The `seq` of every event that the host's stream brings, resumed as often as it takes."""
    seen: list[int] = []
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        headers = {"Authorization": f"Bearer {game.tokens[0]}", "Last-Event-ID": str(seen[-1] if seen else 0)}
        with (
            suppress(httpx.NetworkError, httpx.RemoteProtocolError),
            game.caller.http.stream("GET", f"{game.path}stream/", headers=headers) as stream,
        ):
            assert stream.status_code in (200, 503), f"The stream answered {stream.status_code}."
            for name, data in messages(stream):
                if not name:
                    seen.append(data["seq"])
                    deadline = time.monotonic() + PATIENCE_SECONDS
                if name == "state" and data["status"] == "finished":
                    return seen
                if time.monotonic() > deadline:
                    break
        time.sleep(0.1)
    raise TimeoutError(f"The stream of {game.path} stopped at {seen[-1:]}.")
