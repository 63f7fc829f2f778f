"""The backups that `serve` makes by itself. test_on_a_laptop.py has the private Postgres and the page."""

import errno
import os
import pty
import re
import signal
import subprocess
import threading
import zipfile
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from games.models import Player, User
from games.services.common import backup_folders
from killbique_site.database import backups, daily_backups
from killbique_site.database.daily_backups import refresh
from tests.support.clubs import make_league, make_organiser
from tests.support.servers import Server
from tests.support.waiting import wait_for

DAY = date(2026, 3, 1)


def add_guest(url, name):
    assert httpx.post(f"{url}/api/v1/auth/guest/", json={"name": name}, timeout=60).status_code == 201


def players_in(path):
    with zipfile.ZipFile(path) as archive:
        return archive.read("tables/games_player.tsv").decode()


def newest_holds(folder, name):
    return any(name in players_in(path) for path in backup_folders.backups_in(folder)[-1:])


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_after_a_clean_stop_the_newest_backup_holds_every_change(start_server, tmp_path, how):
    server = start_server(env={"KILLBIQUE_BACKUP_DIR": str(tmp_path), "KILLBIQUE_BACKUP_SECONDS": "3600"})
    add_guest(server.url, "Dernière")
    assert (server.stop(how), newest_holds(tmp_path, "Dernière")) == (0, True)


def test_so_it_does_after_its_terminal_is_closed(postgres, tmp_path):
    env = {"KILLBIQUE_BACKUP_DIR": str(tmp_path), "KILLBIQUE_BACKUP_SECONDS": "3600"}
    with closing(Server(postgres.new_database(), env=env)) as server:
        window, terminal = pty.openpty()
        in_terminal = "import os, signal, sys; signal.signal(1, signal.SIG_DFL); os.login_tty(0); "
        command = [server.program[0], "-c", in_terminal + "os.execv(sys.argv[1], sys.argv[1:])"]
        server.process = subprocess.Popen(
            [*command, *server.program, "serve", "--port=0", "--workers=1"], env=server.env, stdin=terminal
        )
        os.close(terminal)
        with os.fdopen(window) as screen:
            url = next(found[1] for line in screen if (found := re.search(r"Play +(http://\S+)/", line)))
            add_guest(url, "Dernière")
        server.process.wait(90)
    assert newest_holds(tmp_path, "Dernière")


def test_a_running_server_keeps_up_through_an_unplugged_stick_and_a_restore(start_server, tmp_path):
    stick, pocket, older = tmp_path / "stick", tmp_path / "pocket", tmp_path / "older.zip"
    stick.mkdir()
    server = start_server(env={"KILLBIQUE_BACKUP_DIR": str(stick), "KILLBIQUE_BACKUP_SECONDS": "1"})
    add_guest(server.url, "Première")
    wait_for(lambda: newest_holds(stick, "Première"))
    older.write_bytes(backup_folders.backups_in(stick)[-1].read_bytes())

    stick.rename(pocket)
    stick.mkdir()
    add_guest(server.url, "Deuxième")
    wait_for(lambda: f"No backup was made in {stick}" in server.log)
    stick.rmdir()  # so nothing was written in the mount point
    pocket.rename(stick)
    wait_for(lambda: newest_holds(stick, "Deuxième"))

    server.run("restore", "--overwrite", older)
    wait_for(lambda: len(backup_folders.backups_in(stick)) > 1 and not newest_holds(stick, "Deuxième"))
    server.kill()
    assert any("Deuxième" in players_in(path) for path in backup_folders.backups_in(stick))


def test_an_idle_server_leaves_its_backup_alone(start_server, tmp_path):
    server = start_server(env={"KILLBIQUE_BACKUP_DIR": str(tmp_path), "KILLBIQUE_BACKUP_SECONDS": "1"})
    add_guest(server.url, "Seule")
    wait_for(lambda: newest_holds(tmp_path, "Seule"))
    [path] = backup_folders.backups_in(tmp_path)
    written, pulse = path.stat().st_mtime_ns, server.sql("SELECT at FROM games_pulse")
    wait_for(lambda: server.sql("SELECT at FROM games_pulse") != pulse)
    server.stop()  # which looks for changes once more
    assert (backup_folders.backups_in(tmp_path), path.stat().st_mtime_ns) == ([path], written)


@pytest.fixture
def folder(transactional_db, orm_database_url, monkeypatch, settings, tmp_path):
    monkeypatch.setenv("DATABASE_URL", orm_database_url)
    settings.KILLBIQUE_SERVED_FROM, settings.KILLBIQUE_PRIVATE_POSTGRES = str(tmp_path), True
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def test_fourteen_days_are_kept_and_an_empty_or_unchanged_database_pushes_none_out(folder):
    days = [DAY + timedelta(days) for days in range(16)]
    for day in days[:-1]:
        (folder / f"killbique-{day}.zip").touch()
    refresh(folder, days[-1])
    assert len(list(folder.iterdir())) == 15
    make_league()
    refresh(folder, days[-1])
    refresh(folder, days[-1] + timedelta(1))
    assert sorted(path.name for path in folder.iterdir()) == [f"killbique-{day}.zip" for day in days[2:]]


