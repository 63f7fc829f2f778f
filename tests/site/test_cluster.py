"""The private Postgres, on real clusters."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from killbique_site.data_folder import is_root
from killbique_site.database.address import MAX_SOCKET_PATH_BYTES, SOCKET_NAME, socket_folder
from killbique_site.database.cluster import Cluster
from killbique_site.errors import SetupError
from tests.support.servers import is_alive, scratch_folder
from tests.support.waiting import wait_for

only_as_root = pytest.mark.skipif(not is_root(), reason="Only root runs Postgres as another user.")


def ask(cluster, statement):
    with psycopg.connect(cluster.url(), autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


def crash(cluster):
    postmaster = cluster.postmaster()
    postmaster.kill()
    wait_for(lambda: not is_alive(postmaster))


@pytest.fixture(scope="module")
def scratch():
    folder = scratch_folder()
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def cluster(scratch):
    return Cluster(scratch / "Léa's $club" / "a & b")


def test_it_is_durable_private_and_off_the_network(cluster):
    with cluster.in_use():
        shown = {name: ask(cluster, f"SHOW {name}") for name in ("fsync", "synchronous_commit")}
        assert shown == {"fsync": "on", "synchronous_commit": "on"}
        assert ask(cluster, "SHOW listen_addresses") == ""
        assert ask(cluster, "SHOW server_encoding") == "UTF8"
        assert stat.S_IMODE(cluster.sockets.stat().st_mode) == 0o700
        assert cluster.postmaster().uids().effective != 0


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's.")
def test_it_keeps_nothing_in_the_shared_memory_that_systemd_clears_at_logout(cluster):
    with cluster.in_use():
        assert "/dev/shm" not in Path(f"/proc/{cluster.postmaster().pid}/maps").read_text()


@pytest.mark.parametrize(("name", "value"), [("PGSERVICE", "none"), ("PGOPTIONS", "-c none=1")])
def test_a_connection_error_is_told_and_not_taken_for_a_slow_start(cluster, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    monkeypatch.setattr("killbique_site.database.cluster.REFUSAL_SECONDS", 0)
    with pytest.raises(SetupError, match=r"Can't connect.*none"), cluster.in_use():
        pass


def test_the_last_one_out_stops_it(cluster):
    first, second = cluster.in_use(), Cluster(cluster.folder).in_use()
    first.__enter__()
    with second:
        postmaster = cluster.postmaster()
        first.__exit__(None, None, None)
        assert ask(cluster, "SELECT 1") == 1
    wait_for(lambda: not is_alive(postmaster))


def test_what_was_committed_outlives_a_crash(cluster):
    with cluster.in_use():
        ask(cluster, "CREATE TABLE kept AS SELECT 61 AS goats")
        crash(cluster)
        cluster.revive()
        assert ask(cluster, "SELECT goats FROM kept") == 61


def test_no_second_server_starts_while_a_child_of_the_first_could_still_write(cluster, monkeypatch):
    with cluster.in_use():
        child = next(each for each in cluster.postmaster().children() if "checkpointer" in each.cmdline()[0])
        child.suspend()
        crash(cluster)
        (cluster.files / "postmaster.pid").unlink()  # as we do when its id is taken
        monkeypatch.setattr("killbique_site.database.cluster.ORPHAN_SECONDS", 0)
        with pytest.raises(SetupError, match="still in use"):
            cluster.revive()
        monkeypatch.undo()
        child.kill()
        cluster.revive()
        assert ask(cluster, "SELECT 1") == 1


@pytest.mark.parametrize("has_pid_file", [True, False])
def test_another_program_with_the_dead_servers_id_is_no_obstacle_and_is_left_alone(cluster, has_pid_file):
    with cluster.in_use():
        user = cluster.postmaster().uids().real
        crash(cluster)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=user) as stranger:
        for path in (cluster.files / "postmaster.pid", cluster.sockets / f"{SOCKET_NAME}.lock"):
            path.write_text("\n".join([str(stranger.pid), *path.read_text().splitlines()[1:], ""]))
        if not has_pid_file:  # a start that was cut short leaves the socket's lock alone
            (cluster.files / "postmaster.pid").unlink()
        with cluster.in_use():
            assert ask(cluster, "SELECT 1") == 1
        assert stranger.poll() is None


def test_a_cluster_of_a_version_that_is_not_installed_says_the_way_out(cluster):
    with cluster.in_use():
        version = (cluster.files / "PG_VERSION").read_text()
    (cluster.files / "PG_VERSION").write_text("99\n")
    with pytest.raises(SetupError, match=r"made by Postgres 99.*Install that version"), cluster.in_use():
        pass
    (cluster.files / "PG_VERSION").write_text(version)


def test_a_server_that_wont_start_gives_its_own_reason(cluster):
    with pytest.raises(SetupError, match="work_mem"), Cluster(cluster.folder, {"work_mem": "lots"}).in_use():
        pass


def test_a_path_too_long_for_a_socket_works_after_an_interrupted_first_start(scratch):
    cluster = Cluster(scratch / ("long, " * 20), {"fsync": "off"})
    (cluster.folder / "postgres.new" / "base").mkdir(parents=True)
    cluster.folder.chmod(0o711)
    with cluster.in_use():
        assert ask(cluster, "SELECT 1") == 1
        assert len(bytes(cluster.sockets / SOCKET_NAME)) <= MAX_SOCKET_PATH_BYTES
    assert not cluster.sockets.exists()


def test_a_socket_folder_that_others_can_enter_is_refused(cluster):
    with cluster.in_use():
        pass
    socket_folder(cluster.folder).mkdir()
    cluster.sockets.chmod(0o777)
    with pytest.raises(SetupError, match="only Postgres's user can enter"), cluster.in_use():
        pass
    cluster.sockets.rmdir()


def test_without_postgres_it_says_how_to_get_it(scratch, monkeypatch):
    monkeypatch.setenv("KILLBIQUE_POSTGRES_BIN", str(scratch))
    with pytest.raises(SetupError, match="apt install postgresql"), Cluster(scratch / "none").in_use():
        pass


@only_as_root
def test_a_folder_out_of_postgres_reach_is_refused_and_keeps_its_permissions(scratch):
    home = scratch / "home"
    home.mkdir(mode=0o700)
    with pytest.raises(SetupError, match="can't reach"), Cluster(home / "data").in_use():
        pass
    assert stat.S_IMODE(home.stat().st_mode) == 0o700


@only_as_root
def test_a_strict_umask_does_not_shut_postgres_out(scratch):
    before = os.umask(0o077)
    try:
        with Cluster(scratch / "strict" / "data", {"fsync": "off"}).in_use() as cluster:
            assert ask(cluster, "SELECT 1") == 1
    finally:
        os.umask(before)
