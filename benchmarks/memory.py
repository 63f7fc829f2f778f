"""Each worker's resident memory through many games, played with every seat streaming."""

import argparse
import asyncio

import uvloop

from benchmarks.players import Foursome, gather_foursomes, resident_mb
from tests.support.servers import Server, throwaway_postgres

TABLES = 25
READINGS = 10


async def play_until(foursome: Foursome, games: int) -> None:
    while foursome.games_finished < games:
        await foursome.move()


async def measure(server: Server, games: int) -> None:
    foursomes = await gather_foursomes(server.port, TABLES, streaming=True)
    for reading in range(1, READINGS + 1):
        each = games * reading // READINGS // TABLES
        await asyncio.gather(*(play_until(foursome, each) for foursome in foursomes))
        memory = ", ".join(f"{resident_mb(worker):.1f} MB" for worker in server.worker_processes())
        print(f"after {each * TABLES:5} games: {memory}", flush=True)
    for foursome in foursomes:
        foursome.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    with (
        throwaway_postgres(durable=True) as postgres,
        Server(postgres.new_database(), workers=None) as running,
    ):
        uvloop.run(measure(running, parser.parse_args().games))
