"""A person's move on a real server, alone and beside tables that ask for hints."""

import argparse
import asyncio
import time
from statistics import median

import uvloop

from benchmarks.client import Connection
from benchmarks.players import Foursome, new_guest, percentile_ms
from tests.support.servers import Server, throwaway_postgres

SLOWDOWN = 2
ASKING_GAMES = 20


async def ask_for_hints(guest: Connection, statuses: list[int]) -> None:
    """Alone with three bots, it asks for a hint on every turn and plays it at once."""
    while True:
        options = {"size": 4, "bots": ["hard"] * 3, "bot_pause_ms": 0, "auto_start": True}
        game = f"games/{(await guest.call('games/', options))['id']}/"
        while (view := await guest.call(game))["turn"]:
            if view["turn"]["seat"] != view["you"]["seat"]:
                await asyncio.sleep(0.1)
                continue
            statuses.append((await guest.send("GET", game + "hint/")).status)
            if statuses[-1] == 200:
                move = (await guest.call(game + "hint/"))["options"][0]["move"]
                await guest.call(game + ("plays/" if "card" in move else "bets/"), move)


async def time_moves(port: int, seconds: float) -> bool:
    foursome, guests = await Foursome.gather(port), [await new_guest(port) for _ in range(ASKING_GAMES)]
    alone: list[float] = []
    beside: list[float] = []
    statuses: list[int] = []

    async def move_for_a_while(latencies: list[float]) -> None:
        await asyncio.sleep(3)  # for the hints to start, or to drain
        until = time.perf_counter() + seconds
        while time.perf_counter() < until:
            latencies.append(await foursome.move())
            await asyncio.sleep(0.03)

    for _turn in range(3):  # in turn, since a machine's speed drifts
        await move_for_a_while(alone)
        guests = [await Connection.open(port, guest.token) for guest in guests]
        askers = [asyncio.create_task(ask_for_hints(guest, statuses)) for guest in guests]
        await move_for_a_while(beside)
        for asker, guest in zip(askers, guests, strict=True):
            if not asker.cancel():
                asker.result()
            guest.close()
    for name, latencies in (("alone", alone), (f"beside {ASKING_GAMES} tables", beside)):
        figures = f"median {median(latencies) * 1000:.1f} ms, p95 {percentile_ms(latencies, 95):.1f} ms"
        print(f"{name}: {len(latencies)} moves, {figures}")
    ratio = median(beside) / median(alone)
    print(f"ratio of medians {ratio:.2f}; {statuses.count(200)} hints given, {statuses.count(503)} refused")
    return ratio <= SLOWDOWN and 200 in statuses


def moves(options: argparse.Namespace) -> bool:
    with (
        throwaway_postgres(durable=True) as postgres,
        Server(postgres.new_database(), workers=None) as server,
    ):
        return uvloop.run(time_moves(server.port, options.seconds))
