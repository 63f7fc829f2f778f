import json
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack

import httpx
import psycopg
import pytest

from tests.support.api import Caller, Table, guest, refusal
from tests.support.servers import Server

JSON = {"Content-Type": "application/json"}
HEAD = b"POST /api/v1/auth/guest/ HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"


@pytest.fixture(scope="module")
def strict(postgres):
    limits = {"KILLBIQUE_BODY_SECONDS": "2", "KILLBIQUE_MAX_WAITING_REQUESTS": "6"}
    with Server(
        postgres.new_database(), env=limits | {"KILLBIQUE_CORS_ORIGINS": "https://club.example"}
    ) as running:
        yield running


def send_raw(server, request):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(request)
    return connection


def read_until_closed(connection):
    head, _, body = b"".join(iter(lambda: connection.recv(65536), b"")).partition(b"\r\n\r\n")
    return int(head.split()[1]), json.loads(body)["code"]


def test_a_chunked_body_is_read_like_any_other(server):
    answer = Caller(server).send(
        "POST", "auth/guest/", content=iter([b'{"name"', b': "Ch', b'unky"}']), headers=JSON
    )
    assert answer.request.headers["Transfer-Encoding"] == "chunked"
    assert answer.json()["player"]["name"] == "Chunky"


@pytest.mark.parametrize("wrap", [bytes, lambda body: iter([body])], ids=["announced", "chunked"])
def test_a_body_may_hold_64_kib_and_no_more(server, wrap):
    def send(size, **headers):
        body = wrap(b'{"name": "A"}'.ljust(size))
        return Caller(server).send("POST", "auth/guest/", content=body, headers=JSON | headers)

    assert send(65536).status_code == 201
    assert refusal(send(65537)) == refusal(send(3_000_000)) == (413, "too_large")
    french = send(65537, **{"Accept-Language": "fr"})
    assert (french.json()["detail"][:8], french.headers["Access-Control-Allow-Origin"]) == ("Le corps", "*")


@pytest.mark.parametrize(
    "start",
    [b"Content-Length: 9000000000\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\nffffff\r\n" + bytes(70000)],
    ids=["announced", "chunked"],
)
def test_an_oversized_body_is_cut_off_before_its_end(server, start):
    with send_raw(server, HEAD + start) as connection:
        assert read_until_closed(connection) == (413, "too_large")


def test_slow_bodies_hold_no_thread_and_are_cut_off(server, strict):
    starts = [b"Content-Length: 99\r\n\r\n{", b"Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n"]
    with ExitStack() as stack:
        slow = [stack.enter_context(send_raw(server, HEAD + start)) for start in starts * 10]
        assert guest("Quick", server).id
        for connection in slow:
            connection.setblocking(False)
            with pytest.raises(BlockingIOError):
                connection.recv(1)
        cut = [stack.enter_context(send_raw(strict, HEAD + start)) for start in starts]
        assert [read_until_closed(connection) for connection in cut] == [(408, "request_timeout")] * 2


def test_only_a_signed_in_upload_to_the_admin_may_be_large(server):
    def upload(**cookies):
        with httpx.Client(cookies=cookies, timeout=60) as client:
            return client.post(f"{server.url}/admin/login/", files={"file": bytes(2_000_000)}).status_code

    assert (upload(), upload(sessionid="any")) == (413, 403)


def test_overload_gets_503_rather_than_a_growing_queue(strict):
    with psycopg.connect(strict.database_url) as blocker, ThreadPoolExecutor(10) as threads:
        blocker.execute("LOCK games_deck")
        calls = [threads.submit(Caller(strict).send, "GET", "rules/") for _ in range(10)]
        finished = as_completed(calls)
        turned_away = [next(finished).result() for _ in range(4)]
        blocker.rollback()
    assert {(refusal(answer), answer.headers["Retry-After"]) for answer in turned_away} == {
        ((503, "unavailable"), "1")
    }
    assert sorted(call.result().status_code for call in calls) == [200] * 6 + [503] * 4


def test_connections_that_died_while_idle_cost_no_request(strict):
    table = Table(1, strict)
    others = "datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
    strict.sql(f"SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE {others}")
    assert [table.host.send("GET", route).status_code for route in [table.path, "rules/"] * 6] == [200] * 12


def test_any_origin_may_call_the_api_and_read_its_headers(server):
    asked = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,idempotency-key",
    }
    origin = {"Origin": "https://club.example"}
    preflight = Caller(server).send("OPTIONS", "games/", headers=origin | asked)
    assert (preflight.status_code, preflight.headers["Access-Control-Allow-Origin"]) == (200, "*")
    assert "idempotency-key" in preflight.headers["Access-Control-Allow-Headers"]
    refused = Caller(server).send("GET", "games/", headers=origin)
    assert {"ETag", "Retry-After"} <= set(refused.headers["Access-Control-Expose-Headers"].split(", "))
    assert "Set-Cookie" not in refused.headers
    assert (
        "Access-Control-Allow-Origin" not in httpx.get(f"{server.url}/admin/login/", headers=origin).headers
    )


def test_origins_can_be_limited(strict):
    origins = ["https://club.example", "https://other.example"]
    answers = [Caller(strict).send("GET", "rules/", headers={"Origin": origin}) for origin in origins]
    assert [answer.headers.get("Access-Control-Allow-Origin") for answer in answers] == [origins[0], None]
