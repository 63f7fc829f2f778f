"""Takes games that are due, for a bot's move, a clock or an absent seeker. Any number may run at once."""

import asyncio
import time
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django.utils import timezone

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.live import metrics
from games.live.lanes import Lane
from games.live.thinker import Thinker
from games.rules.game import Move
from games.services import clocks
from games.services.failures import contained

MAX_GAMES_IN_HAND = 100
_BREATH_SECONDS = 0.005  # so that a game locked by another runner isn't asked for in a tight loop


class Runner:
    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._thinker = Thinker()
        self._in_hand: set[asyncio.Task[None]] = set()
        self._alarm = asyncio.Event()
        self._wakes_at: datetime | None = None  # None while awake
        self._last_pulse = float("-inf")

    def expect(self, due_at: datetime) -> None:
        if due_at < (self._wakes_at or timezone.now() + clocks.PULSE_INTERVAL):
            self._alarm.set()

    async def run(self) -> None:
        try:
            while True:
                self._wakes_at = None
                self._alarm.clear()
                next_due_at = None
                with contained("The runner"):
                    next_due_at = await self._take_due_games()
                await self._sleep(next_due_at)
        finally:
            self._thinker.stop()
            for task in self._in_hand:
                task.cancel()

    async def _take_due_games(self) -> datetime | None:
        if time.monotonic() - self._last_pulse >= clocks.PULSE_INTERVAL.total_seconds():
            await self._lane.run(clocks.keep_pulse)
            self._last_pulse = time.monotonic()
        room = MAX_GAMES_IN_HAND - len(self._in_hand)
        if room == 0:
            return timezone.now() + timedelta(seconds=0.05)
        claims = await self._lane.run(partial(clocks.claim_due_games, limit=room))
        for game_id, due_at in claims.due_since.items():
            task = asyncio.create_task(self._attend(game_id, due_at))
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)
        return claims.next_due_at

    async def _sleep(self, next_due_at: datetime | None) -> None:
        now = timezone.now()
        next_pulse = now + clocks.PULSE_INTERVAL
        self._wakes_at = min(next_due_at or next_pulse, next_pulse)
        with suppress(TimeoutError):
            async with asyncio.timeout(max((self._wakes_at - now).total_seconds(), _BREATH_SECONDS)):
                await self._alarm.wait()

    async def _attend(self, game_id: UUID, due_at: datetime) -> None:
        # A game that fails here comes due again when its claim ends.
        with contained(f"Running game {game_id}"):
            errand = await self._lane.run(partial(clocks.attend_to, game_id=game_id))
            if errand:
                move = await self._think(errand)
                await self._lane.run(partial(clocks.complete, errand=errand, move=move))
            metrics.RUNNER_LAG.observe((timezone.now() - due_at).total_seconds())

    async def _think(self, errand: clocks.Errand) -> Move:
        level = errand.level
        if level is Level.HARD:
            if (move := await self._thinker.choose(errand.sight)) is not None:
                return move
            level = Level.NORMAL  # a weaker move is better than a table that hangs
        return await self._lane.run(partial(choose_move, level, errand.sight))
