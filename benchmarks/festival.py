"""A hall of phones, an organiser, online tables and a few buggy clients, all on one worker with limits on.

Run as `python -m benchmarks.festival`. Each figure is a median, set against a control of the same run.
It ends with `benchmarks.fair_share`.
"""

import asyncio
import random
import re
import resource
import statistics
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import orjson
import psutil
import psycopg
import uvloop

from benchmarks import fair_share
from benchmarks.client import Connection, Json
from benchmarks.growth import VETERAN, store_games
from benchmarks.live import face_hard_bots
from benchmarks.players import Foursome, new_guest, resident_mb
from benchmarks.standings import SHEETS, large_league, use_database
from benchmarks.timing import stop, tell, timed
from tests.support.servers import Postgres, Server, throwaway_postgres

PHONES, REFRESH_SECONDS, PATIENCE_SECONDS = 300, 20, 15
TODAY = datetime.now(UTC).date()
SAVE_SECONDS, SAVES = 5, 8
MOVES, PAUSE_SECONDS = 100, 0.05
EXPORTED_GAMES = 5000


class Venue(NamedTuple):
    league: str
    key: str
    members: list[str]


def open_venue(name: str, sheets: int) -> Venue:
    from games.services.clubs.keys import make_club_key

    league = large_league(name, sheets)
    members = [str(pk) for pk in league.club.members.values_list("pk", flat=True)]
    return Venue(str(league.pk), make_club_key(club=league.club, name="Benchmark", actor=None), members)


class Organiser:
    """Draws today's tables, then saves one sheet after another."""

    def __init__(self, port: int, venue: Venue) -> None:
        self.port, self.venue, self.league = port, venue, f"leagues/{venue.league}/"
        self.tables: list[Json] = []

    async def draw(self) -> None:
        desk = await Connection.open(self.port, self.venue.key)
        asked = {"members": self.venue.members[:PHONES], "games": 2}
        self.tables = (await desk.call(f"{self.league}meetings/{TODAY}/draw/", asked))["tables"][::-1]
        desk.close()

    async def save(self) -> float:
        desk, table = await Connection.open(self.port, self.venue.key), self.tables.pop()
        lines = [{"member": line["member"]["id"], "hearts": 4} for line in table["lines"]]
        route = f"{self.league}sheets/{TODAY}/{table['game']}/{table['table']}/"
        seconds = await timed(desk.send("PUT", route, {"lines": lines}))
        desk.close()
        return seconds

    async def games_shown(self) -> int:
        phone = await Connection.open(self.port)
        standings = await phone.call(f"{self.league}standings/")
        phone.close()
        return sum(line["games"] for line in standings["results"])


async def moves(foursome: Foursome, count: int = MOVES) -> list[float]:
    seconds = []
    for _move in range(count):
        await asyncio.sleep(PAUSE_SECONDS)
        seconds.append(await foursome.move())
    return seconds


async def phone(port: int, route: str, waits: list[float], outcomes: Counter[str]) -> None:
    await asyncio.sleep(random.uniform(0, REFRESH_SECONDS))
    known = ""
    while True:
        connection, started = await Connection.open(port), time.perf_counter()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                reply = await connection.send("GET", route, header=known)
            known = f"If-None-Match: {reply.etag}\r\n" if reply.etag else ""
            outcomes[str(reply.status)] += 1
            waits.append(time.perf_counter() - started)
        except TimeoutError:
            outcomes["gave up"] += 1
        finally:
            connection.close()
        await asyncio.sleep(REFRESH_SECONDS)


async def evening(
    organiser: Organiser, foursome: Foursome, *, checks: bool
) -> tuple[list[float], list[float], int]:
    """The times of the saves and of the moves, and how often the standings after a save were stale."""
    playing = asyncio.create_task(moves(foursome, int(SAVES * SAVE_SECONDS / (PAUSE_SECONDS + 0.01))))
    saves, stale, shown = [], 0, await organiser.games_shown() if checks else 0
    for _save in range(SAVES):
        next_save, seats = (
            asyncio.create_task(asyncio.sleep(SAVE_SECONDS)),
            len(organiser.tables[-1]["lines"]),
        )
        saves.append(await organiser.save())
        if checks:
            shown += seats
            stale += await organiser.games_shown() != shown
        await next_save
    return saves, await playing, stale


async def hall(server: Server, organiser: Organiser, foursome: Foursome) -> None:
    page, pads = f"/{organiser.league}", [f"pads/{table['pad']}/" for table in organiser.tables[:30]]
    players = [f"{page}players/{member}/" for member in organiser.venue.members[:30]]
    shared = {page: 105, f"{page}tables/": 90, f"{page}race/": 15, f"{organiser.league}standings/": 30}
    saves, played, _stale = await evening(organiser, foursome, checks=False)

    reader = await Connection.open(server.port)
    for route in [*shared, players[0]]:
        etag = (await reader.send("GET", route)).etag
        for what, header in (("again", ""), ("as a 304", f"If-None-Match: {etag}\r\n")):
            again = []
            for _read in range(30):
                await asyncio.sleep(PAUSE_SECONDS)
                again.append(await timed(reader.send("GET", route, header=header)))
            tell(f"{route.replace(organiser.venue.league, 'ID')[:20]} {what}, to a move", again, played)

    waits: list[float] = []
    outcomes = Counter[str]()
    routes = [*Counter(shared).elements(), *players, *pads]
    phones = [asyncio.create_task(phone(server.port, route, waits, outcomes)) for route in routes]
    busy_saves, busy_played, stale = await evening(organiser, foursome, checks=True)
    await stop(phones)
    tell(f"Saving a sheet, with {len(phones)} phones", busy_saves, saves)
    tell("A move, with the phones", busy_played, played)
    print(
        f"Phones: {dict(outcomes)}, in {statistics.median(waits):.2f} s ({max(waits):.1f} at most), "
        f"with {stale} stale standings after a save"
    )


