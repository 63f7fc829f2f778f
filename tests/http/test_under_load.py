"""One waiter, one buggy client or a frozen database must not hold up everyone."""

import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from uuid import uuid4

import httpx
import psutil
import psycopg
import pytest
from django.conf import settings

from benchmarks.growth import VETERAN, store_games
from tests.support.api import Caller, OnlineGame, guest, refusal
from tests.support.servers import Server
from tests.support.waiting import wait_for

LIMITS = {
    "KILLBIQUE_RATE_LIMITS": "on",
    "KILLBIQUE_MAX_REQUESTS_IN_FLIGHT": "3",
    "KILLBIQUE_MAX_NEW_GAMES": "2",
    "KILLBIQUE_MAX_ANONYMOUS_READS": "4",
}
WAITERS = (
    "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
)


@pytest.fixture(scope="module")
def limited(postgres):
    with Server(postgres.new_database(), env=LIMITS) as running:
        yield running


@contextmanager
def while_locked(server, statement, calls):
    """Gives the calls' futures once one of them waits for the lock."""
    with ThreadPoolExecutor(len(calls)) as threads, psycopg.connect(server.database_url) as holder:
        holder.execute(statement)
        sent = [threads.submit(call) for call in calls]
        wait_for(lambda: server.sql(WAITERS)[0][0], "a request to wait")
        yield sent


def club_key(server, name):
    desk = Caller(server, token=server.run("club_key", "--club", name, "--create").stdout.split()[-1])
    return desk, desk.get("clubs/")["results"][0]["id"]


def test_all_who_wait_for_one_game_hold_one_thread(server):
    stuck, other = OnlineGame(6, server), OnlineGame(3, server)
    other.start()
    game = stuck.view()["id"]
    leaves = [lambda person=person: person.send("POST", f"games/{game}/leave/") for person in stuck.people]
    assert len(leaves) > settings.KILLBIQUE_THREADS["api"]
    with while_locked(server, f"SELECT FROM games_game WHERE id = '{game}' FOR UPDATE", leaves):
        other.play(3)
        assert server.sql(WAITERS)[0][0] <= 1


def test_all_who_wait_for_one_club_hold_one_thread_and_are_served_in_the_end(server):
    desks = [club_key(server, "Locked") for _key in range(settings.KILLBIQUE_THREADS["pages"])]
    other, elsewhere = club_key(server, "Other")
    club = desks[0][1]
    adds = [
        lambda desk=desk: desk.send("POST", f"clubs/{club}/members/", {"name": uuid4().hex})
        for desk, _ in desks
    ]
    with while_locked(server, f"SELECT FROM games_club WHERE id = '{club}' FOR NO KEY UPDATE", adds) as sent:
        assert other.send("POST", f"clubs/{elsewhere}/members/", {"name": "Ada"}).status_code == 201
        assert server.sql(WAITERS) == [(1,)]
    assert [each.result().status_code for each in sent] == [201] * len(desks)


def test_a_token_has_only_so_many_requests_in_flight(limited):
    player, refused = guest("Bug", limited), threading.Event()
    player.get("me/")  # until a view has accepted it, a token counts as its address

    def rename():
        answer = Caller(limited, token=player.token).send("PATCH", "me/", {"name": uuid4().hex})
        if answer.status_code == 429:
            refused.set()
        return answer

    with while_locked(limited, "SELECT FROM games_player FOR UPDATE", [rename] * 4) as sent:
        assert refused.wait(30)
    [turned_away] = [each.result() for each in sent if each.result().status_code == 429]
    assert (turned_away.json()["code"], turned_away.headers["Retry-After"]) == ("rate_limited", "1")
    assert rename().status_code == 200


def test_a_player_opens_only_so_many_games_an_hour_and_a_refused_one_is_not_counted(limited):
    player = guest("Bug", limited)
    assert player.send("POST", "games/", {"size": 3, "bots": ["easy"] * 3}).status_code == 400
    assert [player.send("POST", "games/", {"size": 3}).status_code for _game in range(3)] == [201, 201, 429]
    assert guest("Other", limited).send("POST", "games/", {"size": 3}).status_code == 201


def test_anonymous_readers_are_limited_by_address_and_players_are_not(limited):
    route = f"leagues/{uuid4()}/standings/"
    statuses = [Caller(limited).send("GET", route).status_code for _read in range(5)]
    assert statuses == [404] * 4 + [429]
    assert httpx.get(f"{limited.url}/leagues/{uuid4()}/").status_code == 429
    assert guest("Léa", limited).send("GET", route).status_code == 404


def test_a_reader_who_leaves_the_queue_is_not_served(start_server):
    server = start_server(env={"KILLBIQUE_MAX_WAITING_REQUESTS": "2"})
    route = f"leagues/{uuid4()}/standings/"
    read = [lambda: Caller(server).send("GET", route)]
    with while_locked(server, "LOCK games_league", read):
        with socket.create_connection(("127.0.0.1", server.port)) as leaver:
            leaver.sendall(f"GET /api/v1/{route} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            wait_for(lambda: _is_refused(server, route), "the queue to be full")
        wait_for(lambda: not _is_refused(server, route), "their place to be free")


def _is_refused(server, route):
    try:
        return httpx.get(f"{server.url}/api/v1/{route}", timeout=1).status_code == 503
    except httpx.ReadTimeout:
        return False


def test_a_frozen_database_gives_503_is_logged_and_is_served_again(start_server):
    server = start_server()
    player = guest("Léa", server)
    ours = "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND datname = current_database()"
    backends = [psutil.Process(pid) for (pid,) in server.sql(ours)]
    try:
        for backend in backends:
            backend.send_signal(signal.SIGSTOP)
        assert refusal(player.send("GET", "me/")) == (503, "unavailable")
        assert httpx.get(f"{server.url}/healthz").status_code == 503
        assert "answered nothing" in server.log
    finally:
        for backend in backends:
            backend.send_signal(signal.SIGCONT)
    wait_for(lambda: player.send("GET", "me/").status_code == 200, "service to return")


def test_an_export_too_long_to_hold_comes_whole(start_server):
    server = start_server()
    store_games(server, 500, games_of_a_player=500)
    answer = Caller(server, token=VETERAN).send("GET", "me/export/")
    assert int(answer.headers["Content-Length"]) == len(answer.content) > 1_000_000
    assert [len(game["plays"]) for game in answer.json()["games"]] == [32] * 499  # the original is another's
