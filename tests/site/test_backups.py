import json
import random
import stat
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import psycopg
import pytest

from tests.faults.audit import audit
from tests.faults.clients import RetryingCaller
from tests.support.remote_game import Caller, RemoteGame
from tests.support.servers import Server

# The server keeps writing these by itself.
RESTLESS = {"games_pulse"}
SHAPE = """
    SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid) FROM pg_constraint
    WHERE connamespace = 'public'::regnamespace
    UNION ALL SELECT tablename, indexname, indexdef FROM pg_indexes WHERE schemaname = 'public'
"""


def everything(server):
    with psycopg.connect(server.database_url) as connection:
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        rows = {
            name: connection.execute(f"SELECT t::text FROM {name} t ORDER BY 1").fetchall()
            for (name,) in tables
            if name not in RESTLESS
        }
        return rows, sorted(connection.execute(SHAPE))


def begin(server, moves=17):
    game = RemoteGame.begin(Caller(server.url))
    for _ in range(moves):
        game.move(random.Random(1))
    return game


def rewritten(backup, path, edit):
    with zipfile.ZipFile(backup) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    edit(files)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


@pytest.fixture(scope="module")
def origin(cluster_template):
    server = Server()  # on a private Postgres
    cluster_template.copy_to(server.cluster)
    with server:
        yield server


@pytest.fixture(scope="module")
def game(origin):
    Caller(origin.url).call("auth/guest/", body={"name": "Léa \\N '\"; 山羊 \\."})
    return begin(origin)


@pytest.fixture(scope="module")
def backup(origin, game):
    origin.run("backup", origin.folder / "in mid-game.zip")
    return origin.folder / "in mid-game.zip"


@pytest.fixture
def empty(postgres):
    with closing(Server(postgres.new_database(migrated=False))) as never_started:
        yield never_started


def test_a_game_saved_halfway_is_finished_elsewhere_with_the_same_tokens(origin, game, backup, empty):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    empty.run("restore", backup)
    assert everything(empty) == everything(origin)
    moved = replace(game, caller=Caller(empty.start().url), answered=dict(game.answered))
    moved.finish(random.Random(2))
    audit(empty, moved)


def test_restore_replaces_data_only_when_told_to(origin, backup):
    before = everything(origin)
    origin.sql("UPDATE games_player SET name = 'Changed'")
    refused = origin.run("restore", backup, check=False)
    assert (refused.returncode, "--overwrite" in refused.stderr) == (1, True)
    assert everything(origin) != before
    origin.run("restore", "--overwrite", backup)
    assert everything(origin) == before


def cut_short(backup, path):
    path.write_bytes(backup.read_bytes()[:-200])


def with_a_flipped_bit(backup, path):
    rewritten(backup, path, lambda files: None)
    path.write_bytes(path.read_bytes().replace(b"Guest 1", b"Guest 3"))


def with_rows_that_point_nowhere(backup, path):
    rewritten(backup, path, lambda files: files.update({"tables/games_player.tsv": b""}))


def from_a_later_release(backup, path):
    def edit(files):
        manifest = json.loads(files["manifest.json"])
        manifest["migrations"].append(["games", "9999_later"])
        files["manifest.json"] = json.dumps(manifest)

    rewritten(backup, path, edit)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (cut_short, "damaged"),
        (with_a_flipped_bit, "damaged"),
        (with_rows_that_point_nowhere, "foreign key"),
        (from_a_later_release, "later release"),
    ],
)
def test_a_bad_file_gets_one_line_and_leaves_the_old_data_whole(origin, backup, tmp_path, spoil, reason):
    spoil(backup, tmp_path / "bad.zip")
    before = everything(origin)
    refused = origin.run("restore", "--overwrite", tmp_path / "bad.zip", check=False)
    [line] = refused.stderr.splitlines()
    assert (refused.returncode, reason in line) == (1, True)
    assert everything(origin) == before


def test_a_backup_replaces_no_other_kind_of_file(origin, tmp_path):
    (tmp_path / "results.xlsx").write_text("ten years")
    assert "not a backup" in origin.run("backup", tmp_path / "results.xlsx", check=False).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["ten years"]


