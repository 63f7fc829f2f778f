"""A game's stream ends every minute or so, and only a client that resumes it counts as looking."""

import socket
from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from games.live import hub
from games.live.notices.courier import LONGEST_PAUSE_SECONDS
from games.queries.accounts import callers
from tests.support.api import Caller, OnlineGame
from tests.support.proxies import Caddy, Nginx, free_port
from tests.support.receivers import SECRET, Receiver
from tests.support.servers import Server
from tests.support.streams import Stream
from tests.support.waiting import wait_for


@pytest.fixture(scope="module")
def relay():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def server(postgres, relay):
    env = {
        "KILLBIQUE_WEBHOOK_URL": relay.url,
        "KILLBIQUE_WEBHOOK_SECRET": SECRET,
        "KILLBIQUE_STREAM_SECONDS": "1",
        "KILLBIQUE_RESUME_SECONDS": "600",
        "KILLBIQUE_RATE_LIMITS": "on",
        "KILLBIQUE_MAX_STREAMS": "2",
    }
    with Server(postgres.new_database(), env=env) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture(params=[Caddy, Nginx])
def proxy(request, server, tmp_path):
    shipped = request.param(tmp_path, free_port(), free_port())
    with shipped.before(server):
        yield shipped


def start_and_keep_waiting(server, game):
    game.start()
    server.sql("UPDATE games_game SET turn_started_at = now() - '5s'::interval WHERE id = %s", [game.id])


def test_the_defaults_tell_a_silent_client_within_two_minutes(settings):
    held_back = settings.KILLBIQUE_STREAM_SECONDS + settings.KILLBIQUE_RESUME_SECONDS
    assert held_back + LONGEST_PAUSE_SECONDS <= 110  # the rest is for the delivery
    assert settings.KILLBIQUE_RESUME_SECONDS > 20  # the silence after which a client is told to reconnect


def test_streams_that_opened_together_end_apart(settings):
    seconds = Counter(int(hub.stream_life()) for _stream in range(2000))
    assert max(seconds) <= settings.KILLBIQUE_STREAM_SECONDS
    assert max(seconds.values()) < 200


def test_a_ticket_resumes_an_ended_stream_with_no_gap_and_no_repeat(server):
    game, seen = OnlineGame(3, server).start(), []
    ticket = game.host.post(game.path + "stream-ticket/")["ticket"]
    for _life in range(3):
        game.play(2)
        headers = {"Last-Event-ID": str(seen[-1].id)} if seen else {}
        with Stream(Caller(server), game.path, headers=headers, ticket=ticket, after=0) as stream:
            game.play(2)
            seen += stream.rest()
        assert stream.seen[-1].data["reconnect"] is True
    with Stream(game.host, game.path, after=seen[-1].id) as stream:
        stream.state()
    assert [message.data for message in seen if message.name is None] + stream.events == game.events()
    assert all(earlier.id <= later.id for earlier, later in pairwise(seen))


def test_a_player_at_the_limit_of_streams_can_resume_each(server):
    game = OnlineGame(1, server)
    with ExitStack() as stack:
        own = stack.enter_context(Stream(game.host, "me/"))
        for _life in range(2):
            stack.enter_context(Stream(game.host, game.path)).rest()
        version = game.host.post(game.path + "bots/", {"level": "easy"})["version"]
        assert any(message.data.get("version") == version for message in own)  # it has outlived them


def test_at_the_limit_the_oldest_stream_of_all_games_gives_way_once_it_may_be_dead(server):
    game = OnlineGame(1, server)
    own = "token_id IN (SELECT id FROM games_token WHERE player_id = %s)"
    with Stream(game.host, "me/") as older, Stream(game.host, "me/") as younger:
        with game.host.http.stream("GET", game.path + "stream/", headers=game.host.headers) as refused:
            assert refused.status_code == 429
        server.sql(
            f"UPDATE games_openstream SET alive_at = alive_at - '1h'::interval WHERE {own}", [game.host.id]
        )
        with Stream(game.host, game.path) as admitted:
            assert admitted.state()["id"] == game.id
        older.rest()
        version = game.host.post(game.path + "bots/", {"level": "easy"})["version"]
        assert any(message.data.get("version") == version for message in younger)


def test_a_client_gone_silent_behind_a_proxy_is_told_once_its_time_to_resume_is_up(server, relay, proxy):
    game, witness = OnlineGame(3, server), OnlineGame(3, server)
    request = f"GET /api/v1/{game.path}stream/ HTTP/1.1\r\nHost: localhost\r\n"
    ended = "game_id = %s AND awaits_resume"
    line = socket.create_connection(("127.0.0.1", proxy.port))
    with proxy.trust.wrap_socket(line, server_hostname="localhost") as silent:
        silent.sendall(f"{request}Authorization: Bearer {game.host.token}\r\n\r\n".encode())
        wait_for(lambda: server.sql(f"SELECT 1 FROM games_openstream WHERE {ended}", [game.id]))
        for each in (game, witness):
            start_and_keep_waiting(server, each)
        relay.received(witness.id)
        assert server.sql("SELECT 1 FROM games_notice WHERE game_id = %s", [game.id]) == []
        server.sql(f"UPDATE games_openstream SET expires_at = now() WHERE {ended}", [game.id])
        assert b"your_turn" in relay.received(game.id)[0].body


def test_a_stream_whose_ticket_is_running_out_is_never_ended_and_holds_nothing_back(server, relay):
    game = OnlineGame(3, server)
    digest = callers.digest_of(game.host.token)
    [(token_id,)] = server.sql("SELECT id FROM games_token WHERE digest = %s", [digest])
    issued_at = datetime.now(UTC) - callers.TICKET_LIFE + timedelta(minutes=5)
    ticket = callers.ticket_for(callers.Caller(token_id, game.host.id, digest), game.id, issued_at)
    with Stream(Caller(server), game.path, ticket=ticket) as stream:
        start_and_keep_waiting(server, game)
        relay.received(game.id)
        for _life in range(2):
            with Stream(game.people[1], game.path) as younger:
                younger.rest()
        assert stream.state_at(game.play(1)["version"])["turn"]["number"] == 2
