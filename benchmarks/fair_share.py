"""Another club's pad and admin page beside one looping caller, on one worker with limits on.

Run as `python -m benchmarks.fair_share`, in about two minutes. It exits 1 if a target is missed. Every
request comes from 127.0.0.1. Each caller gets a new server, so that it leaves no backlog for the next.
"""

import asyncio
import statistics
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple
from uuid import uuid4

import orjson
import uvloop
from django.conf import settings
from django.test import Client

from benchmarks.client import Connection, Json, Reply
from benchmarks.standings import large_league, use_database
from benchmarks.timing import stop, tell, timed
from tests.support.servers import Server, throwaway_postgres

MOST_TIMES = 3
RUSH_SECONDS = 6  # the load runs this long first, since an address is allowed a rush of 5
SAMPLE_SECONDS, LEAST_SAMPLES, PAUSE_SECONDS = 3, 10, 0.05
PREVIEWED_ROWS = 20_000
TODAY = datetime.now(UTC).date()


class Evening(NamedTuple):
    """A published league whose tables are drawn for today."""

    league: str
    key: str
    cookie: str  # the header of an organiser's session
    pad: str
    preview: str


def open_evening(name: str, players: int) -> Evening:
    from benchmarks.imports import as_csv
    from games.models import Pad, User
    from games.services.clubs.imports.uploads import keep_upload
    from games.services.clubs.keys import make_club_key
    from games.services.clubs.meetings.dates import open_meeting
    from games.services.clubs.meetings.seating import draw_for

    league, browser = large_league(name, 100), Client()
    club, meeting = league.club, open_meeting(league=league, date=TODAY)
    present = list(club.members.values_list("pk", flat=True)[:players])
    draw_for(meeting=meeting, member_ids=present, first_game=1, last_game=3, size=4, actor=None)
    organiser = User.objects.create_user(uuid4().hex, uuid4().hex, is_staff=True)
    club.organisers.add(organiser)
    browser.force_login(organiser)
    upload = keep_upload(club=club, league=league, name="season.csv", content=as_csv(PREVIEWED_ROWS))
    return Evening(
        f"leagues/{league.pk}/",
        make_club_key(club=club, name="Benchmark", actor=None),
        f"Cookie:{browser.cookies.output(attrs=[], header='', sep=';')}\r\n",
        f"pads/{Pad.objects.filter(sheet__league=league)[0].code}/",
        f"/admin/clubs/{club.pk}/uploads/{upload.pk}/?create=1",
    )


Step = Callable[[Connection], Awaitable[Reply]]


def request(method: str, route: str, body: Json | None = None, header: str = "") -> Step:
    return lambda connection: connection.send(method, route, body, header)


async def type_on_pad(pad: str, connection: Connection, *, done: bool) -> Reply:
    """Read the table, then change a score, as a pad does."""
    version = (await connection.call(pad))["version"]
    lines = [{"hearts": hearts} for hearts in (4 + version % 2, 4, 4, 4)]
    return await connection.send("PUT", pad, {"lines": lines, "version": version, "done": done})


async def add_a_device(connection: Connection) -> Reply:
    if not connection.token:
        connection.token = (await connection.call("auth/guest/", {"name": "Looper"}))["token"]
    reply = await connection.send("POST", "auth/transfer/", {})
    if reply.status < 300:
        reply = await connection.send("POST", "auth/redeem/", {"code": orjson.loads(reply.body)["code"]})
    if reply.status >= 300:
        return reply
    connection.token = orjson.loads(reply.body)["token"]
    device = {"platform": "android", "push_token": uuid4().hex, "language": "fr"}
    return await connection.send("PUT", "me/device/", device)


def looping_callers(small: Evening, large: Evening) -> dict[str, tuple[int, Step]]:
    """How many connections each caller opens, and what it repeats on them with no pause."""
    empty_sheet: tuple[str, Json] = f"{small.league}sheets/{TODAY}/1/1/", {"lines": [{}] * 15_000}
    return {
        "50 connections on a meeting of 48": (50, request("GET", f"{small.league}meetings/{TODAY}/")),
        "50 connections on a meeting of 480": (50, request("GET", f"{large.league}meetings/{TODAY}/")),
        "100 connections on qr/": (100, request("GET", f"qr/?text={'x' * 300}")),
        "a guest who makes tokens": (1, add_a_device),
        "a pad's reports": (1, partial(type_on_pad, small.pad, done=True)),
        "sheets of 15,000 empty lines": (
            1,
            request("PUT", *empty_sheet, f"Authorization: Bearer {small.key}\r\n"),
        ),
        f"12 previews of {PREVIEWED_ROWS:,} rows": (12, request("GET", small.preview, header=small.cookie)),
    }


async def loop(port: int, step: Step, statuses: Counter[int]) -> None:
    connection = await Connection.open(port)
    try:
        while True:
            statuses[(await step(connection)).status] += 1
    finally:
        connection.close()


async def sample(port: int, evening: Evening) -> tuple[list[float], list[float]]:
    """The times of the club's pad and of its admin page."""
    connection, ends = await Connection.open(port), time.monotonic() + SAMPLE_SECONDS
    pads: list[float] = []
    pages = []
    while time.monotonic() < ends or len(pads) < LEAST_SAMPLES:
        await asyncio.sleep(PAUSE_SECONDS)
        pads.append(await timed(type_on_pad(evening.pad, connection, done=False)))
        await asyncio.sleep(PAUSE_SECONDS)
        page = connection.send("GET", f"/admin/{evening.league}", header=evening.cookie)
        pages.append(await timed(page))
        if page.result().status != 200:
            raise RuntimeError("The organiser isn't signed in.")
    connection.close()
    return pads, pages


async def beside(what: str, connections: int, step: Step, port: int, other: Evening) -> bool:
    idle, statuses = await sample(port, other), Counter[int]()
    tasks = [asyncio.create_task(loop(port, step, statuses)) for _connection in range(connections)]
    await asyncio.sleep(RUSH_SECONDS)
    loaded = await sample(port, other)
    await stop(tasks)
    print(f"Beside {what}, which got {dict(sorted(statuses.items()))}")
    for name, busy, usual in zip(("pad", "admin page"), loaded, idle, strict=True):
        tell(f"  another club's {name}", busy, usual)
    return all(
        statistics.median(busy) <= MOST_TIMES * statistics.median(usual)
        for busy, usual in zip(loaded, idle, strict=True)
    )


def measure(url: str) -> bool:
    """Whether the target is met beside every caller. Call `use_database(url)` first."""
    small, large, other = open_evening("Small", 48), open_evening("Large", 480), open_evening("Other", 48)
    env, met = {"KILLBIQUE_RATE_LIMITS": "on", "KILLBIQUE_SECRET_KEY": settings.SECRET_KEY}, []
    for what, (connections, step) in looping_callers(small, large).items():
        with Server(url, env=env) as server:
            met.append(uvloop.run(beside(what, connections, step, server.port, other)))
    print(f"At most {MOST_TIMES} times beside {sum(met)} of {len(met)} callers")
    return all(met)


if __name__ == "__main__":
    with throwaway_postgres(durable=True) as postgres:
        use_database(address := postgres.new_database())
        sys.exit(0 if measure(address) else 1)
