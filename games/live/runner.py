"""Takes games that are due, for a bot's move, a clock or an absent seeker. Any number may run at once."""

import asyncio
from contextlib import suppress
from datetime import datetime
from functools import partial
from uuid import UUID

from games.live import metrics
from games.live.thread_pools import ThreadPool
from games.models.clock import database_now
from games.services.common.failures import contained
from games.services.common.refused_writes import refused_writes
from games.services.play import clocks, pulse

# Small, so that a batch is done before its claim expires, and other runners get a share.
GAMES_AT_ONCE = 20
_BREATH_SECONDS = 0.005  # so that a game locked by another runner isn't asked for in a tight loop


class Runner:
    def __init__(self, pool: ThreadPool) -> None:
        self._pool = pool
        self._alarm = asyncio.Event()
        self._wakes_at: datetime | None = None  # None while the runner is awake
        self._pulsed_at: datetime | None = None
        self._outage_ended_at: datetime | None = None

    def expect(self, due_at: datetime) -> None:
        if due_at < (self._wakes_at or database_now() + pulse.PULSE_INTERVAL):
            self._alarm.set()

    async def run(self) -> None:
        while True:
            self._wakes_at = None
            self._alarm.clear()
            next_due_at = None
            with contained("The runner"):
                next_due_at = await self._take_due_games()
            await self._sleep(next_due_at)

    async def _take_due_games(self) -> datetime | None:
        if refused_writes.is_ongoing and not await self._pool.run(refused_writes.try_to_end):
            return None  # keep no pulse, so that no clock runs out on players who can't move
        await self._keep_pulse()
        claims = await self._pool.run(partial(clocks.claim_due_games, limit=GAMES_AT_ONCE))
        await self._keep_pulse()  # the claim may have hung, or found that the clock has jumped
        await asyncio.gather(*(self._run_game(*claim) for claim in claims.due_since.items()))
        return claims.next_due_at

    async def _keep_pulse(self) -> None:
        if self._pulsed_at is None or abs(database_now() - self._pulsed_at) >= pulse.PULSE_INTERVAL:
            self._outage_ended_at = await self._pool.run(pulse.keep_pulse)
            self._pulsed_at = database_now()

    async def _run_game(self, game_id: UUID, due_at: datetime) -> None:
        # A game that fails here comes due again when its claim ends.
        with contained(f"Running game {game_id}"):
            await self._pool.run(
                partial(clocks.run_game, game_id=game_id, outage_ended_at=self._outage_ended_at)
            )
            metrics.RUNNER_LAG.observe((database_now() - due_at).total_seconds())

    async def _sleep(self, next_due_at: datetime | None) -> None:
        now = database_now()
        next_pulse = now + pulse.PULSE_INTERVAL
        self._wakes_at = min(next_due_at or next_pulse, next_pulse)
        with suppress(TimeoutError):
            async with asyncio.timeout(max((self._wakes_at - now).total_seconds(), _BREATH_SECONDS)):
                await self._alarm.wait()
