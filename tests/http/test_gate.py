import json
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack

import httpx
import psycopg
import pytest
from django.conf import settings

from games.models import User
from games.queries.play.visibility import etag_of
from tests.support.api import Caller, OnlineGame, guest, refusal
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


def test_only_a_signed_in_upload_to_the_admin_may_be_large(
    start_server, orm_database_url, transactional_db, client
):
    server = start_server(orm_database_url, env={"KILLBIQUE_SECRET_KEY": settings.SECRET_KEY})
    client.force_login(User.objects.create_superuser("boss"))

    def upload(session):
        with httpx.Client(cookies={"sessionid": session}, timeout=60) as browser:
            return browser.post(f"{server.url}/admin/login/", files={"file": bytes(2_000_000)}).status_code

    # 403 is Django's, for the missing CSRF token: the gate let it through.
    assert (upload("made-up-session"), upload(client.session.session_key)) == (413, 403)


@pytest.mark.parametrize("parameter", ["a*=bogus''%41", "charset=hex", "charset=undefined"])
def test_an_odd_charset_is_ignored(server, parameter):
    headers = {"Content-Type": f"application/json; {parameter}"}
    assert (
        Caller(server).send("POST", "auth/guest/?a=%41", content=b'{"name": "A"}', headers=headers).is_success
    )
    assert httpx.get(f"{server.url}/admin/login/?a=%41", headers=headers, timeout=60).status_code == 200


def test_a_poll_is_304_only_for_a_caller_who_has_that_very_view(server):
    game, watcher = OnlineGame(3, server, visibility="public").start(), guest("Watcher", server)
    private = OnlineGame(1, server)

    def poll(person, etag, path=game.path):
        return person.send("GET", path, headers={"If-None-Match": etag}).status_code

    def etag_for(person, path=game.path):
        return person.send("GET", path).headers["ETag"]

    def is_unchanged(person):
        return poll(person, etag_for(person)) == 304

    etag = etag_for(game.host)
    assert (is_unchanged(game.host), is_unchanged(watcher)) == (True, True)
    assert [poll(person, etag) for person in (game.people[1], watcher, Caller(server, token="x"))] == [
        200,
        200,
        401,
    ]
    assert poll(watcher, etag_of(1, None, None), private.path) == 404
    for person in game.people:
        person.post(game.path + "leave/")
    assert (poll(game.host, etag), is_unchanged(game.host)) == (200, True)
    etag = etag_for(game.host)
    game.people[1].send("PATCH", "me/", {"name": "Renamed"})
    assert poll(game.host, etag) == 200


def test_a_seekers_poll_counts_as_presence(server):
    me = guest("Seeker", server)
    sought = me.send("POST", "games/seek/", {"size": 5})
    path, seen_at = f"games/{sought.json()['id']}/", "SELECT seen_at FROM games_seat WHERE player_id = %s"
    before = server.sql(seen_at, [me.id])
    assert me.send("GET", path, headers={"If-None-Match": sought.headers["ETag"]}).status_code == 304
    assert server.sql(seen_at, [me.id]) > before
    me.post(path + "leave/")


def test_a_move_that_waits_too_long_for_a_lock_is_503_and_is_not_played_later(server):
    game = OnlineGame(3, server).start()
    person, route, body = game.pending_move()
    with psycopg.connect(server.database_url) as blocker:
        blocker.execute("SELECT FROM games_game WHERE id = %s FOR UPDATE", [game.id])
        assert refusal(person.send("POST", route, body)) == (503, "unavailable")
    assert person.post(route, game.pending_move(max)[2])["turn"]["number"] == 2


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
    game = OnlineGame(1, strict)
    others = "datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
    strict.sql(f"SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE {others}")
    assert [game.host.send("GET", route).status_code for route in [game.path, "rules/"] * 6] == [200] * 12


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
