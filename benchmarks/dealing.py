"""Dealing 100 drawn tables as online games, and another club's pad meanwhile, on one worker with limits on.

Run as `python -m benchmarks.dealing`. It exits 1 if a target is missed.
"""

import asyncio
import statistics
import sys
from functools import partial

import uvloop
from django.conf import settings

from benchmarks.client import Connection
from benchmarks.fair_share import MOST_TIMES, PAUSE_SECONDS, TODAY, Evening, open_evening, sample, type_on_pad
from benchmarks.standings import use_database
from benchmarks.timing import tell, timed
from tests.support.servers import Server, throwaway_postgres

TABLES, GAMES = 100, 3
MOST_SECONDS = 5


def link_every_member(club_name: str) -> None:
    from games.models import Member
    from games.services.accounts.credentials import create_guest
    from games.services.clubs.claims import claim_member, make_claim_code

    for number, member in enumerate(Member.objects.filter(club__name=club_name)):
        address = f"phone {number}"
        player = create_guest(name="Guest", address=address).player
        claim_member(player_id=player.pk, code=make_claim_code(member=member), address=address)


async def deal_beside_a_pad(port: int, large: Evening, other: Evening) -> bool:
    idle, _pages = await sample(port, other)
    desk, phone = await Connection.open(port), await Connection.open(port)
    desk.token = large.key
    deal = partial(desk.send, "POST", f"{large.league}meetings/{TODAY}/online/")
    seconds, pads = [], []
    for game in range(1, GAMES + 1):
        dealing = asyncio.create_task(timed(deal({"game": game})))
        while not dealing.done():
            pads.append(await timed(type_on_pad(other.pad, phone, done=False)))
            await asyncio.sleep(PAUSE_SECONDS)
        seconds.append(dealing.result())
    tables = (await desk.call(f"{large.league}meetings/{TODAY}/"))["tables"]
    if sum(bool(table["online"]) for table in tables) != TABLES * GAMES:
        raise RuntimeError("Some tables weren't dealt.")
    print(f"{TABLES} tables are dealt in {min(seconds):.1f} to {max(seconds):.1f} s")
    tell("Another club's pad meanwhile", pads, idle)
    return max(seconds) < MOST_SECONDS and statistics.median(pads) <= MOST_TIMES * statistics.median(idle)


def measure(url: str) -> bool:
    """Whether both targets are met. Call `use_database(url)` first."""
    large, other = open_evening("Large", TABLES * 4), open_evening("Other", 48)
    link_every_member("Large")
    env = {"KILLBIQUE_RATE_LIMITS": "on", "KILLBIQUE_SECRET_KEY": settings.SECRET_KEY}
    with Server(url, env=env) as server:
        return uvloop.run(deal_beside_a_pad(server.port, large, other))


if __name__ == "__main__":
    with throwaway_postgres(durable=True) as postgres:
        use_database(address := postgres.new_database())
        sys.exit(0 if measure(address) else 1)