def test_an_update_or_a_deletion_alone_is_a_change(folder):
    _first, second = (Player.objects.create(kind="guest", name=name) for name in ("Ana", "Bob"))
    refresh(folder, DAY)
    Player.objects.filter(name="Bob").update(name="Zoé")
    refresh(folder, DAY)
    assert newest_holds(folder, "Zoé")
    second.delete()
    refresh(folder, DAY)
    assert (newest_holds(folder, "Zoé"), len(list(folder.iterdir()))) == (False, 1)


def test_starting_again_on_an_emptied_database_keeps_the_days_backup(folder):
    for name in ("Ana", "Bob", "Zoé"):
        Player.objects.all().delete()
        Player.objects.create(kind="guest", name=name)
        refresh(folder, DAY)
    held = [re.findall("Ana|Bob|Zoé", players_in(path)) for path in backup_folders.backups_in(folder)]
    assert held == [["Ana"], ["Bob"], ["Zoé"]]


def test_an_upgrade_keeps_the_days_backup_which_the_earlier_release_can_still_restore(folder):
    make_league()
    refresh(folder, DAY)
    before = backup_folders.backups_in(folder)[0].read_bytes()
    recorder = MigrationRecorder(connection)
    recorder.record_applied("games", "9999_later")
    try:
        refresh(folder, DAY)
    finally:
        recorder.record_unapplied("games", "9999_later")
    assert [path.read_bytes() == before for path in backup_folders.backups_in(folder)] == [True, False]


def no_room(*_arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


def serve_once():
    with daily_backups.daily_backups():
        pass


@pytest.mark.parametrize("takes_the_record", [True, False])
def test_a_full_disk_keeps_the_last_backup_and_is_told_on_home(folder, client, monkeypatch, takes_the_record):
    league, _members = make_league()
    home = f"/admin/clubs/{league.club_id}/"
    serve_once()
    [path] = folder.iterdir()
    whole = path.read_bytes()
    (folder / ".backup-cut-short-by-a-kill").mkdir()
    client.force_login(make_organiser(league.club))
    with monkeypatch.context() as full:
        full.setattr(backups, "flush_to_drive", no_room)
        if not takes_the_record:
            full.setattr(Path, "write_text", no_room)
        serve_once()
    assert (list(folder.iterdir()), path.read_bytes()) == ([path], whole)
    assert "disk is full" not in client.get(home).text
    client.force_login(User.objects.create_superuser("root"))
    for page in (home, "/admin/", "/admin/server/"):
        text = client.get(page).text
        assert ("its disk is full" in text, f"restore --overwrite {path}" in text) == (True, True)
    serve_once()
    assert "disk is full" not in client.get(home).text


def test_the_page_tells_the_latest_backups_age_as_people_would(folder, client):
    client.force_login(User.objects.create_superuser("root"))
    serve_once()
    [path] = folder.iterdir()
    written = path.stat().st_mtime
    for seconds_ago, english, french in (
        (0, "was written just now.", "vient d’être écrite."),
        (-600, "was written just now.", "vient d’être écrite."),
        (60 * 3600, "was written 2\xa0days, 12\xa0hours ago.", "il y a 2\xa0jours, 12\xa0heures."),
    ):
        os.utime(path, (written - seconds_ago,) * 2)
        for language, words in (("en", english), ("fr", french)):
            assert words in client.get("/admin/server/", headers={"Accept-Language": language}).text


def test_another_stick_is_used_once_it_is_chosen_again(folder, client, settings, tmp_path_factory):
    make_league()
    stick = tmp_path_factory.mktemp("stick")
    settings.KILLBIQUE_BACKUP_DIR = str(stick)
    serve_once()
    for path in stick.iterdir():
        path.unlink()
    client.force_login(User.objects.create_superuser("root"))
    serve_once()
    assert ("Plug its stick in" in client.get("/admin/").text, list(stick.iterdir())) == (True, [])
    client.post("/admin/server/", {"folder": str(tmp_path_factory.mktemp("not the setting's"))})
    serve_once()
    assert ("Plug its stick in" in client.get("/admin/").text, newest_holds(stick, "offline")) == (
        False,
        True,
    )


@pytest.mark.parametrize(
    ("steady_step", "wall_step"), [(0, 600), (600, -600)], ids=["asleep", "clock set back"]
)
def test_a_rest_ends_by_either_clock(monkeypatch, steady_step, wall_step):
    steady, wall = (iter([step * tick for tick in range(5)]) for step in (steady_step, wall_step))
    monkeypatch.setattr(daily_backups, "time", SimpleNamespace(monotonic=steady.__next__, time=wall.__next__))
    daily_backups.rest(900, threading.Event(), None)
    assert len(list(wall)) == 2
