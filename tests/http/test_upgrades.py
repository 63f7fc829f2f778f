"""Java's HttpClient and `curl --http2` offer HTTP/2 with every request, and must be served without it."""

import json
import random
import re
import socket
import subprocess

import httpx
import pytest

from tests.support.api import guest
from tests.support.programs import need
from tests.support.remote_game import Caller, RemoteGame


class Curl(Caller):
    def send(self, request):
        command = [need("curl"), "-sS", "--http2", "--noproxy", "*", "-w", "%{http_code}", str(request.url)]
        for name in {"authorization", "content-type", "idempotency-key"} & set(request.headers):
            command += ["-H", f"{name}: {request.headers[name]}"]
        if request.content:
            command += ["--data-binary", request.content]
        said = subprocess.run(command, capture_output=True, check=True).stdout
        return httpx.Response(int(said[-3:]), content=said[:-3])


def test_curl_plays_a_game_while_offering_http2(server):
    game = RemoteGame.begin(Curl(server.url), people=1, bots=2)
    game.finish(random.Random(1))
    assert len(game.answered) == 27


def rename(me, name, *, offer, chunked, connection="Upgrade"):
    body = json.dumps({"name": name})
    framing = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {len(body)}"
    head = (
        f"PATCH /api/v1/me/ HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {me.token}\r\n"
        f"Connection: {connection}\r\nUpgrade: {offer}\r\nContent-Type: application/json\r\n{framing}\r\n"
    )
    return head.encode(), (f"{len(body):x}\r\n{body}\r\n0\r\n\r\n" if chunked else body).encode()


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("offer", ["h2c", "websocket"])
def test_a_body_is_kept_whether_it_comes_after_its_head_or_with_it(server, offer, chunked):
    me = guest("Before", server)
    late_head, late_body = rename(me, "One", offer=offer, chunked=chunked)
    last = rename(me, "Two", offer=offer, chunked=chunked, connection="Upgrade, close")
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as line:
        line.sendall(late_head + b"Expect: 100-continue\r\n\r\n")
        assert line.recv(4096).startswith(b"HTTP/1.1 100")
        line.sendall(late_body + b"\r\n".join(last))
        answers = b"".join(iter(lambda: line.recv(65536), b""))
    assert re.findall(rb'"name":"(\w+)"', answers) == [b"One", b"Two"]
