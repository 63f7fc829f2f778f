"""The API goes through Django's middleware and DRF's classes, like any other project's."""

import httpx
import pytest

from tests.support.api import Caller, guest
from tests.support.servers import Server

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def extended(postgres):
    with Server(postgres.new_database(), env={"DJANGO_SETTINGS_MODULE": "tests.api.additions"}) as running:
        yield running


def get(player, route, **headers):
    """Not by `Caller`, which expects only what the schema describes."""
    with httpx.HTTPTransport() as transport:
        headers["Authorization"] = f"Bearer {player.token}"
        answer = transport.handle_request(
            httpx.Request("GET", f"{player.server.url}/api/v1/{route}", headers=headers)
        )
        answer.read()
    return answer


def test_an_added_middleware_sees_every_answer(extended):
    me = guest("Léa", extended)
    game = me.send("POST", "games/", {"size": 3})
    unchanged = me.send("GET", f"games/{game.json()['id']}", headers={"If-None-Match": game.headers["ETag"]})
    answers = [game, unchanged, me.send("GET", "nothing/")]
    assert [(each.status_code, each.headers["X-Stamp"]) for each in answers] == [
        (201, "seen"),
        (304, "seen"),
        (404, "seen"),
    ]


def test_an_added_permission_refuses_with_a_problem(extended):
    me = guest("Léa", extended)
    refused = get(me, "games/", **{"User-Agent": "robot"})
    assert (refused.status_code, refused.headers["Content-Type"]) == (403, "application/problem+json")
    assert (refused.json()["code"], refused.json()["detail"]) == ("permission_denied", "No robots.")
    assert get(me, "games/").status_code == 200


def test_an_added_throttle_counts_for_each_player(extended):
    busy, other = guest("Léa", extended), guest("Noé", extended)
    *served, refused = (get(busy, "me/") for _call in range(6))
    assert ({each.status_code for each in served}, refused.json()["code"]) == ({200}, "rate_limited")
    assert (int(refused.headers["Retry-After"]) > 86_000, get(other, "me/").status_code) == (True, 200)


def test_the_manuals_endpoint_works_as_it_is_written(extended):
    me = guest("Léa", extended)
    assert get(me, "me/greeting").json() == {"greeting": "Hello, Léa"}
    assert get(Caller(extended, token="wrong"), "me/greeting/").json()["code"] == "not_authenticated"


def test_the_api_is_sent_to_https_but_operators_routes_answer_any_host_on_plain_http(client, settings):
    settings.SECURE_SSL_REDIRECT, settings.SECURE_HSTS_SECONDS = True, 60
    settings.ALLOWED_HOSTS, settings.KILLBIQUE_METRICS_TOKEN = ["testserver"], "secret"
    assert client.get("/api/v1/rules/")["Location"] == "https://testserver/api/v1/rules/"
    assert client.get("/api/v1/rules/", secure=True)["Strict-Transport-Security"] == "max-age=60"
    inside = {"Host": "10.0.0.7", "Authorization": "Bearer secret"}
    assert [client.get(path, headers=inside).status_code for path in ("/healthz", "/metrics/")] == [200, 200]
    assert client.get("/api/v1/rules/", headers=inside, secure=True).json()["code"] == "invalid_request"


def test_the_api_neither_reads_nor_sets_a_cookie(client):
    client.cookies.load({"django_language": "fr", "sessionid": "made-up", "messages": "junk"})
    answer = client.get("/api/v1/me/")
    assert (answer.json()["detail"][:4], dict(answer.cookies)) == ("Send", {})
