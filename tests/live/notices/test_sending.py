"""A real server, and receivers on loopback. Turns and retries are brought forward, not waited for."""

import asyncio
import json
import os
import subprocess
import sys
import time
from datetime import timedelta
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from django.utils.http import http_date
from standardwebhooks import Webhook

from games.live.notices import channels
from games.live.notices.answers import wait_asked_by
from games.models import Delivery
from games.services.notices.deliveries import Parcel
from tests.support.api import Caller, OnlineGame, ok
from tests.support.receivers import CURVE, CUT, HANG, SECRET, Browser, Receiver, from_text
from tests.support.servers import Server
from tests.support.streams import Stream
from tests.support.waiting import wait_for

RELAY = Path(__file__).parents[3] / "examples/relay.py"
PHONE = {"platform": "ios", "push_token": "abc", "language": "fr"}


@pytest.fixture(scope="module")
def relay():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return tmp_path_factory.mktemp("push") / "loopback.pem"


@pytest.fixture(scope="module")
def pusher(certificate):
    with Receiver(certificate) as receiver:
        yield receiver


@pytest.fixture(scope="module")
def server(postgres, relay, pusher, certificate):
    env = {
        "KILLBIQUE_WEBHOOK_URL": f"{relay.url}/hook",
        "KILLBIQUE_WEBHOOK_SECRET": SECRET,
        "KILLBIQUE_PUSH_HOSTS": pusher.host,
        "KILLBIQUE_PUSH_CONTACT": "mailto:club@example.org",
        "KILLBIQUE_NOTICE_SECONDS": "600",  # so that what a hang held up would never come
        "SSL_CERT_FILE": str(certificate),
    }
    with Server(postgres.new_database(), env=env) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture(autouse=True)
def _fresh_start(server, relay):
    relay.answers.clear()
    server.sql("UPDATE games_game SET status = 'abandoned', ended_at = now(), due_at = NULL")


def waiting_turn(server, device=None, **options):
    game = OnlineGame(server=server, **options)
    if device:
        ok(game.host.send("PUT", "me/device/", device))
    game.start()
    server.sql(
        "UPDATE games_game SET turn_started_at = turn_started_at - '5s'::interval WHERE id = %s", [game.id]
    )
    return game


def delivery(server, game, channel):
    rows = server.sql(
        """SELECT state, tries, error FROM games_delivery JOIN games_notice notice ON notice.id = notice_id
        WHERE game_id = %s AND channel = %s AND turn = 1""",
        [game.id, channel],
    )
    return rows[0] if rows else (None, 0, "")


def after_tries(server, game, channel, tries):
    wait_for(lambda: delivery(server, game, channel)[1] >= tries, f"try {tries}")
    return delivery(server, game, channel)


def test_a_webhook_is_signed_and_holds_what_is_promised_and_no_more(server, relay):
    game = waiting_turn(server, PHONE, turn_seconds=600)
    [post] = relay.received(game.id)
    notice = Webhook(SECRET).verify(post.body, post.headers)
    data = {"player": game.host.id, "game": game.id, "turn": 1, "devices": [PHONE]}
    data["deadline"] = game.view()["turn"]["deadline"]
    assert notice == {"type": "your_turn", "timestamp": notice["timestamp"], "data": data}
    assert after_tries(server, game, "webhook", 1) == ("sent", 1, "")


def test_a_webhook_is_tried_again_under_one_id_whatever_went_wrong(server, relay):
    relay.answers["/hook"] = [400, 307, 410, CUT, 204]
    game = waiting_turn(server)
    for tries in range(1, 5):
        after_tries(server, game, "webhook", tries)
        server.sql("UPDATE games_delivery SET next_try_at = now() WHERE next_try_at < now() + '5min'")
    assert after_tries(server, game, "webhook", 5) == ("sent", 5, "")
    posts = relay.received(game.id, 5)
    assert len({(post.path, post.headers["webhook-id"], post.body) for post in posts}) == 1
    assert "/elsewhere" not in {post.path for post in relay.posts}


def test_a_browser_alone_can_read_its_notice_which_the_servers_key_signs(server, pusher):
    browser = Browser(f"{pusher.url}/reader")
    game = waiting_turn(server, browser.device | {"language": "fr-CA"})
    [post] = pusher.received("/reader")
    assert browser.read(post.body) == {
        "type": "your_turn",
        "title": "À vous de jouer",
        "body": "Votre partie avec Player 1, Player 2 vous attend.",
        "language": "fr",
        "game": game.id,
        "turn": 1,
        "deadline": None,
    }
    assert (post.headers["Content-Encoding"], post.headers["TTL"]) == ("aes128gcm", "86400")
    assert "Topic" not in post.headers

    token, key = post.headers["Authorization"].removeprefix("vapid t=").split(",k=")
    assert key == Caller(server).get("push/")["public_key"]
    signed, _dot, signature = token.rpartition(".")
    halves = (int.from_bytes(from_text(signature)[start : start + 32]) for start in (0, 32))
    public = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, from_text(key))
    public.verify(utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256()))
    claims = json.loads(from_text(signed.split(".")[1]))
    assert (claims["aud"], claims["sub"]) == (pusher.url, "mailto:club@example.org")
    assert 0 < claims["exp"] - time.time() < 86400


