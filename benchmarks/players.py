"""Guests who play real games through HTTP, each on a connection of their own."""

import asyncio
import random
import statistics
import time
from collections.abc import Sequence
from typing import Self

import psutil

from benchmarks.client import Connection, Json, Stream

SEATS = 4


async def new_guest(port: int) -> Connection:
    guest = await Connection.open(port)
    guest.token = (await guest.call("auth/guest/", {"name": "Load"}))["token"]
    return guest


def random_move(view: Json) -> tuple[str, Json]:
    you, turn = view["you"], {"turn": view["turn"]["number"]}
    if you["legal_bets"]:
        return "bets/", turn | random.choice(you["legal_bets"])
    return "plays/", turn | {"card": random.choice(you["legal_cards"])}


class Foursome:
    """Four guests who play one game after another.

    With streams, each waits for their own stream to show their turn. Without, each fetches the view
    once a round, to bet and to learn their hand, and takes whose turn it is from the last answer.
    """

    def __init__(self, port: int, guests: Sequence[Connection], *, streaming: bool) -> None:
        self.port, self.guests, self.streaming = port, guests, streaming
        self.streams: list[Stream] = []
        self.view: Json = {"turn": None}
        self.games_finished = 0
        self._hands: dict[int, list[int]] = {}

    @classmethod
    async def gather(cls, port: int, *, streaming: bool = False) -> Self:
        foursome = cls(port, [await new_guest(port) for _seat in range(SEATS)], streaming=streaming)
        await foursome.deal()
        return foursome

    @property
    def game(self) -> str:
        return f"games/{self.view['id']}/"

    async def deal(self) -> None:
        host, *others = self.guests
        code = (await host.call("games/", {"size": SEATS, "auto_start": True, "visibility": "public"}))[
            "code"
        ]
        for guest in others:
            self.view = await guest.call("games/join/", {"code": code})
        if self.streaming:
            self.close_streams()
            self.streams = [await Stream.follow(self.port, guest.token, self.game) for guest in self.guests]

    async def move(self) -> float:
        """Makes the next move, and gives the seconds that its request took."""
        if self.view["turn"] is None:
            await self.deal()
        seat = self.view["turn"]["seat"]
        route, body = await self._choose(seat)
        sent = time.perf_counter()
        self.view = await self.guests[seat].call(self.game + route, body)
        self.games_finished += self.view["turn"] is None
        return time.perf_counter() - sent

    async def _choose(self, seat: int) -> tuple[str, Json]:
        if self.streaming:
            await self.streams[seat].reach(self.view["version"])
            return random_move(await self.streams[seat].view_when(bool))
        if self.view["round"]["phase"] == "playing":
            return "plays/", {"turn": self.view["turn"]["number"], "card": self._hands[seat].pop()}
        view = await self.guests[seat].call(self.game)
        self._hands[seat] = random.sample(view["you"]["hand"], len(view["you"]["hand"]))
        return random_move(view)

    def close_streams(self) -> None:
        for stream in self.streams:
            stream.close()

    def close(self) -> None:
        self.close_streams()
        for guest in self.guests:
            guest.close()


async def gather_foursomes(port: int, count: int, *, streaming: bool = False) -> list[Foursome]:
    return await asyncio.gather(*(Foursome.gather(port, streaming=streaming) for _table in range(count)))


def percentile_ms(seconds: Sequence[float], percent: int) -> float:
    return statistics.quantiles(seconds, n=100, method="inclusive")[percent - 1] * 1000


def resident_mb(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6
