"""The shipped Caddyfile and nginx site carry a live game, pass on the caller's address, and log no secret."""

import random
import re
from urllib.parse import urlsplit

import httpx
import pytest
from django.urls import get_resolver

from tests.support.proxies import Caddy, Nginx, free_port, settings_of_the_service
from tests.support.remote_game import Caller, RemoteGame, messages
from tests.support.waiting import wait_for


@pytest.fixture(params=[Caddy, Nginx])
def proxied(request, start_server, tmp_path):
    proxy = request.param(tmp_path, free_port(), free_port())
    limits = {"KILLBIQUE_RATE_LIMITS": "on", "KILLBIQUE_MAX_NEW_PLAYERS": "6"}
    server = start_server(env=settings_of_the_service() | limits | {"KILLBIQUE_PUBLIC_URL": proxy.url})
    with proxy.before(server):
        yield server, proxy


def test_a_game_is_played_live_and_its_secrets_reach_no_log(proxied):
    server, proxy = proxied
    caller, luck = Caller(proxy.url, verify=proxy.trust), random.Random(1)
    game = RemoteGame.begin(caller)
    ticket = caller.call(f"{game.path}stream-ticket/", game.tokens[1], {})["ticket"]
    with caller.http.stream("GET", f"{game.path}stream/", params={"ticket": ticket}) as stream:
        states = (data for name, data in messages(stream) if name == "state")
        while game.view["status"] == "playing":
            game.move(luck)
            # No further move is made until this one arrives, so a proxy that buffers would hang here.
            assert any(state["version"] == game.view["version"] for state in states)
    assert caller.call(f"{game.path}events/", game.tokens[0])["next"].startswith(f"{proxy.url}/")

    moved = urlsplit(httpx.get(f"{proxy.plain_url}/?ticket={ticket}", trust_env=False).headers["Location"])
    assert (moved.scheme, moved.hostname, moved.query) == ("https", "localhost", f"ticket={ticket}")

    # A stream cut short, and a request that finds no server, are errors that a proxy would quote.
    cut = RemoteGame.begin(caller)
    cut_ticket = caller.call(f"{cut.path}stream-ticket/", cut.tokens[1], {})["ticket"]
    with caller.http.stream("GET", f"{cut.path}stream/", params={"ticket": cut_ticket}):
        server.kill()
        assert caller.http.get(f"{game.path}stream/", params={"ticket": ticket}).status_code == 502
    wait_for(lambda: "502" in proxy.logs)
    secrets = [ticket, cut_ticket, *game.tokens.values(), *cut.tokens.values()]
    assert not any(secret in server.log + proxy.logs for secret in secrets)


def test_limits_count_by_the_callers_own_address_and_the_admin_signs_in(proxied):
    server, proxy = proxied

    def new_guest(address, claims):
        transport = httpx.HTTPTransport(verify=proxy.trust, local_address=address)
        with httpx.Client(transport=transport, headers={"X-Forwarded-For": claims}, timeout=90) as http:
            return http.post(f"{proxy.url}/api/v1/auth/guest/", json={"name": "Léa"}).status_code

    assert [new_guest("127.0.0.2", f"127.0.1.{n}") for n in range(7)] == [201] * 6 + [429]
    assert new_guest("127.0.0.3", "127.0.0.2") == 201

    server.run("createsuperuser", "--noinput", "--username", "ada", env={"DJANGO_SUPERUSER_PASSWORD": "x"})
    with httpx.Client(
        base_url=proxy.url, verify=proxy.trust, headers={"Origin": proxy.url}, timeout=90
    ) as http:
        form = {"csrfmiddlewaretoken": http.get("/admin/login/").cookies["csrftoken"], "next": "/admin/"}
        answer = http.post("/admin/login/", data=form | {"username": "ada", "password": "x"})
        assert (answer.status_code, answer.headers["Location"]) == (302, "/admin/")


def addresses_with(secret, patterns=None, prefix="/"):
    """Every route that takes a code or a secret, so that a new one is tried without a word here."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from addresses_with(secret, pattern.url_patterns, route)
        elif (filled := re.sub(r"<(\w+:)?(code|secret|token|ticket|key)>", secret, route)) != route:
            yield filled


def test_no_secret_in_an_address_reaches_a_log(proxied):
    server, proxy = proxied
    secret = "Zq7-hidden_Secret42abc"
    routes = list(addresses_with(secret))
    assert f"/api/v1/pads/{secret}/" in routes
    paths = [*routes, *(route.rstrip("/") for route in routes), f"/api/v1//%70ads/{secret}/"]
    paths += [f"/pad/%23{secret}", f"/%23/continue/{secret}", f"/admin/login/?next=/admin/pads/{secret}/"]
    paths += [f"/leagues/1/tables/?room={secret}", f"/api/v1/qr/?text={secret}"]
    headers = {"Referer": f"{proxy.url}/admin/link/{secret}/"}
    # A bare transport: a client's answers are checked against the API's schema, and some are the proxy's.
    with httpx.HTTPTransport(verify=proxy.trust) as transport:

        def status(site, path, **more):
            answer = transport.handle_request(httpx.Request("GET", site + path, headers=headers | more))
            answer.read()
            return answer.status_code

        assert status(proxy.url, f"/api/v1/pads/{secret}/") == 404
        assert all(status(proxy.url, path) < 500 for path in paths)
        assert {status(proxy.plain_url, path) for path in paths} <= {301, 308}
        for site in (proxy.url, proxy.plain_url):
            status(site, routes[0], Cookie="x" * 9000)  # an error to nginx, which would quote the request
        server.stop()
        assert {status(proxy.url, path) for path in paths} == {502}
    wait_for(lambda: len(re.findall(r"\b502\b", proxy.logs)) >= len(paths))
    assert secret not in server.log + proxy.logs
