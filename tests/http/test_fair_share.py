"""Every route is limited, and takes its turn, with nothing asked of its view.

The gate is the real one. Behind it, a stand-in for Django holds each request until it is let go.
"""

import asyncio
import re
import threading
from collections import Counter
from uuid import uuid4

import pytest
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver

from games.live.freezes import FreezeWatch
from games.spreadsheets.formats.budget import client_gone
from killbique_site.http import callers, gate, lanes
from killbique_site.http.routing import route_of

IN_FLIGHT = 3
SAMPLES = {"int": "1", "uuid": str(uuid4()), "id": str(uuid4())}


def every_path(resolver=None, prefix="/"):
    for entry in (resolver or get_resolver()).url_patterns:
        path = prefix + re.sub(r"<(\w+):\w+>", lambda part: SAMPLES.get(part[1], "x"), str(entry.pattern))
        yield from every_path(entry, path) if isinstance(entry, URLResolver) else [path]


class Site:
    def __init__(self):
        self.gate, self.status = gate.Gate(self._django, None, FreezeWatch()), 200
        self.on_threads, self.open = Counter(), threading.Event()
        self.open.set()

    def _django(self, environ, start_response):
        self.client_gone = client_gone.get()
        self.on_threads[environ["REMOTE_ADDR"]] += 1
        if environ.get("HTTP_HOLD"):
            self.open.wait(30)
        start_response(f"{self.status} ", [])
        return HttpResponse()

    def call(self, path, method="GET", *, address="192.0.2.1", secret="", hold=False, leaves=None):
        headers = {"authorization": f"Bearer {secret}", "cookie": f"sessionid={secret}"} if secret else {}
        headers |= {"hold": "1"} if hold else {}
        scope = {"method": method, "path": path, "query_string": b"", "http_version": "1.1", "scheme": "http"}
        scope |= {"client": (address, 1), "headers": [(k.encode(), v.encode()) for k, v in headers.items()]}
        sent = []

        async def receive():
            await (leaves or asyncio.Event()).wait()
            return {"type": "http.disconnect"}

        async def send(message):
            sent.append(message)

        async def status():
            await self.gate(scope, receive, send)
            return sent[0]["status"] if sent else None

        return asyncio.create_task(status())

    async def held(self, address="192.0.2.1"):
        while not self.on_threads[address]:
            await asyncio.sleep(0.001)


@pytest.fixture
def site(settings, monkeypatch):
    settings.KILLBIQUE_RATE_LIMITS, settings.KILLBIQUE_MAX_REQUESTS_IN_FLIGHT = True, IN_FLIGHT
    settings.KILLBIQUE_THREADS = dict.fromkeys(settings.KILLBIQUE_THREADS, 2)
    monkeypatch.setattr(callers, "_RUSH_SECONDS", 0)
    monkeypatch.setattr(gate, "_LIMITED_SECONDS", 0)
    monkeypatch.setattr(lanes, "_owner", lambda kind, key: None)
    made = Site()
    yield made
    made.open.set()
    for pool in made.gate.pools:
        pool.stop()


def run(scenario):
    return asyncio.run(asyncio.wait_for(scenario, 120))


async def flood(site, path, method, secrets):
    """The statuses of a flood from one address, and how many threads it held while a neighbour was served."""
    site.open.clear()
    site.on_threads.clear()
    calls = [site.call(path, method, secret=secret, hold=True) for secret in secrets]
    await site.held()
    assert await site.call("/nothing/", method, address="192.0.2.2") == 200
    threads = site.on_threads["192.0.2.1"]
    site.open.set()
    return Counter(await asyncio.gather(*calls)), threads


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize("who", ["nobody", "one caller", "made-up callers"])
def test_on_every_route_a_caller_holds_one_thread_and_is_then_refused(site, method, who):
    async def scenario():
        paths = [*every_path(), "/static/pad/pad.css", "/api/nothing/"]
        assert len(paths) > 150
        for path in paths:
            if who == "one caller":
                await site.call(path, method, secret="known")
            secrets = [{"nobody": "", "one caller": "known"}.get(who, uuid4().hex) for _call in range(5)]
            assert await flood(site, path, method, secrets) == ({200: IN_FLIGHT, 429: 2}, 1), path

    run(scenario())


@pytest.mark.parametrize("neighbour", ["/api/v1/pads/code/", "/admin/", "/api/v1/clubs/"])
def test_a_flood_leaves_room_for_pads_and_organisers_behind_the_same_address(site, neighbour):
    async def scenario():
        site.open.clear()
        flooding = [site.call("/api/v1/qr/", hold=True) for _call in range(5)]
        await site.held()
        assert route_of(neighbour).thread_pool == route_of("/api/v1/qr/").thread_pool
        assert await site.call(neighbour, secret="theirs") == 200
        site.open.set()
        await asyncio.gather(*flooding)

    run(scenario())


def test_a_credential_that_was_refused_gets_no_lane_of_its_own(site):
    async def scenario():
        site.status, secrets = 401, [uuid4().hex for _call in range(5)]
        for secret in secrets:
            await site.call("/api/v1/me/", secret=secret)
        site.status = 200
        assert await flood(site, "/api/v1/me/", "GET", secrets) == ({200: IN_FLIGHT, 429: 2}, 1)

    run(scenario())


def test_a_hall_may_all_ask_at_once(site, monkeypatch):
    monkeypatch.setattr(callers, "_RUSH_SECONDS", 60)

    async def scenario():
        for path in ("/pad/", "/static/pad/pad.css", f"/leagues/{uuid4()}/"):
            assert set(await asyncio.gather(*(site.call(path) for _phone in range(300)))) == {200}

    run(scenario())


def test_hanging_up_frees_no_turn_while_the_thread_still_works(site):
    async def scenario():
        site.open.clear()
        gone = asyncio.Event()
        first = site.call("/api/v1/qr/", hold=True, leaves=gone)
        await site.held()
        gone.set()
        await asyncio.wait([first], timeout=0.05)
        second = site.call("/api/v1/qr/")
        await asyncio.wait([second], timeout=0.05)
        assert site.on_threads["192.0.2.1"] == 1
        site.open.set()
        assert await second == 200

    run(scenario())


def test_previews_of_files_hold_none_of_the_threads_of_other_pages(site):
    async def scenario():
        site.open.clear()
        preview, addresses = f"/admin/clubs/{uuid4()}/uploads/{uuid4()}/", ["192.0.2.3", "192.0.2.4"]
        previews = [site.call(preview, address=address, hold=True) for address in addresses]
        for address in addresses:
            await site.held(address)
        assert await site.call("/admin/") == 200
        assert not any(call.done() for call in previews)
        site.open.set()
        await asyncio.gather(*previews)

    run(scenario())


@pytest.mark.parametrize(("method", "is_told"), [("GET", True), ("POST", False)])
def test_a_preview_is_told_that_its_client_has_left_and_a_confirmed_import_goes_on(site, method, is_told):
    async def scenario():
        site.open.clear()
        leaves = asyncio.Event()
        call = site.call(f"/admin/clubs/{uuid4()}/uploads/{uuid4()}/", method, hold=True, leaves=leaves)
        await site.held()
        assert not (site.client_gone and site.client_gone.is_set())
        leaves.set()
        await asyncio.wait([call], timeout=0.05)
        site.open.set()
        await call
        assert bool(site.client_gone and site.client_gone.is_set()) == is_told

    run(scenario())
