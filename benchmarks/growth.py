"""The same requests on two servers, one with ten times the finished games of the other.

Each stored game is a copy of one that was really played, with all its rounds, bets, plays, tricks and events.
It needs about 9 GB of disk.
"""

import argparse
import asyncio
import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

import httpx
import psycopg
import uvloop
from psycopg.sql import SQL, Identifier

from benchmarks.players import Foursome
from tests.support.servers import Server, throwaway_postgres

GAMES_OF_A_PLAYER = 50
VETERAN = "veteran"
ADMIN_LISTS = ["/admin/games/", "/admin/players/", "/admin/accounts/"]

# What differs in each copy, by table. `n` numbers the copies, and `t` is the row that is copied.
_GAME = "md5('game' || n)::uuid"
_ROUND = "1000 + n * 10 + {}"
_PLAYER = "md5('player' || (n % {players}) || ':' || {seat})::uuid"
_EARLIER = "t.created_at - n * interval '1 minute'"
_COPIES = {
    "games_game": {"id": _GAME, "code": "lpad(n::text, 8, '0')", "created_at": _EARLIER},
    "games_seat": {"id": "1000 + n * 10 + t.number", "game_id": _GAME, "player_id": _PLAYER},
    "games_round": {"id": _ROUND.format("t.id"), "game_id": _GAME},
    **{f"games_{table}": {"round_id": _ROUND.format("t.round_id")} for table in ("bet", "play", "trick")},
    "games_event": {"game_id": _GAME},
}
_RATED_PLAYERS = [
    """INSERT INTO games_user
       (id, password, is_superuser, username, username_key, search_key, is_staff, is_active, date_joined)
       SELECT 1000 + n, '!', false, 'rated' || n, 'rated' || n, 'rated' || n, false, true, now()
       FROM generate_series(1, {count}) n""",
    """INSERT INTO games_player (id, kind, name, name_key, has_sat, created_at, account_id)
       SELECT md5('rated' || n)::uuid, 'account', 'Rated ' || n, 'rated ' || n, true, now(), 1000 + n
       FROM generate_series(1, {count}) n""",
    """INSERT INTO games_rating (player_id, mean, variance, value, games, played_at, is_listed)
       SELECT md5('rated' || n)::uuid, 25, 4, 600 + random() * 1000, 50,
              now() - n % 60 * interval '1 day', true
       FROM generate_series(1, {count}) n""",
    """INSERT INTO games_dailytry (player_id, deal_id, game_id, hearts)
       SELECT md5('rated' || n)::uuid, day, md5('game' || n)::uuid, n % 21
       FROM games_dailydeal, generate_series(1, {count}) n""",
    "UPDATE games_dailytry SET hearts = 9 WHERE hearts IS NULL",
    """INSERT INTO games_dailycount (deal_id, hearts, players)
       SELECT deal_id, hearts, count(*) FROM games_dailytry GROUP BY 1, 2""",
]


async def play_one_game(port: int) -> None:
    foursome = await Foursome.gather(port)
    while not foursome.games_finished:
        await foursome.move()
    foursome.close()


def store_games(server: Server, count: int, games_of_a_player: int = GAMES_OF_A_PLAYER) -> None:
    """Into a server that has none. One of their players gets the token `VETERAN`."""
    uvloop.run(play_one_game(server.port))
    players = count // games_of_a_player
    with psycopg.connect(server.database_url, autocommit=True) as database:
        database.execute("SET session_replication_role = replica")  # the copies' keys are right as built
        database.execute(
            "INSERT INTO games_player (id, kind, name, name_key, has_sat, created_at) "
            "SELECT md5('player' || n || ':' || seat)::uuid, 'guest', 'Copy', 'copy', true, now() "
            "FROM generate_series(0, %s - 1) n, generate_series(0, 3) seat",
            [players],
        )
        for table, changed in _COPIES.items():
            described = database.execute(
                SQL("SELECT * FROM {} LIMIT 0").format(Identifier(table))
            ).description
            values = ", ".join(changed.get(column.name, f't."{column.name}"') for column in described or ())
            # The offset makes n the outer loop, so that a game's rows lie together.
            source = f"generate_series(1, {count - 1}) n, LATERAL (TABLE original OFFSET n * 0) t"
            rows = f"SELECT {values} FROM {source}"
            copy = f"WITH original AS MATERIALIZED (TABLE {table}) INSERT INTO {table} {rows}"
            database.execute(copy.format(players=players, seat="t.number"))
        for table in ("games_seat", "games_round"):
            database.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")
        database.execute(
            "INSERT INTO games_token (digest, player_id, created_at) "
            "VALUES (encode(sha256(%s), 'hex'), md5('player0:0')::uuid, now())",
            [VETERAN.encode()],
        )
        database.execute("VACUUM ANALYZE")
        database.execute("CHECKPOINT")


