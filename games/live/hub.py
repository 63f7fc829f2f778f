"""This process's open streams. A game is loaded once for all its viewers, and only when it has changed."""

import asyncio
import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from uuid import UUID

from django.conf import settings

from games.live.player_hub import PlayerHub
from games.live.thread_pools import ThreadPool
from games.live.viewer import Outlet, Viewer, event_message, last_ping_message, ping_message, state_message
from games.models.play.snapshot import GameSnapshot
from games.queries.common.json_values import Json
from games.queries.play.events import event_json, events_of_games
from games.queries.play.remembered import remember
from games.queries.play.snapshots import load_snapshots
from games.queries.play.visibility import for_seat, shared_watchers_view
from games.services.common.failures import DATABASE_AWAY, contained
from games.services.common.notify import News
from games.services.play import streams

EVENTS_AT_ONCE = 500  # so that one very long resume doesn't hold up the other streams
SHORTEST_LIFE = 0.6  # of the longest. Lives differ, so that streams which opened together end apart.

Update = tuple[GameSnapshot, list[Json]]  # a game, and a run of its events up to that version at most


class Hub:
    def __init__(self, pool: ThreadPool) -> None:
        self._pool = pool
        self.players = PlayerHub(pool)
        self._viewers: dict[UUID, set[Viewer]] = {}
        self._stale_games: set[UUID] = set()
        self._ended_leases: set[int] = set()
        self._lost_leases: set[int] = set()
        self._old_viewers: set[Viewer] = set()
        self._has_work = asyncio.Event()
        self._is_closing = False

    @property
    def viewers(self) -> list[Viewer]:
        return [viewer for viewers in self._viewers.values() for viewer in viewers]

    @property
    def _outlets(self) -> list[Outlet]:
        return [*self.viewers, *self.players.viewers]

    @contextmanager
    def watching(self, subscription: streams.Subscription | streams.PlayerSubscription) -> Iterator[Outlet]:
        try:
            with (
                self.players.watching(subscription)
                if isinstance(subscription, streams.PlayerSubscription)
                else self._watching_game(subscription)
            ) as outlet:
                outlet.push(ping_message())
                if self._is_closing:
                    outlet.close()
                yield outlet
        finally:
            self._ended_leases.add(subscription.lease_id)
            self._has_work.set()

    @contextmanager
    def _watching_game(self, subscription: streams.Subscription) -> Iterator[Viewer]:
        viewer = Viewer(subscription)
        self._viewers.setdefault(viewer.game_id, set()).add(viewer)
        self.refresh(viewer.game_id)
        ageing = asyncio.get_running_loop().call_later(stream_life(), self._note_old, viewer)
        if not subscription.can_resume:
            ageing.cancel()
        try:
            yield viewer
        finally:
            ageing.cancel()
            self._old_viewers.discard(viewer)
            if viewer.is_lost:
                self._lost_leases.add(viewer.lease_id)
            self._viewers[viewer.game_id].remove(viewer)
            if not self._viewers[viewer.game_id]:
                del self._viewers[viewer.game_id]

    def _note_old(self, viewer: Viewer) -> None:
        self._old_viewers.add(viewer)
        self._has_work.set()

    def take(self, news: News) -> None:
        """Send committed changes to their streams. One made in this process needs no loading."""
        game = news.game
        if game.id in self._viewers and news.events:
            names = {sitter.player_id: sitter.name for sitter in game.seats if sitter.player_id}
            self._deliver(game, [event_json(event, names) for event in news.events])

    def refresh(self, game_id: UUID) -> None:
        if game_id in self._viewers:
            self._stale_games.add(game_id)
            self._has_work.set()

    def close_all(self) -> None:
        self._is_closing = True
        for outlet in self._outlets:
            outlet.close()

    async def work(self) -> None:
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            # If this fails, `poll` finds the streams again, or their leases expire.
            with contained("Closing streams"):
                await self.release_leases()
            with contained("Refreshing streams"):
                await self._load_stale_games()
            with contained("Ending old streams"):
                await self._end_old_streams()

    async def _end_old_streams(self) -> None:
        """The leases change first: a stream isn't ended while its resume would be refused."""
        if old := set(self._old_viewers):
            await self._pool.run(partial(streams.await_resumes, lease_ids=[each.lease_id for each in old]))
            self._old_viewers -= old
            message = last_ping_message()
            for viewer in old:
                viewer.finish(message)

    async def release_leases(self) -> None:
        ended, self._ended_leases = self._ended_leases, set()
        lost, self._lost_leases = self._lost_leases, set()
        if closed := ended - lost:
            await self._pool.run(partial(streams.close_streams, lease_ids=closed))
        if lost:
            await self._pool.run(partial(streams.lose_streams, lease_ids=lost))

    async def poll(self) -> None:
        """Catch up on missed notifications: games that moved on, and streams whose token has ended."""
        sent = {viewer: viewer.seq for viewer in self.viewers}
        of_players = self.players.viewers
        if not (lease_ids := [outlet.lease_id for outlet in (*sent, *of_players)]):
            return
        versions = await self._pool.run(partial(streams.versions_by_lease, lease_ids=lease_ids))
        if self._old_viewers:  # ending them failed while the database was away
            self._has_work.set()
        for outlet in of_players:
            if outlet.lease_id not in versions:
                outlet.close()
        for viewer, seq in sent.items():
            version = versions.get(viewer.lease_id)
            if version is None or version < seq:  # a restored backup takes a game back
                viewer.close()
            elif version > viewer.seq or not viewer.has_state:
                self.refresh(viewer.game_id)

    async def ping(self) -> None:
        message = ping_message()
        for outlet in self._outlets:
            outlet.push(message)

    async def renew_leases(self) -> None:
        if lease_ids := [outlet.lease_id for outlet in self._outlets]:
            await self._pool.run(partial(streams.renew_streams, lease_ids=lease_ids))

    async def _load_stale_games(self) -> None:
        stale, self._stale_games = self._stale_games & self._viewers.keys(), set()
        behind = {game_id: min(viewer.seq for viewer in self._viewers[game_id]) for game_id in stale}
        if not behind:
            return
        try:
            await self._load(behind)
        except DATABASE_AWAY:
            raise
        except Exception:  # one damaged game must not silence the others
            for game_id, seq in behind.items():
                with contained(f"Loading game {game_id} for its streams"):
                    await self._load({game_id: seq})

    async def _load(self, behind: dict[UUID, int]) -> None:
        for game, events in await self._pool.run(partial(_load_updates, behind)):
            remember(game)
            self._deliver(game, events)

    def _deliver(self, game: GameSnapshot, events: list[Json]) -> None:
        messages = [event_message(event) for event in events]
        last_seq = events[-1]["seq"] if events else game.version
        watchers = None
        for viewer in self._viewers.get(game.id, ()):
            if viewer.has_state and viewer.seq >= game.version:
                continue
            missed = last_seq - viewer.seq
            if not 0 <= missed <= len(messages):  # loaded for another viewer, or out of order
                self.refresh(game.id)
            elif not game.is_visible_to(viewer.player_id):
                viewer.close()
            elif last_seq < game.version:
                viewer.push(b"".join(messages[len(messages) - missed :]))
                viewer.seq = last_seq
                self.refresh(game.id)
            else:
                watchers = watchers or shared_watchers_view(game)
                state = state_message(for_seat(watchers, game, game.seat_of(viewer.player_id)))
                viewer.push(b"".join((*messages[len(messages) - missed :], state)))
                viewer.seq, viewer.has_state = last_seq, True


def stream_life() -> float:
    return float(settings.KILLBIQUE_STREAM_SECONDS * random.uniform(SHORTEST_LIFE, 1))


def _load_updates(behind: dict[UUID, int]) -> list[Update]:
    """Load all the games in two queries, since under load more go stale while these run."""
    games = load_snapshots(list(behind))
    spans = {
        game.id: (behind[game.id], min(game.version, behind[game.id] + EVENTS_AT_ONCE)) for game in games
    }
    events = events_of_games(spans)
    return [(game, events[game.id]) for game in games]
