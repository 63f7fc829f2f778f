"""A game's stream ends every minute or so, and only a client that resumes it counts as looking."""

from collections import Counter
from contextlib import ExitStack
from itertools import pairwise

import pytest

from games.live import hub
from games.live.notices.courier import LONGEST_PAUSE_SECONDS
from tests.support.api import Caller, OnlineGame
from tests.support.receivers import SECRET, Receiver
from tests.support.servers import Server
from tests.support.streams import Stream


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


def waiting_turn(server):
    game = OnlineGame(3, server)
    with Stream(game.host, game.path) as stream:
        stream.rest()
    game.start()
    server.sql("UPDATE games_game SET turn_started_at = now() - '5s'::interval WHERE id = %s", [game.id])
    return game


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


def test_a_notice_waits_for_a_resume_and_comes_when_none_does(server, relay):
    game = waiting_turn(server)
    witness = waiting_turn(server)
    lapse = "UPDATE games_openstream SET expires_at = now() WHERE game_id = %s"
    server.sql(lapse, [witness.id])
    relay.received(witness.id)
    assert server.sql("SELECT 1 FROM games_notice WHERE game_id = %s", [game.id]) == []
    server.sql(lapse, [game.id])
    assert b"your_turn" in relay.received(game.id)[0].body
