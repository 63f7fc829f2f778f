"""docs/operating.md is true: its settings are ours, and its nginx configuration works."""

import random
import re
import socket
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from django.urls import get_resolver

from tests.support.programs import need
from tests.support.remote_game import Caller, RemoteGame, messages
from tests.support.waiting import wait_for

ROOT = Path(__file__).resolve().parents[2]
GUIDE = (ROOT / "docs/operating.md").read_text()
# What a distribution's nginx.conf puts around a site, with every file in the test's own folder.
AROUND = """
daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}}
http {{
    access_log access.log; gzip on; gzip_types *;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    {site}
}}
"""


def test_the_table_of_settings_is_complete():
    read = {
        name
        for package in ("games", "killbique_site")
        for path in (ROOT / package).rglob("*.py")
        for name in re.findall(r'\(\s*"(KILLBIQUE_[A-Z_]+|DATABASE_URL)"', path.read_text())
    }
    assert sorted(re.findall(r"^\| `([A-Z_]+)` \|", GUIDE, re.MULTILINE)) == sorted(read)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def has_ipv6():
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True
    return False


def site_for(port, server, folder):
    [site] = re.findall(r"```nginx\n(.*?)```", GUIDE, re.DOTALL)
    for documented, here in [
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("listen [::]:443", f"listen [::1]:{port}"),
        ("listen 80", f"listen unix:{server.folder}/http"),
        ("listen [::]:80", f"listen unix:{server.folder}/http6"),
        ("127.0.0.1:8000", f"127.0.0.1:{server.port}"),
        ("/etc/letsencrypt/live/play.example.org", str(folder)),
        ("/var/log/nginx", str(folder)),
    ]:
        assert documented in site
        site = site.replace(documented, here)
    return site if has_ipv6() else re.sub(r"listen \[::1.*", "", site)


@pytest.fixture
def proxied(start_server, tmp_path):
    nginx, port = need("nginx"), free_port()
    url = f"https://localhost:{port}"
    env = dict(re.findall(r"^Environment=(KILLBIQUE_TRUSTED_PROXIES)=(.*)$", GUIDE, re.MULTILINE))
    limits = {"KILLBIQUE_RATE_LIMITS": "on", "KILLBIQUE_MAX_NEW_PLAYERS": "3"}
    server = start_server(env=env | limits | {"KILLBIQUE_PUBLIC_URL": url})
    request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=localhost"
    subprocess.run([need("openssl"), *request.split()], cwd=tmp_path, check=True, capture_output=True)
    (tmp_path / "nginx.conf").write_text(AROUND.format(site=site_for(port, server, tmp_path)))
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")

    def answers():
        assert process.poll() is None, "nginx refused its configuration"
        with suppress(httpx.ConnectError):
            return httpx.get(f"{url}/healthz", verify=trust, trust_env=False, timeout=90).is_success
        return False

    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            wait_for(answers)
            yield server, url, trust
        finally:
            process.terminate()


def test_a_game_is_played_live_through_the_documented_nginx(proxied, tmp_path):
    server, url, trust = proxied
    caller, luck = Caller(url, verify=trust), random.Random(1)
    game = RemoteGame.begin(caller)
    ticket = caller.call(f"{game.path}stream-ticket/", game.tokens[1], {})["ticket"]
    with caller.http.stream("GET", f"{game.path}stream/", params={"ticket": ticket}) as stream:
        states = (data for name, data in messages(stream) if name == "state")
        while game.view["status"] == "playing":
            game.move(luck)
            # No further move is made until this one arrives, so a proxy that buffers would hang here.
            assert any(state["version"] == game.view["version"] for state in states)

    with httpx.Client(transport=httpx.HTTPTransport(uds=f"{server.folder}/http")) as plain:
        moved = plain.get("http://play.example.org/", params={"ticket": ticket})
    assert moved.headers["Location"] == f"https://play.example.org/?ticket={ticket}"

    assert caller.call(f"{game.path}events/", game.tokens[0])["next"].startswith(f"{url}/")
    wait_for(lambda: "/stream/" in (tmp_path / "killbique.log").read_text())
    logs = server.log + "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert not any(secret in logs for secret in [ticket, *game.tokens.values()])

    server.stop()  # nginx's error log would quote the whole request that found no server
    assert caller.http.get(f"{game.path}stream/", params={"ticket": ticket}).status_code == 502
    assert not any(ticket in path.read_text() for path in tmp_path.glob("*.log"))


def test_behind_nginx_limits_count_by_the_callers_own_address_and_the_admin_signs_in(proxied):
    server, url, trust = proxied

    def new_guest(address, claims):
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        with httpx.Client(transport=transport, headers={"X-Forwarded-For": claims}, timeout=90) as http:
            return http.post(f"{url}/api/v1/auth/guest/", json={"name": "Léa"}).status_code

    assert [new_guest("127.0.0.2", f"127.0.1.{n}") for n in range(4)] == [201, 201, 201, 429]
    assert new_guest("127.0.0.3", "127.0.0.2") == 201

    server.run("createsuperuser", "--noinput", "--username", "ada", env={"DJANGO_SUPERUSER_PASSWORD": "x"})
    with httpx.Client(base_url=url, verify=trust, headers={"Origin": url}, timeout=90) as http:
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


def test_no_secret_in_an_address_reaches_a_log(proxied, tmp_path):
    server, url, trust = proxied
    secret = "Zq7-hidden_Secret42abc"
    routes = list(addresses_with(secret))
    assert f"/api/v1/pads/{secret}/" in routes
    paths = [*routes, *(route.rstrip("/") for route in routes), f"/api/v1//%70ads/{secret}/"]
    paths += [f"/pad/%23{secret}", f"/%23/continue/{secret}", f"/admin/login/?next=/admin/pads/{secret}/"]
    paths += [f"/leagues/1/tables/?room={secret}", f"/api/v1/qr/?text={secret}"]
    headers = {"Referer": f"{url}/admin/link/{secret}/"}
    # Bare transports, since a client's answers are checked against the API's schema, and some are nginx's.
    with (
        httpx.HTTPTransport(verify=trust) as secure,
        httpx.HTTPTransport(uds=f"{server.folder}/http") as plain,
    ):

        def statuses(path, **more):
            ways = [(secure, url), (plain, "http://play.example.org")]
            asked = [(way, httpx.Request("GET", site + path, headers=headers | more)) for way, site in ways]
            answers = [way.handle_request(request) for way, request in asked]
            for answer in answers:
                answer.read()
            return tuple(answer.status_code for answer in answers)

        assert {statuses(path)[1] for path in paths} == {301}
        # These two are errors to nginx, which would quote the request.
        assert statuses(routes[0], Cookie="x" * 9000) == (400, 400)
        server.stop()
        assert {statuses(path) for path in paths} == {(502, 301)}
        statuses("/the-end")
    wait_for(lambda: "/the-end" in (tmp_path / "killbique.log").read_text())
    assert "GET /api/v1/pads/ 404" in (tmp_path / "killbique.log").read_text()
    assert secret not in server.log + "".join(path.read_text() for path in tmp_path.glob("*.log"))