def store_ratings(server: Server, count: int) -> None:
    """After `store_games`: listed accounts, half of them long idle, and as many results at today's deal."""
    httpx.post(
        f"{server.url}/api/v1/daily/", headers={"Authorization": f"Bearer {VETERAN}"}
    ).raise_for_status()
    with psycopg.connect(server.database_url, autocommit=True) as database:
        database.execute("SET session_replication_role = replica")  # a result's game may not be stored
        for statement in _RATED_PLAYERS:
            database.execute(statement.format(count=count - 1))
        database.execute("VACUUM ANALYZE")


def timed(client: httpx.Client, path: str) -> float:
    started = time.perf_counter()
    client.get(path).raise_for_status()
    return time.perf_counter() - started


def requests_on(
    server: Server, stack: ExitStack, loop: asyncio.AbstractEventLoop
) -> dict[str, Callable[[], float]]:
    foursome = loop.run_until_complete(Foursome.gather(server.port))
    stack.callback(foursome.close)
    client = stack.enter_context(
        httpx.Client(base_url=server.url, headers={"Authorization": f"Bearer {VETERAN}"})
    )
    for _table in range(20):
        client.post("/api/v1/games/", json={"size": 4, "visibility": "public"}).raise_for_status()
    _sign_in_to_admin(server, client)
    lists = {"my games": "/api/v1/games/?mine=true", "waiting games": "/api/v1/games/?status=waiting"}
    lists |= {"every game": "/api/v1/games/"} | {path: path for path in ADMIN_LISTS}
    lists |= {route: f"/api/v1/{route}" for route in ("leaderboard/", "daily/", "lobby/")}
    requests: dict[str, Callable[[], float]] = {"a move": lambda: loop.run_until_complete(foursome.move())}
    return requests | {name: partial(timed, client, path) for name, path in lists.items()}


def _sign_in_to_admin(server: Server, client: httpx.Client) -> None:
    credentials = {"username": "benchmark", "password": "only on a throwaway server"}
    password = {"DJANGO_SUPERUSER_PASSWORD": credentials["password"]}
    server.run("createsuperuser", "--noinput", "--username", credentials["username"], env=password)
    csrf = client.get("/admin/login/").cookies["csrftoken"]
    client.post("/admin/login/", data=credentials | {"csrfmiddlewaretoken": csrf})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="on the larger server")
    parser.add_argument("--rated", type=int, default=100_000, help="players and daily results, likewise")
    parser.add_argument("--samples", type=int, default=288, help="of each request")
    options = parser.parse_args()
    larger = options.games
    with ExitStack() as stack:
        loop = uvloop.new_event_loop()
        postgres = stack.enter_context(throwaway_postgres(durable=True))
        servers = [stack.enter_context(Server(postgres.new_database())) for _side in range(2)]
        for server, share in zip(servers, (10, 1), strict=True):
            store_games(server, larger // share)
            store_ratings(server, options.rated // share)
        sides = [requests_on(server, stack, loop) for server in servers]
        print(f"median ms with {larger // 10} and {larger} finished games, asked in turn")
        for name in sides[0]:
            samples = [[side[name]() for side in sides] for _sample in range(options.samples)]
            small, large = (statistics.median(column) * 1000 for column in zip(*samples, strict=True))
            print(f"{name}: {small:.1f}, {large:.1f} ({large / small:.2f} times)")


if __name__ == "__main__":
    main()