def test_a_database_with_no_tables_does_not_replace_a_good_backup(empty, backup):
    before = backup.read_bytes()
    assert "no data" in empty.run("backup", backup, check=False).stderr
    assert backup.read_bytes() == before


def test_a_backup_of_an_older_release_is_migrated_and_strangers_tables_are_left_alone(empty, tmp_path):
    empty.run("migrate", "games", "0001", "--skip-checks")
    empty.sql("INSERT INTO auth_group (name) VALUES ('kept'); CREATE TABLE auth_theirs AS SELECT 1 n")
    empty.run("backup", tmp_path / "old.zip")
    empty.sql("UPDATE auth_theirs SET n = 2")
    empty.run("restore", tmp_path / "old.zip")
    assert empty.sql("SELECT name, (SELECT count(*) FROM games_upload) FROM auth_group") == [("kept", 0)]
    assert empty.sql("SELECT * FROM auth_theirs") == [(2,)]


HISTORY = "CREATE TABLE django_migrations (id int, app text, name text, applied timestamptz);"


@pytest.mark.parametrize(
    ("theirs", "is_shared", "commands"),
    [
        (
            HISTORY + "CREATE TABLE auth_user AS SELECT 'ada' n",
            False,
            ["restore", "serve", "migrate", "backup"],
        ),
        (HISTORY + "CREATE TABLE games_game AS SELECT 'chess' n", False, ["restore"]),
        ("CREATE TABLE invoices AS SELECT 1 n", False, ["restore"]),
        ("INSERT INTO django_migrations VALUES (999, 'shop', '0001_initial', now())", True, ["restore"]),
    ],
    ids=["django", "an app named games", "not django", "shared with ours"],
)
def test_another_projects_database_is_refused_and_untouched(postgres, backup, theirs, is_shared, commands):
    with closing(Server(postgres.new_database(migrated=is_shared))) as other:
        other.sql(theirs)
        before = everything(other)
        options = {
            "restore": ["--overwrite", backup],
            "serve": ["--port", "0"],
            "backup": [other.folder / "b"],
        }
        for command in commands:
            refused = other.run(command, *options.get(command, []), check=False)
            [line] = refused.stderr.splitlines()
            assert (refused.returncode, "another project's data" in line) == (1, True)
        assert everything(other) == before


def test_a_later_releases_data_is_refused_until_a_backup_replaces_it(postgres, backup):
    with closing(Server(postgres.new_database())) as later:
        later.sql("INSERT INTO django_migrations VALUES (999, 'games', '9999_later', now())")
        before = everything(later)
        for command in (["serve", "--port", "0"], ["migrate"], ["demo"], ["backup", later.folder / "b"]):
            refused = later.run(*command, check=False)
            [line] = refused.stderr.splitlines()
            assert (refused.returncode, "later release" in line) == (1, True)
        assert everything(later) == before
        later.run("restore", "--overwrite", backup)
        assert later.run("migrate").returncode == 0


def test_both_are_safe_while_people_play(start_server, tmp_path):
    server, enough = start_server(), threading.Event()
    game = begin(server)

    def keep(doing):
        while not enough.is_set():
            doing()

    with ThreadPoolExecutor() as pool:
        try:
            players = pool.submit(keep, lambda: begin(server, moves=40))
            server.run("backup", tmp_path / "busy.zip")
        finally:
            enough.set()
        players.result()
        enough.clear()
        game.caller = RetryingCaller(server.url, random.Random(1))
        try:
            reader = pool.submit(keep, lambda: game.caller.call(game.path, game.tokens[0]))
            server.run("restore", "--overwrite", tmp_path / "busy.zip")
        finally:
            enough.set()
        reader.result()

    game.finish(random.Random(2))
    audit(server, game)
    torn = (
        "SELECT id FROM games_game g WHERE version <> (SELECT count(*) FROM games_event WHERE game_id = g.id)"
    )
    assert server.sql(torn) == []
