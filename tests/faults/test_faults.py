import fcntl
import random
import signal

import httpx
import pytest

from tests.faults.audit import audit
from tests.faults.storm import FAULTS, Storm, server_for_a_storm
from tests.support.receivers import Receiver
from tests.support.remote_game import Caller, RemoteGame
from tests.support.waiting import wait_for


@pytest.fixture(scope="module")
def relay():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def private(relay, cluster_template):
    server = server_for_a_storm(relay)
    cluster_template.copy_to(server.cluster)
    with server:
        yield server
        print(server.log)


def test_every_answered_move_outlives_every_kind_of_kill(private, relay):
    storm = Storm(private, seed=1, relay=relay)
    storm.run(kills=len(FAULTS), tables=3)
    assert storm.mishaps.keys() >= {"lost connection", "cut after commit", "cut in flight"}


def test_while_the_database_is_away_requests_get_503_and_service_returns_by_itself(private):
    game = RemoteGame.begin(Caller(private.url))
    workers = private.worker_processes()
    token = {"Authorization": f"Bearer {game.tokens[0]}"}
    with (private.cluster.folder / "control.lock").open() as control:
        fcntl.flock(control, fcntl.LOCK_EX)  # keeps the server from starting Postgres again
        private.cluster.postmaster().send_signal(signal.SIGINT)
        wait_for(lambda: private.cluster.postmaster() is None)
        with httpx.Client(base_url=private.url, headers=token, timeout=20) as http:
            assert http.get("/healthz").status_code == 503
            path = f"/api/v1/{game.path}"
            for answer in (
                http.get(path),
                http.post(f"{path}plays/", json={"card": 1}),
                http.get(f"{path}stream/"),
            ):
                assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
                assert "Retry-After" in answer.headers
    wait_for(lambda: all(httpx.get(f"{private.url}/healthz").is_success for _ in range(12)))
    game.finish(random.Random(1))
    assert private.worker_processes() == workers


def test_the_audit_notices_damage(start_server):
    server = start_server()
    game = RemoteGame.begin(Caller(server.url))
    game.finish(random.Random(1))
    audit(server, game)
    for damage, complaint in [
        ("DELETE FROM games_event WHERE seq = 20", "events are missing"),
        ("UPDATE games_round SET goats[1] = goats[1] + 1", "other scores"),
        ("DELETE FROM games_play WHERE turn = 40", "not the answered ones"),
    ]:
        server.sql(damage)
        with pytest.raises(AssertionError, match=complaint):
            audit(server, game)
