"""Tables play game after game while workers, the whole server and Postgres are killed in turn."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

import psutil

from tests.faults.audit import audit
from tests.faults.clients import RetryingCaller, follow
from tests.faults.evenings import Evenings
from tests.faults.online_meetings import OnlineMeetings
from tests.support.receivers import SECRET, Receiver
from tests.support.remote_game import RemoteGame
from tests.support.servers import Server
from tests.support.waiting import wait_for


def kill_a_worker(server: Server, luck: random.Random) -> None:
    luck.choice(wait_for(server.worker_processes, "a worker")).kill()


def kill_the_server(server: Server, _luck: random.Random) -> None:
    server.kill()
    server.start()


def kill_postgres(server: Server, luck: random.Random) -> None:
    """Its parent process alone, or all of its processes."""
    postmaster = wait_for(server.cluster.postmaster, "Postgres")
    for process in [postmaster, *(postmaster.children() if luck.random() < 0.5 else [])]:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def kill_everything(server: Server, luck: random.Random) -> None:
    kill_postgres(server, luck)
    kill_the_server(server, luck)


FAULTS = (kill_a_worker, kill_the_server, kill_postgres, kill_everything)


def server_for_a_storm(relay: Receiver) -> Server:
    return Server(workers=2, env={"KILLBIQUE_WEBHOOK_URL": relay.url, "KILLBIQUE_WEBHOOK_SECRET": SECRET})


@dataclass
class Storm:
    server: Server
    seed: int
    relay: Receiver  # the server's webhook
    games: list[RemoteGame] = field(default_factory=list)
    callers: list[RetryingCaller] = field(default_factory=list)
    is_over: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        self.evenings = Evenings(*self._open_a_club("On paper"))
        self.meetings = OnlineMeetings(*self._open_a_club("Online"))

    def _open_a_club(self, name: str) -> tuple[RetryingCaller, str]:
        key = self.server.run("club_key", "--club", name, "--create").stdout.split()[-1]
        self.callers.append(RetryingCaller(self.server.url, random.Random(f"{self.seed}:{name}")))
        return self.callers[-1], key

    @property
    def moves(self) -> int:
        return sum(len(game.answered) for game in self.games)

    @property
    def mishaps(self) -> Counter[str]:
        return sum((caller.mishaps for caller in self.callers), Counter())

    def run(self, *, kills: int, tables: int, say: Callable[[str], None] = print) -> None:
        """Raises if anything was lost, doubled or left hanging."""
        luck = random.Random(self.seed)
        faults = [FAULTS[number % len(FAULTS)] for number in range(kills)]
        luck.shuffle(faults)
        with ThreadPoolExecutor(tables * 2 + 2) as pool:
            players = [pool.submit(self._keep_playing, number, pool) for number in range(tables)]
            players += [pool.submit(self._keep_going, club) for club in (self.evenings, self.meetings)]
            try:
                for number, fault in enumerate(faults, 1):
                    self._let_them_play(luck.randint(5, 20) * tables, players)
                    time.sleep(luck.random() / 20)  # so that the kill falls anywhere in a request
                    say(f"{number}/{kills} {fault.__name__.replace('_', ' ')}, after {self.moves} moves")
                    fault(self.server, luck)
            finally:
                self.is_over.set()
            for player in players:
                player.result()
        for game in self.games:
            audit(self.server, game)
        self.evenings.audit(self.server, self.relay)
        self.meetings.audit(self.server)
        leagues = self.evenings.leagues + len(self.meetings.leagues)
        assert self.server.sql("SELECT count(*) FROM games_league") == [(leagues,)], "A league is double."
        opened = len(self.games) + len(self.evenings.left_waiting) + len(self.meetings.games)
        assert self.server.sql("SELECT count(*) FROM games_game") == [(opened,)], "A game is double."

    def _keep_going(self, club: Evenings | OnlineMeetings) -> None:
        with club.caller.http:
            while not self.is_over.is_set():
                club.play_one()

    def _let_them_play(self, moves: int, players: list[Future[None]]) -> None:
        goal = self.moves + moves
        wait_for(lambda: self.moves >= goal or any(each.done() for each in players), "play to go on")
        for player in players:
            if player.done():
                player.result()

    def _keep_playing(self, table: int, pool: ThreadPoolExecutor) -> None:
        luck = random.Random(f"{self.seed}:{table}")
        caller = RetryingCaller(self.server.url, luck)
        self.callers.append(caller)
        with caller.http:
            while not self.is_over.is_set():
                game = (
                    RemoteGame.begin(caller, people=3, bots=table % 2) if table else RemoteGame.seek(caller)
                )
                self.games.append(game)
                stream = pool.submit(follow, game)
                game.finish(luck, seconds=600)
                expected = list(range(1, game.view["version"] + 1))
                assert stream.result() == expected, f"{game.path}: the stream lost or repeated an event"
