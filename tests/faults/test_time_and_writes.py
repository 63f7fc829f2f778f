"""Clocks that disagree or jump, and a database that answers but refuses to write."""

from datetime import datetime, timedelta

import httpx
import pytest

from killbique_site.database.address import django_database
from tests.support.api import OnlineGame, refusal
from tests.support.servers import Server
from tests.support.streams import Stream
from tests.support.waiting import wait_for

# Python runs a `sitecustomize` module at start, and so does each worker.
WRONG_CLOCK = """
from datetime import timedelta
from django.utils import timezone
timezone.now = lambda right=timezone.now: right() + timedelta(hours=1)
"""
# Found before Postgres's own function, by the search path.
SETTABLE_CLOCK = """
    CREATE TABLE clock AS SELECT interval '0' AS ahead;
    CREATE FUNCTION public.clock_timestamp() RETURNS timestamptz
        RETURN pg_catalog.clock_timestamp() + (SELECT ahead FROM clock);
    ALTER DATABASE {database} SET search_path = public, pg_catalog
"""
# As on a real full disk, rows can still be rewritten in place, the pulse among them.
FILL_THE_DISK = """
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;
    CREATE FUNCTION no_room_for_tables() RETURNS event_trigger LANGUAGE plpgsql
        AS $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;
    CREATE TRIGGER no_room BEFORE INSERT ON games_bet FOR EACH ROW
        WHEN (NEW.by = 'player') EXECUTE FUNCTION no_room();
    CREATE TRIGGER no_room BEFORE INSERT ON games_user EXECUTE FUNCTION no_room();
    CREATE EVENT TRIGGER no_room ON ddl_command_start WHEN TAG IN ('CREATE TABLE AS')
        EXECUTE FUNCTION no_room_for_tables()
"""
FREE_THE_DISK = "DROP FUNCTION no_room, no_room_for_tables CASCADE"
MAKE_READ_ONLY = """
    ALTER DATABASE {database} SET default_transaction_read_only = on; COMMIT;
    SELECT pg_terminate_backend(pid, timeout => 60000) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()
"""
MAKE_WRITABLE = "ALTER DATABASE {database} RESET default_transaction_read_only"
END_THE_TURN = """
    UPDATE games_game SET turn_started_at = turn_started_at - (deadline - clock_timestamp()),
        deadline = clock_timestamp(), due_at = clock_timestamp()
    WHERE id = '{game}'
"""


def administer(server, statements, **names):
    database = django_database(server.database_url)["NAME"]
    server.sql(f"BEGIN READ WRITE; {statements.format(database=database, **names)}; COMMIT")


@pytest.fixture(scope="module")
def servers(postgres, tmp_path_factory):
    """Two on one database. The second one's machine is an hour fast."""
    folder = tmp_path_factory.mktemp("wrong-clock")
    (folder / "sitecustomize.py").write_text(WRONG_CLOCK)
    right = Server(postgres.new_database())
    administer(right, SETTABLE_CLOCK)
    with right, Server(right.database_url, env={"PYTHONPATH": str(folder)}) as fast:
        yield right, fast
        print(right.log, fast.log)


def movers(game):
    return [event["by"] for event in game.events("bet_placed")]


def database_time(server):
    return server.sql("SELECT clock_timestamp()")[0][0]


def time_left(server, game):
    return datetime.fromisoformat(game.view()["turn"]["deadline"]) - database_time(server)


def health(server):
    return httpx.get(f"{server.url}/healthz", timeout=60)


def test_a_server_whose_clock_is_wrong_keeps_the_databases_time(servers):
    right, fast = servers
    game = OnlineGame(3, fast, turn_seconds=600).start()
    assert timedelta(seconds=400) < time_left(right, game) < timedelta(seconds=601)
    with Stream(game.host, game.path) as stream:
        stream.state()
        pinged = datetime.fromisoformat(stream.seen[0].data["now"])
    assert abs(pinged - database_time(right)) < timedelta(seconds=200)

    def turn_expires():
        # A busy machine can stall the runners, and the turn then rightly starts afresh.
        right.sql("UPDATE games_pulse SET outage_ended_at = NULL")
        if time_left(right, game) > timedelta(seconds=60) and not movers(game):
            administer(right, END_THE_TURN, game=game.id)
        return movers(game)

    assert wait_for(turn_expires)[0] == "clock"


@pytest.mark.parametrize("hours", [-1, 1])
def test_when_the_databases_clock_jumps_bots_play_on_and_nobody_loses_a_turn(servers, hours):
    right, fast = servers
    timed = OnlineGame(3, fast, turn_seconds=600).start()
    with_bots = OnlineGame(1, right, bots=["easy", "easy"], bot_pause_ms=1000).start(1)
    right.sql("UPDATE clock SET ahead = ahead + make_interval(hours => %s)", [hours])
    wait_for(lambda: movers(with_bots) == ["bot", "bot"])
    wait_for(lambda: timedelta(seconds=400) < time_left(right, timed) < timedelta(seconds=601))
    assert movers(timed) == []
    assert ("clock went back" if hours < 0 else "No turn was timed for 36") in right.log + fast.log


@pytest.mark.parametrize(
    ("fault", "cure", "cause"),
    [(FILL_THE_DISK, FREE_THE_DISK, "No space left"), (MAKE_READ_ONLY, MAKE_WRITABLE, "read-only")],
    ids=["full", "read-only"],
)
def test_refused_writes_are_an_outage_on_every_server_and_cost_nobody_a_turn(servers, fault, cure, cause):
    first, second = servers
    game = OnlineGame(3, first, turn_seconds=600).start()
    person, route, body = game.pending_move()
    administer(first, fault)
    refused = person.send("POST", route, body)
    assert refusal(refused) == (503, "unavailable")
    assert ("disk is full" if fault == FILL_THE_DISK else "read-only") in refused.json()["detail"]
    wait_for(lambda: all("refuses writes" in health(server).text for server in servers))
    administer(first, END_THE_TURN, game=game.id)

    failed = first.run("createsuperuser", "--noinput", "--username", "ada", check=False)
    [line] = failed.stderr.splitlines()
    assert (failed.returncode, cause in line) == (1, True)
    # With no further request to refuse, the outage lasts because a runner's trial fails.
    trials = (first.log + second.log).count("The runner waits")
    wait_for(lambda: (first.log + second.log).count("The runner waits") > trials)
    assert [health(server).status_code for server in servers] == [503, 503]
    assert movers(game) == []

    administer(first, cure)
    wait_for(lambda: all(health(server).is_success for server in servers))
    wait_for(lambda: time_left(first, game) > timedelta(seconds=400))
    person.post(route, body)
    assert movers(game) == ["player"]
    assert "Traceback" not in first.log + second.log
