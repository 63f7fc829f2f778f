"""What idle streams cost, how soon a move reaches them, and whether thinking bots slow people down."""

import asyncio
import resource
import time
from collections import Counter

import uvloop

from benchmarks.client import Connection, Stream
from benchmarks.players import (
    SEATS,
    Foursome,
    gather_foursomes,
    new_guest,
    percentile_ms,
    random_move,
    resident_mb,
)
from tests.support.servers import Server, throwaway_postgres

HARD_GAMES = 20
RESUMES = 3
MOVES = 288
PAUSE_SECONDS = 0.05  # between a person's moves, so that the server is otherwise idle


def footprint(server: Server) -> tuple[float, int, int]:
    workers = server.worker_processes()
    (connections,) = server.sql(
        "SELECT count(*) FROM pg_stat_activity WHERE application_name LIKE 'killbique%'"
    )[0]
    return sum(map(resident_mb, workers)), sum(worker.num_threads() for worker in workers), connections


async def idle_streams(server: Server) -> None:
    foursomes: list[Foursome] = []
    for streams in (20, 2000):
        while (missing := streams // SEATS - len(foursomes)) > 0:
            foursomes += await gather_foursomes(server.port, min(missing, 25), streaming=True)
            for foursome in foursomes:
                for guest in foursome.guests:
                    guest.close()
        await asyncio.sleep(11)  # through a ping, a poll and a renewal
        print(
            "{} idle streams: {:.0f} MB, {} threads, {} database connections".format(
                streams, *footprint(server)
            )
        )
    await through_resumes(server, [stream for foursome in foursomes for stream in foursome.streams])
    for foursome in foursomes:
        foursome.close()
    await asyncio.to_thread(server.restart)
    await all_reconnect(server.port, foursomes)


async def through_resumes(server: Server, streams: list[Stream]) -> None:
    def cpu_seconds() -> float:
        return sum(sum(worker.cpu_times()[:2]) for worker in server.worker_processes())

    server.sql("UPDATE games_game SET due_at = NULL")  # no clock disturbs them
    started, cpu_before = time.perf_counter(), cpu_seconds()
    async with asyncio.timeout(120 * RESUMES):
        while min(stream.resumes for stream in streams) < RESUMES:
            await asyncio.sleep(1)
    share = (cpu_seconds() - cpu_before) / (time.perf_counter() - started)
    [(held,)] = server.sql("SELECT count(*) FROM games_openstream WHERE expires_at > now()")
    figures = "{:.0f} MB, {} threads, {} database connections".format(*footprint(server))
    print(f"{held} idle streams, each resumed {RESUMES} times or more: {figures}, {share:.0%} of a core")


async def all_reconnect(port: int, foursomes: list[Foursome]) -> None:
    async def reconnect(token: str, game: str) -> Stream:
        while True:
            try:
                return await Stream.follow(port, token, game)
            except RuntimeError:  # a 503, which asks for a second's wait
                await asyncio.sleep(1)

    probe, started, statuses, waits = await Connection.open(port), time.perf_counter(), Counter[int](), []
    rush = asyncio.gather(*(reconnect(guest.token, each.game) for each in foursomes for guest in each.guests))
    while not rush.done():
        asked = time.perf_counter()
        statuses[(await probe.send("GET", "/healthz")).status] += 1
        waits.append(time.perf_counter() - asked)
        await asyncio.sleep(0.1)
    print(
        f"{len(rush.result())} streams are back {time.perf_counter() - started:.1f} s after a restart; ",
        end="",
    )
    print(f"meanwhile /healthz gave {dict(statuses)}, in {max(waits):.2f} s at most")
    for connection in (probe, *rush.result()):
        connection.close()


class PlayerStream(Connection):
    def __init__(self, token: str) -> None:
        super().__init__(token)
        self.has_a_game = asyncio.Event()

    def on_body(self, body: bytes) -> None:
        if b"event: game" in body:
            self.has_a_game.set()


async def idle_player_streams(server: Server) -> None:
    """Each is a different player's, with a game in play."""
    streams: list[PlayerStream] = []
    for wanted in (20, 2000):
        while (missing := (wanted - len(streams)) // SEATS) > 0:
            for foursome in await gather_foursomes(server.port, min(missing, 25)):
                foursome.close()
                for guest in foursome.guests:
                    streams.append(await PlayerStream.open(server.port, guest.token))
                    streams[-1].send("GET", "me/stream/")
            async with asyncio.timeout(60):
                await asyncio.gather(*(stream.has_a_game.wait() for stream in streams))
            server.sql(
                "UPDATE games_game SET due_at = NULL WHERE due_at IS NOT NULL"
            )  # no clock disturbs them
        await asyncio.sleep(16)  # through a ping, a renewal and both polls
        [(held,)] = server.sql("SELECT count(*) FROM games_openstream WHERE expires_at > now()")
        figures = "{:.0f} MB, {} threads, {} database connections".format(*footprint(server))
        print(f"{held} idle streams of all a player's games: {figures}")
    for stream in streams:
        stream.close()


async def delivery(server: Server) -> None:
    foursome, delays = await Foursome.gather(server.port, streaming=True), []
    for _move in range(MOVES):
        await asyncio.sleep(PAUSE_SECONDS)
        await foursome.move()
        answered_at = time.perf_counter()
        for seat, stream in enumerate(foursome.streams):
            await stream.reach(foursome.view["version"])
            if seat != foursome.view["you"]["seat"]:
                delays.append(max(0, stream.arrived_at - answered_at))
    foursome.close()
    print(f"from an answer to the other seats' streams: p50 {percentile_ms(delays, 50):.1f} ms, ", end="")
    print(f"p95 {percentile_ms(delays, 95):.1f} ms")


async def median_move_ms(server: Server) -> float:
    foursome, latencies = await Foursome.gather(server.port), []
    for _move in range(MOVES):
        await asyncio.sleep(PAUSE_SECONDS)
        latencies.append(await foursome.move())
    foursome.close()
    return percentile_ms(latencies, 50)


async def face_hard_bots(port: int, token: str = "") -> None:
    """One person who answers at once, and three bots that never pause."""
    person = await (Connection.open(port, token) if token else new_guest(port))
    while True:
        options = {"size": 4, "bots": ["hard"] * 3, "bot_pause_ms": 0, "auto_start": True}
        view = await person.call("games/", options)
        game = f"games/{view['id']}/"
        stream = await Stream.follow(port, person.token, game)
        try:
            while (view := await stream.view_when(lambda view: view["result"] or view["turn"]["seat"] == 0))[
                "turn"
            ]:
                route, body = random_move(view)
                await stream.reach((await person.call(game + route, body))["version"])
        finally:
            stream.close()


async def beside_bots(server: Server) -> None:
    def bot_moves() -> int:
        return int(server.sql("SELECT count(*) FROM games_event WHERE data->>'by' = 'bot'")[0][0])

    idle = await median_move_ms(server)
    async with asyncio.TaskGroup() as tasks:
        games = [tasks.create_task(face_hard_bots(server.port)) for _game in range(HARD_GAMES)]
        await asyncio.sleep(5)
        started, moves_before = time.perf_counter(), bot_moves()
        busy = await median_move_ms(server)
        bot_rate = (bot_moves() - moves_before) / (time.perf_counter() - started)
        for game in games:
            game.cancel()
    print(
        f"a person's median move: {idle:.1f} ms idle, {busy:.1f} ms beside {HARD_GAMES} hard tables", end=""
    )
    print(f" ({busy / idle:.1f} times; the bots made {bot_rate:.0f} moves a second)")


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with throwaway_postgres(durable=True) as postgres:
        for benchmark in (idle_streams, idle_player_streams, delivery, beside_bots):
            with Server(postgres.new_database(), workers=None) as running:
                uvloop.run(benchmark(running))
