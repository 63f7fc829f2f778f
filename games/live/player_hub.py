"""This process's streams of all a player's games. A stream is sent only the games that changed."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from uuid import UUID

import orjson

from games.live.thread_pools import ThreadPool
from games.live.viewer import Outlet, ping_message
from games.models.play.snapshot import GameSnapshot
from games.queries.play.holdings import holdings_in_games, holdings_of_players
from games.queries.play.snapshots import load_snapshots
from games.queries.play.visibility import short_view_of
from games.services.common.failures import DATABASE_AWAY, contained
from games.services.play.streams import PlayerSubscription

# Small batches, since the streams of single games share this hub's thread.
PLAYERS_AT_ONCE = 100
PAUSE_SECONDS = 0.05


class PlayerViewer(Outlet):
    def __init__(self, subscription: PlayerSubscription) -> None:
        super().__init__(subscription.lease_id, subscription.player_id)
        self.sent: dict[UUID, int] = {}  # the version of each game that the client holds as unfinished
        self.is_caught_up = False

    def news_of(self, game: GameSnapshot) -> bytes:
        """The game's message, noted as sent. Empty if the client has that version or a later one."""
        if game.version <= self.sent.get(game.id, -1):
            return b""
        view = short_view_of(game, game.seat_of(self.player_id))
        self.sent[game.id] = game.version
        return b"event: game\ndata: %b\n\n" % orjson.dumps(view)


class PlayerHub:
    def __init__(self, pool: ThreadPool) -> None:
        self._pool = pool
        self._viewers: dict[UUID, set[PlayerViewer]] = {}  # by player
        self._holders: dict[UUID, set[PlayerViewer]] = {}  # by game
        self._stale_players: set[UUID] = set()
        self._stale_games: set[UUID] = set()
        self._has_work = asyncio.Event()

    @property
    def viewers(self) -> list[PlayerViewer]:
        return [viewer for viewers in self._viewers.values() for viewer in viewers]

    @contextmanager
    def watching(self, subscription: PlayerSubscription) -> Iterator[PlayerViewer]:
        viewer = PlayerViewer(subscription)
        self._viewers.setdefault(viewer.player_id, set()).add(viewer)
        self._stale_players.add(viewer.player_id)
        self._has_work.set()
        try:
            yield viewer
        finally:
            _remove(self._viewers, viewer.player_id, viewer)
            for game_id in list(viewer.sent):
                self._forget(viewer, game_id)

    def take(self, game: GameSnapshot) -> None:
        """Send a move made in this process at once. Reload after other changes, which may move seats."""
        holders = self._holders.get(game.id, set())
        seated = {
            viewer for sitter in game.seats if sitter.player_id for viewer in self._of(sitter.player_id)
        }
        if game.in_play and holders == seated:
            for viewer in holders:
                viewer.push(viewer.news_of(game))
        else:
            self.refresh(game.id)

    def refresh(self, game_id: UUID) -> None:
        if self._viewers:
            self._stale_games.add(game_id)
            self._has_work.set()

    async def poll(self) -> None:
        """Catch up on changes whose notification was missed."""
        self._stale_players.update(self._viewers)
        self._has_work.set()

    async def work(self) -> None:
        while True:
            await self._has_work.wait()
            count = min(len(self._stale_players), PLAYERS_AT_ONCE)
            players = {self._stale_players.pop() for _player in range(count)}
            games, self._stale_games = self._stale_games, set()
            if not self._stale_players:
                self._has_work.clear()
            if players or games:
                with contained("Refreshing players' streams"):  # what fails here is found again by `poll`
                    await self._reconcile(players, games)
                await asyncio.sleep(PAUSE_SECONDS)

    def _of(self, player_id: UUID) -> Collection[PlayerViewer]:
        return self._viewers.get(player_id, ())

    async def _reconcile(self, players: set[UUID], game_ids: set[UUID]) -> None:
        # Noted before reading, so that a stored version below one of these can only be a restored backup.
        sent = {
            (viewer, game_id): viewer.sent[game_id]
            for game_id in game_ids
            for viewer in self._holders.get(game_id, ())
        }
        for player in players:
            sent |= {
                (viewer, game_id): seen
                for viewer in self._of(player)
                for game_id, seen in viewer.sent.items()
            }
        newcomers = [viewer for player in players for viewer in self._of(player) if not viewer.is_caught_up]
        holdings = await self._pool.run(lambda: holdings_of_players(players) + holdings_in_games(game_ids))
        stored = {
            (viewer, game_id): version for player, game_id, version in holdings for viewer in self._of(player)
        }

        behind = defaultdict(list)
        for viewer, game_id in sent.keys() | stored.keys():
            version = stored.get((viewer, game_id))
            if version is not None and version < sent.get((viewer, game_id), 0):
                viewer.close()
            elif version is None or version > viewer.sent.get(game_id, -1):
                behind[game_id].append(viewer)
        games = await self._pool.run(partial(_load, list(behind))) if behind else {}
        messages = defaultdict(list)
        for game_id, game in games.items():
            for viewer in behind[game_id]:
                if viewer in self._of(viewer.player_id):
                    messages[viewer].append(self._update(viewer, game_id, game))
        for viewer in newcomers:
            viewer.is_caught_up = True
            messages[viewer].append(ping_message(caught_up=True))
        for viewer, own in messages.items():
            viewer.push(b"".join(own))  # one push, or a long list would look like a backlog

    def _update(self, viewer: PlayerViewer, game_id: UUID, game: GameSnapshot | None) -> bytes:
        message, player = b"", viewer.player_id
        if game and player in game.player_ids | game.invited and game.is_visible_to(player):
            message = viewer.news_of(game)
            self._holders.setdefault(game_id, set()).add(viewer)
            if game.has_ended:
                self._forget(viewer, game_id)
        elif game_id in viewer.sent:
            message = b"event: gone\ndata: %b\n\n" % orjson.dumps({"id": game_id})
            self._forget(viewer, game_id)
        return message

    def _forget(self, viewer: PlayerViewer, game_id: UUID) -> None:
        del viewer.sent[game_id]
        _remove(self._holders, game_id, viewer)


def _remove(groups: dict[UUID, set[PlayerViewer]], key: UUID, viewer: PlayerViewer) -> None:
    groups[key].remove(viewer)
    if not groups[key]:
        del groups[key]


def _load(game_ids: list[UUID]) -> dict[UUID, GameSnapshot | None]:
    """The games by id, or None for a deleted one. A damaged game is left out, so others still load."""
    try:
        return dict.fromkeys(game_ids) | {game.id: game for game in load_snapshots(game_ids)}
    except DATABASE_AWAY:
        raise
    except Exception:
        games: dict[UUID, GameSnapshot | None] = {}
        for game_id in game_ids:
            with contained(f"Loading game {game_id} for its players' streams"):
                games[game_id] = next(iter(load_snapshots([game_id])), None)
        return games
