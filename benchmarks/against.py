"""The loads of `make bench` on this code and on earlier commits, which take turns of a fraction of a second.

A machine's speed drifts by more, from one second to the next, than the few percent that are looked for.
"""

import argparse
import asyncio
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from math import sqrt
from pathlib import Path
from statistics import mean, stdev
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.moves import CLIENTS, poller
from benchmarks.players import gather_foursomes
from tests.support.servers import Server

HERE = "this code"
TURN_SECONDS = 0.2
TURNS = 8  # in a round, for each server and load, after one that warms up
STALL_SECONDS = 180

Steps = Sequence[Callable[[], Awaitable[float]]]


def server_of(folder: Path) -> Server:
    """With a private Postgres, as by default."""
    program = (sys.executable, str(folder / "manage.py"))
    return Server(workers=None, env={"PYTHONPATH": str(folder)}, program=program)


@contextmanager
def checked_out(commit: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], stdout=subprocess.PIPE, check=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)


async def turn(steps: Steps) -> float:
    """Steps a second."""
    started, done = time.perf_counter(), 0

    async def client(step: Callable[[], Awaitable[float]]) -> None:
        nonlocal done
        while time.perf_counter() < started + TURN_SECONDS:
            await step()
            done += 1

    await asyncio.gather(*map(client, steps))
    return done / (time.perf_counter() - started)


async def in_turn(steps: dict[str, Steps]) -> dict[str, float]:
    rates: dict[str, list[float]] = {name: [] for name in steps}
    for number in range(1 + TURNS):
        for name in reversed(steps) if number % 2 else steps:
            rates[name].append(await turn(steps[name]))
    return {name: mean(each[1:]) for name, each in rates.items()}


async def one_round(ports: dict[str, int]) -> dict[str, dict[str, float]]:
    """On new connections, since chance spreads them over the workers more or less evenly."""
    rates = {}
    for load, streaming in {"moves": False, "moves, all seats streaming": True}.items():
        rooms = {
            name: await gather_foursomes(port, CLIENTS, streaming=streaming) for name, port in ports.items()
        }
        rates[load] = await in_turn({name: [each.move for each in room] for name, room in rooms.items()})
        if not streaming:
            pollers: dict[str, Steps] = {
                name: [await poller(each) for each in room] for name, room in rooms.items()
            }
            rates["polls answered 304"] = await in_turn(pollers)
        for room in rooms.values():
            for foursome in room:
                foursome.close()
    return rates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commits", nargs="+", help="the first is the baseline")
    parser.add_argument("--rounds", type=int, default=12, choices=range(2, 100), metavar="2..99")
    options = parser.parse_args()
    ratios = defaultdict(list)
    with ExitStack() as stack:
        folders = {commit: stack.enter_context(checked_out(commit)) for commit in options.commits}
        folders[HERE] = Path(__file__).resolve().parents[1]
        ports = {name: stack.enter_context(server_of(folder)).port for name, folder in folders.items()}
        for number in range(1, options.rounds + 1):
            for load, rates in uvloop.run(asyncio.wait_for(one_round(ports), STALL_SECONDS)).items():
                print(f"round {number}, {load}:", *(f"{rate:.0f}" for rate in rates.values()), flush=True)
                baseline = rates.pop(options.commits[0])
                for name, rate in rates.items():
                    ratios[load, name].append(rate / baseline)

    print(f"As a share of {options.commits[0]}, give or take two standard errors:")
    for (load, name), each in ratios.items():
        print(f"{load}, {name}: {mean(each):.3f} ± {2 * stdev(each) / sqrt(len(each)):.3f}")


if __name__ == "__main__":
    main()