def test_only_a_404_or_a_410_ends_a_subscription_and_no_redirect_is_followed(server, pusher):
    games = {}
    for status in (404, 410, 302, 429, 503):
        pusher.answers[f"/{status}"] = status
        games[status] = waiting_turn(server, Browser(f"{pusher.url}/{status}").device)
    for status, game in games.items():
        state = after_tries(server, game, "web_push", 1)[0]
        expected = ("dropped", 0) if status in (404, 410) else ("pending", 1)
        assert (state, len(game.host.get("me/export/")["devices"])) == expected
    assert "/elsewhere" not in {post.path for post in pusher.posts}


def test_a_push_hosts_refusal_is_final_and_its_reason_is_kept(server, pusher):
    refusals = {
        "apple": (400, b'{"reason": "BadJwtToken"}', "BadJwtToken"),
        "google": (403, b"no key\0 for\n/send/google" + b" " * 9000, "no key for /send/…"),
        "mozilla": (413, b'{"errno": 104, "message": "Too large"}', "Too large"),
    }
    games = {}
    for name, (status, body, _reason) in refusals.items():
        pusher.answers[f"/send/{name}"] = status, {}, body
        games[name] = waiting_turn(server, Browser(f"{pusher.url}/send/{name}").device)
    for name, (status, _body, reason) in refusals.items():
        assert after_tries(server, games[name], "web_push", 1) == ("failed", 1, f"HTTP {status}: {reason}")
        assert len(games[name].host.get("me/export/")["devices"]) == 1
    assert "BadJwtToken" in server.log


def test_a_receiver_that_asks_for_a_wait_gets_it(server, relay, pusher):
    pusher.answers["/busy"] = 429, {"Retry-After": "600"}, b""
    relay.answers["/hook"] = 503, {"Retry-After": http_date(time.time() + 600)}, b""
    game = waiting_turn(server, Browser(f"{pusher.url}/busy").device)
    for channel in ("web_push", "webhook"):
        assert after_tries(server, game, channel, 1)[0] == "pending"
    waits = server.sql(
        """SELECT next_try_at - tried_at FROM games_delivery JOIN games_notice notice ON notice.id = notice_id
        WHERE game_id = %s""",
        [game.id],
    )
    assert [round(wait / timedelta(minutes=10)) for (wait,) in waits] == [1, 1]


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("", 0), ("soon", 0), ("-5", 0), (http_date(0), 0), ("9" * 5000, 86400)],
    ids=range(5),
)
def test_an_odd_retry_after_asks_for_no_wait_or_a_days(header, seconds):
    assert wait_asked_by(header).total_seconds() == seconds


def test_receivers_that_hang_hold_up_no_move_bot_or_other_receiver(server, relay, pusher):
    relay.answers["/hook"] = HANG
    for number in range(6):
        pusher.answers[f"/hangs/{number}"] = HANG
        stuck = waiting_turn(server, Browser(f"{pusher.url}/hangs/{number}").device)
    pusher.received("/hangs/5")
    relay.received(stuck.id)

    waiting_turn(server, Browser(f"{pusher.url}/answers").device)
    pusher.received("/answers")
    bots = OnlineGame(1, server, bots=["easy", "easy"], bot_pause_ms=0).start()
    with Stream(bots.host, bots.path) as stream:
        bots.play(1)
        stream.state(lambda view: view["turn"]["number"] == 4)
    assert delivery(server, stuck, "web_push") == ("pending", 0, "")  # its first try is still under way


def test_a_try_that_hangs_is_cut_short(settings, relay):
    settings.KILLBIQUE_WEBHOOK_URL, settings.KILLBIQUE_WEBHOOK_SECRET = f"{relay.url}/slow", SECRET
    settings.KILLBIQUE_NOTICE_SECONDS, relay.answers["/slow"] = 0.2, HANG
    with pytest.raises(TimeoutError):
        asyncio.run(channels.post(Parcel(Delivery(), {}, None, timedelta()), None))


def test_a_notice_outlives_a_server_killed_while_sending_it(server, relay):
    relay.answers["/hook"] = HANG
    game = waiting_turn(server)
    relay.received(game.id)
    server.kill()
    relay.answers.clear()
    server.sql("UPDATE games_delivery SET next_try_at = now()")
    server.start()
    first, second = relay.received(game.id, 2)
    assert (second.headers["webhook-id"], second.body) == (first.headers["webhook-id"], first.body)


def test_the_example_relay_passes_a_notice_on_once_and_refuses_a_forged_one(server, relay):
    game = waiting_turn(server, PHONE)
    [post] = relay.received(game.id)
    signed = {name: value for name, value in post.headers.items() if name.startswith("webhook-")}
    env = os.environ | {"KILLBIQUE_WEBHOOK_SECRET": SECRET, "PYTHONUTF8": "1"}
    with subprocess.Popen([sys.executable, RELAY, "0"], env=env, stdout=subprocess.PIPE) as example:
        try:
            url = example.stdout.readline().split()[-1].decode()
            bodies = (post.body + b" ", post.body, post.body)
            answers = [game.host.http.post(url, content=body, headers=signed) for body in bodies]
        finally:
            example.terminate()
        assert [answer.status_code for answer in answers] == [401, 204, 204]
        assert example.stdout.read().decode() == f"ios abc: À vous de jouer ({game.id})\n"
