"""Limits across processes, proxies, logs, metrics and HTTPS, on real servers."""

import json
from collections import Counter
from contextlib import ExitStack
from functools import partial

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.api import PASSWORD, Caller, OnlineGame, account, at_once, refusal
from tests.support.servers import Server
from tests.support.streams import Stream
from tests.support.waiting import wait_for

LIMITED = {"KILLBIQUE_RATE_LIMITS": "on", "KILLBIQUE_MAX_STREAMS": "4", "KILLBIQUE_MAX_WRONG_CODES": "5"}
WATCHED = {
    "KILLBIQUE_LOG_FORMAT": "json",
    "KILLBIQUE_ACCESS_LOG": "on",
    "KILLBIQUE_METRICS_TOKEN": "for-prometheus",
}
PROXIED = {"KILLBIQUE_TRUSTED_PROXIES": "127.0.0.1", "KILLBIQUE_PUBLIC_URL": "https://play.example"}


@pytest.fixture(scope="module")
def direct(postgres):
    with Server(postgres.new_database(), env=LIMITED | WATCHED, workers=2) as running:
        yield running


@pytest.fixture(scope="module")
def proxied(direct):
    with Server(direct.database_url, env=LIMITED | PROXIED) as running:
        yield running


def test_guesses_are_counted_exactly_across_processes_and_only_a_trusted_proxy_names_the_client(
    direct, proxied
):
    me = OnlineGame(1, direct).host

    def guess(server, **headers):
        return me.on(server).send("POST", "games/join/", {"code": "WRONG"}, headers=headers).status_code

    assert Counter(at_once([partial(guess, server) for server in [direct, proxied] * 8])) == {404: 5, 429: 11}
    forwarded = {"X-Forwarded-For": "192.0.2.7"}
    assert (guess(direct, **forwarded), guess(proxied, **forwarded)) == (429, 404)
    direct.sql("DELETE FROM games_ratecounter")


def test_open_streams_are_counted_across_processes_and_freed_on_closing(direct, proxied):
    game = OnlineGame(1, direct)

    def one_more():
        with game.host.http.stream("GET", game.path + "stream/", headers=game.host.headers) as answer:
            return answer.is_success or (answer.read() and refusal(answer), answer.headers["Retry-After"])

    with ExitStack() as stack:
        streams = [
            stack.enter_context(Stream(game.host.on(server), game.path)) for server in [direct, proxied] * 2
        ]
        assert one_more() == ((429, "rate_limited"), "30")
        streams[1].close()
        wait_for(lambda: one_more() is True, seconds=20)


def figures(server):
    answer = httpx.get(
        f"{server.url}/metrics", headers={"Authorization": "Bearer for-prometheus"}, timeout=60
    )
    found = Counter()
    for family in text_string_to_metric_families(answer.text):
        for sample in family.samples:
            found[sample.name] += sample.value
    return found


def test_metrics_are_off_or_behind_their_token(direct, proxied):
    assert [httpx.get(f"{server.url}/metrics").status_code for server in (proxied, direct)] == [404, 401]


def test_metrics_add_up_over_workers(direct):
    game = OnlineGame(3, direct, bots=["easy"], bot_pause_ms=0).start(2)
    before = figures(direct)
    for _ in range(3):
        person, route, body = game.pending_move()
        person.on(direct).post(route, body)
    with Stream(game.host, game.path):
        wait_for(lambda: (figures(direct) - before)["killbique_runner_lag_seconds_count"])
        after = figures(direct)
    assert (after - before)["killbique_moves_total"] == 4
    assert (after - before)["killbique_request_seconds_count"] >= 9
    assert after["killbique_streams"] >= 1


def test_logs_are_json_with_request_ids_and_hold_no_secret(direct):
    me = account("logged", direct)
    game = OnlineGame([me])
    ticket = me.post(game.path + "stream-ticket/")["ticket"]
    Stream(Caller(direct), game.path, ticket=ticket).close()
    for method in ("GET", "POST"):
        httpx.request(method, f"{direct.url}/admin/link/one-use-secret/", timeout=60)
    direct.sql("ALTER TABLE games_game ADD CONSTRAINT no_five CHECK (size <> 5)")
    crash = me.send("POST", "games/", {"size": 5}, headers={"X-Request-Id": "mine-1"})
    assert (refusal(crash), crash.headers["X-Request-Id"]) == ((500, "server_error"), "mine-1")

    lines = [json.loads(line) for line in direct.log.splitlines() if line.startswith("{")]
    failure, access = (line for line in lines if line.get("request_id") == "mine-1")
    assert "no_five" in failure["exception"]
    assert (access["method"], access["route"], access["status"]) == ("POST", "/api/v1/games/", 500)
    assert any(line.get("route", "").endswith("/stream/") for line in lines)
    for secret in (me.token, ticket, PASSWORD, "one-use-secret", "Failing row"):
        assert secret not in direct.log


def test_with_an_https_address_the_deploy_check_is_clean(proxied):
    assert "no issues (0 silenced)" in proxied.run("check", "--deploy", "--fail-level=WARNING").stdout


def test_with_an_https_address_pages_insist_on_it_and_links_use_it(proxied):
    login = f"{proxied.url}/admin/login/"
    assert (
        httpx.get(login, headers={"Host": "play.example"}).headers["Location"]
        == "https://play.example/admin/login/"
    )
    secure = httpx.get(login, headers={"Host": "play.example", "X-Forwarded-Proto": "https"}, timeout=60)
    assert "Secure" in secure.headers["Set-Cookie"]
    assert httpx.get(login, headers={"Host": "other.example"}).status_code == 400
    assert httpx.get(f"{proxied.url}/healthz").status_code == 200
    game = OnlineGame(2, proxied)
    assert game.host.get(game.path + "events/?limit=1")["next"].startswith(
        "https://play.example/api/v1/games/"
    )