async def repeat(port: int, token: str, method: str, route: str, body: Callable[[], Json]) -> None:
    connection = await Connection.open(port, token)
    try:
        while True:
            reply = await connection.send(method, route, body(), f"Idempotency-Key: {uuid4()}\r\n")
            if route == "games/" and reply.status == 201:
                await connection.send("POST", f"games/{orjson.loads(reply.body)['id']}/leave/", {})
    finally:
        connection.close()


async def beside(what: str, foursome: Foursome, loops: list[Coroutine[None, None, None]]) -> None:
    control = await moves(foursome)
    tasks = [asyncio.create_task(loop) for loop in loops]
    await asyncio.sleep(2)
    loaded = await moves(foursome)
    await stop(tasks)
    await asyncio.sleep(3)  # for what is queued
    tell(f"A move, beside {what}", loaded, control)


async def buggy_clients(server: Server, foursome: Foursome) -> None:
    port = server.port
    host, joiner, opener, gambler = [await new_guest(port) for _client in range(4)]
    codes = [(await host.call("games/", {"size": 6}))["code"] for _table in range(50)]
    joins = [repeat(port, joiner.token, "POST", "games/join/", {"code": code}.copy) for code in codes]
    await beside("50 joins at once", foursome, joins)
    renames = [repeat(port, host.token, "PATCH", "me/", lambda: {"name": uuid4().hex}) for _ in range(6)]
    await beside("6 renames at once, in 50 games", foursome, renames)
    await beside(
        "opening and leaving tables",
        foursome,
        [repeat(port, opener.token, "POST", "games/", {"size": 3}.copy)],
    )

    async def hard_game() -> None:
        while True:
            with suppress(RuntimeError):  # a 429, which this client ignores
                await face_hard_bots(port, gambler.token)

    await beside("one player's 50 tables of hard bots", foursome, [hard_game() for _table in range(50)])


async def beside_locks(server: Server, organisers: list[Organiser], foursome: Foursome) -> None:
    (locked, other), stuck = organisers, await Foursome.gather(server.port)
    usual_moves, usual_saves = await moves(foursome), [await other.save() for _save in range(SAVES)]
    with psycopg.connect(server.database_url) as holder:
        holder.execute("SELECT FROM games_game WHERE id = %s FOR UPDATE", [stuck.view["id"]])
        holder.execute(
            "SELECT FROM games_club WHERE id = (SELECT club_id FROM games_league WHERE id = %s) "
            "FOR NO KEY UPDATE",
            [locked.venue.league],
        )
        waiting = [asyncio.create_task(locked.save()) for _organiser in range(3)]
        retries = [
            asyncio.create_task(repeat(server.port, guest.token, "POST", f"{stuck.game}leave/", dict))
            for guest in stuck.guests
        ]
        await asyncio.sleep(1)
        tell("A move, with another game locked", await moves(foursome), usual_moves)
        tell("A save, with another club locked", [await other.save() for _save in range(SAVES)], usual_saves)
    await asyncio.gather(*waiting)
    await stop(retries)


async def exports(server: Server) -> None:
    connections = [await Connection.open(server.port, VETERAN) for _export in range(3)]
    replies = await asyncio.gather(*(connection.send("GET", "me/export/") for connection in connections))
    sizes = ", ".join(f"{reply.status} with {len(reply.body) / 1e6:.1f} MB" for reply in replies)
    print(f"Three exports of {EXPORTED_GAMES} games at once: {sizes}")


async def frozen(server: Server, postgres: Postgres, foursome: Foursome) -> None:
    async def refusal(route: str) -> tuple[int, float]:
        connection, started = (
            await Connection.open(server.port, foursome.guests[0].token),
            time.perf_counter(),
        )
        return (await connection.send("GET", route)).status, time.perf_counter() - started

    postmaster = postgres.cluster.postmaster()
    assert postmaster, "Postgres has stopped."
    processes = [postmaster, *postmaster.children()]
    try:
        for process in processes:
            process.suspend()
        answers = await asyncio.gather(
            *map(refusal, [foursome.game, "me/", "/healthz", "/admin/", "leagues/"])
        )
    finally:
        for process in processes:
            process.resume()
    print("With Postgres frozen:", ", ".join(f"{status} in {seconds:.1f} s" for status, seconds in answers))


def peak_mb(process: psutil.Process) -> float:
    [kilobytes] = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(kilobytes) * 1024 / 1e6


async def festival(server: Server, postgres: Postgres, venues: list[Venue]) -> None:
    organisers = [Organiser(server.port, venue) for venue in venues]
    for organiser in organisers:
        await organiser.draw()
    foursome = await Foursome.gather(server.port, streaming=True)
    await hall(server, organisers[0], foursome)
    await buggy_clients(server, foursome)
    await beside_locks(server, organisers, foursome)
    await exports(server)
    [worker] = server.worker_processes()
    print(f"The worker holds {resident_mb(worker):.0f} MB, and has held {peak_mb(worker):.0f} at most")
    await frozen(server, postgres, foursome)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with throwaway_postgres(durable=True) as postgres:
        use_database(url := postgres.new_database())
        both = [open_venue("Festival", SHEETS), open_venue("Next door", 100)]
        with Server(url, env={"KILLBIQUE_RATE_LIMITS": "on"}) as running:
            store_games(running, EXPORTED_GAMES, games_of_a_player=EXPORTED_GAMES)
            uvloop.run(festival(running, postgres, both))
        fair_share.measure(url)
