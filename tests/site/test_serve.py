"""`killbique serve`, as real processes."""

import re
import signal
import socket
import sys
from contextlib import ExitStack

import httpx
import psutil
import pytest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from killbique_site.serving.listeners import listen, trusted_proxies
from killbique_site.serving.ready_message import ready_message
from tests.support.servers import Server, is_alive
from tests.support.waiting import wait_for

WHOLE_REQUEST = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"


def healthy(server):
    return httpx.get(f"{server.url}/healthz", timeout=90).status_code == 200


@pytest.fixture(scope="module")
def private():
    with Server(workers=2, env={"KILLBIQUE_BODY_SECONDS": "2", "KILLBIQUE_METRICS_TOKEN": "t"}) as server:
        yield server


def test_it_says_where_to_go_and_how_to_make_the_first_admin(private):
    for path in ("/api/v1/docs/", "/admin/"):
        assert private.url + path in private.log
        answer = httpx.get(private.url + path, follow_redirects=True, timeout=90)
        assert answer.status_code == 200
        assert "server" not in answer.headers
    assert "createsuperuser" in private.log


def test_the_parent_gives_the_first_link_without_loading_any_view(db, client, settings):
    routes, settings.ROOT_URLCONF = settings.ROOT_URLCONF, "not_to_be_loaded"
    [link] = re.findall(r"/admin/link/\S+", "\n".join(ready_message("127.0.0.1", 8000, 1)))
    settings.ROOT_URLCONF = routes
    assert client.get(link).status_code == 200


def test_a_command_beside_it_leaves_its_database_running(private):
    postmaster = private.cluster.postmaster()
    private.run("createsuperuser", "--noinput", "--username", "ada", "--email", "ada@example.org")
    assert private.cluster.postmaster() == postmaster
    assert private.sql("SELECT username FROM games_user") == [("ada",)]


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the workers share one socket.")
def test_connections_are_dealt_out_between_the_workers(private):
    with ExitStack() as held:
        callers = [
            held.enter_context(socket.create_connection(("127.0.0.1", private.port))) for _ in range(200)
        ]
        ports = {caller.getsockname()[1] for caller in callers}

        def shares():
            taken = [
                sum(bool(each.raddr) and each.raddr.port in ports for each in worker.net_connections("tcp"))
                for worker in private.worker_processes()
            ]
            return sum(taken) == 200 and taken

        assert min(wait_for(shares)) >= 60  # a fair deal falls short of this once in 100 million


def test_an_ipv4_proxy_is_trusted_under_the_address_that_an_ipv6_socket_gives_it(monkeypatch):
    monkeypatch.setenv("KILLBIQUE_TRUSTED_PROXIES", "127.0.0.1,10.1.0.0/16")
    trusted = ProxyHeadersMiddleware(None, trusted_proxies()).trusted_hosts
    callers = ["127.0.0.1", "::ffff:127.0.0.1", "::ffff:10.1.2.3", "::ffff:10.2.0.1", "::1"]
    assert [caller in trusted for caller in callers] == [True, True, True, False, False]


def test_small_answers_are_not_held_back():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.parametrize("sent", [b"", b"GET /healthz HTTP/1.1\r\nX-Slow: ", WHOLE_REQUEST + b"|\r\n"])
def test_a_connection_with_no_whole_request_head_is_closed(private, sent):
    with socket.create_connection(("127.0.0.1", private.port), timeout=60) as caller:
        for part in sent.split(b"|"):
            caller.sendall(part)
            if part == WHOLE_REQUEST:
                assert caller.recv(4096).startswith(b"HTTP/1.1 200")
        while caller.recv(4096):  # raises if the server keeps it open
            pass


def test_an_endless_request_head_is_cut_off(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as caller:
        caller.sendall(b"GET /healthz HTTP/1.1\r\nX-Long: ")
        with pytest.raises(ConnectionError):
            caller.sendall(b"x" * 50_000_000)


def test_any_worker_reports_the_counts_of_all(private):
    for _ in range(12):
        assert httpx.get(f"{private.url}/api/v1/rules/", timeout=90).is_success
    figures = httpx.get(f"{private.url}/metrics", headers={"Authorization": "Bearer t"}, timeout=90).text
    assert re.search(r'killbique_request_seconds_count\{route="[^"]*rules[^}]*\} 12.0', figures)


def test_a_dead_worker_is_replaced_and_a_busy_one_is_not(private):
    dead, busy = private.worker_processes()
    busy.suspend()
    dead.kill()
    wait_for(lambda: len(now := private.worker_processes()) == 2 and dead not in now)
    busy.resume()
    assert busy in private.worker_processes()
    assert all(healthy(private) for _ in range(8))


def test_a_dead_postgres_is_started_again(private):
    dead = private.cluster.postmaster()
    dead.kill()
    wait_for(lambda: private.cluster.postmaster() not in (None, dead))
    wait_for(lambda: healthy(private))


def test_after_kill_9_no_worker_is_left_and_the_next_start_finds_the_data(private):
    private.sql("CREATE TABLE kept AS SELECT 61 AS goats")
    workers = private.worker_processes()
    private.kill()
    assert not any(map(is_alive, workers))
    private.start()
    assert private.sql("SELECT goats FROM kept") == [(61,)]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_all_that_it_started_even_a_stuck_worker(private, how):
    if private.process.poll() is not None:
        private.start()
    started = [private.cluster.postmaster(), *psutil.Process(private.pid).children(recursive=True)]
    if how == signal.SIGTERM:
        private.worker_processes()[0].suspend()
    assert private.stop(how) == 0
    wait_for(lambda: not any(map(is_alive, started)), seconds=10)
