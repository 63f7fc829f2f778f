"""Moves and polls a second on a default server, as a share of pgbench on the same Postgres."""

import argparse
import asyncio
import re
import subprocess
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import psutil
import uvloop

from benchmarks.players import Foursome, gather_foursomes, percentile_ms, resident_mb
from tests.support.servers import Postgres, Server, throwaway_postgres

CLIENTS = 32
WARM_UP_SECONDS = 2


class Run(NamedTuple):
    rate: float
    latencies: list[float]


async def repeat(steps: Sequence[Callable[[], Awaitable[float]]], seconds: float) -> Run:
    """Each step is repeated by a client of its own, with no pause."""
    begins = time.perf_counter() + WARM_UP_SECONDS
    latencies = []

    async def client(step: Callable[[], Awaitable[float]]) -> None:
        while time.perf_counter() < begins + seconds:
            latency = await step()
            if begins <= time.perf_counter() < begins + seconds:
                latencies.append(latency)

    await asyncio.gather(*map(client, steps))
    return Run(len(latencies) / seconds, latencies)


async def poller(foursome: Foursome) -> Callable[[], Awaitable[float]]:
    guest = foursome.guests[0]
    header = f"If-None-Match: {(await guest.send('GET', foursome.game)).etag}\r\n"

    async def poll() -> float:
        sent = time.perf_counter()
        if (reply := await guest.send("GET", foursome.game, header=header)).status != 304:
            raise RuntimeError(f"A poll was answered {reply.status}.")
        return time.perf_counter() - sent

    return poll


async def load(port: int, seconds: float) -> dict[str, Run]:
    runs = {}
    for name, streaming in {"moves": False, "moves, all seats streaming": True}.items():
        foursomes = await gather_foursomes(port, CLIENTS, streaming=streaming)
        runs[name] = await repeat([foursome.move for foursome in foursomes], seconds)
        if not streaming:
            runs["polls answered 304"] = await repeat(
                [await poller(foursome) for foursome in foursomes], seconds / 2
            )
        for foursome in foursomes:
            foursome.close()
    return runs


class Baseline:
    def __init__(self, postgres: Postgres, server: Server) -> None:
        programs = Path(psutil.Process(_postmaster(postgres)).exe()).parent
        self._command = [str(programs / "pgbench"), postgres.new_database(migrated=False)]
        self._run("--initialize", "--scale=10")
        server.sql("CHECKPOINT")

    def rate(self, seconds: int) -> float:
        report = self._run("-N", "-M", "prepared", "-c", str(CLIENTS), "-T", str(seconds))
        return float(re.findall(r"tps = ([\d.]+)", report)[-1])

    def _run(self, *options: str) -> str:
        program, database = self._command
        return subprocess.run(
            [program, *options, database], capture_output=True, text=True, check=True
        ).stdout


def _postmaster(postgres: Postgres) -> int:
    process = postgres.cluster.postmaster()
    assert process, "Postgres has stopped."
    return process.pid


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="in turn, since a machine's speed drifts")
    parser.add_argument("--seconds", type=int, default=10, help="for each kind of load, in each round")
    options = parser.parse_args()
    with (
        throwaway_postgres(durable=True) as postgres,
        Server(postgres.new_database(), workers=None) as server,
    ):
        durability = server.sql("SELECT current_setting('fsync'), current_setting('synchronous_commit')")[0]
        print(
            "{} workers; fsync {}, synchronous_commit {}".format(len(server.worker_processes()), *durability)
        )
        pgbench, baselines, rounds = Baseline(postgres, server), [], []
        for number in range(1, options.rounds + 1):
            baselines.append(pgbench.rate(options.seconds))
            rounds.append(uvloop.run(load(server.port, options.seconds)))
            rates = ", ".join(f"{name} {run.rate:.0f}" for name, run in rounds[-1].items())
            print(f"round {number}, a second: pgbench {baselines[-1]:.0f}, {rates}", flush=True)
        memory = [resident_mb(worker) for worker in server.worker_processes()]

    print(f"pgbench: {mean(baselines):.0f} a second")
    means = {name: mean(runs[name].rate for runs in rounds) for name in rounds[0]}
    for name, rate in means.items():
        latencies = [latency for runs in rounds for latency in runs[name].latencies]
        percentiles = ", ".join(
            f"p{percent} {percentile_ms(latencies, percent):.0f} ms" for percent in (50, 95, 99)
        )
        print(f"{name}: {rate:.0f} a second, {rate / mean(baselines):.1%} of pgbench; {percentiles}")
    print(f"polls / moves: {means['polls answered 304'] / means['moves']:.1f}")
    print("resident memory of each worker:", ", ".join(f"{megabytes:.0f} MB" for megabytes in memory))


if __name__ == "__main__":
    main()
