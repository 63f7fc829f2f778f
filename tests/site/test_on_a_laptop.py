"""What a volunteer does after `make run`, with no other command."""

import io
import re
import zipfile
from datetime import date, timedelta

import httpx
import pytest

from games.models import Club, User
from games.services.clubs.links import make_first_start_link
from killbique_site.database.daily_backups import back_up_once_on
from tests.support.clubs import PASSWORD, make_league, make_organiser, make_sheet
from tests.support.servers import Server
from tests.support.waiting import wait_for

FIRST = {"name": "Les Biquettes", "username": "odile", "password": PASSWORD, "again": PASSWORD}


def is_reached(address):
    try:
        return httpx.get(f"{address}/healthz").status_code == 200
    except httpx.TransportError:
        return False


def test_the_first_start_leads_to_a_club_that_phones_can_reach_and_that_is_backed_up():
    with Server() as laptop, httpx.Client(base_url=laptop.url, follow_redirects=True, timeout=60) as browser:

        def post(path, **data):
            return browser.post(path, data=data | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})

        link = re.search(r"http://\S+/admin/link/\S+", laptop.log)[0]
        browser.get(link)
        assert "Three steps to your first standings" in post(link, **FIRST).text
        assert browser.get(link).status_code == 404

        elsewhere = f"http://127.0.0.2:{laptop.port}"  # this machine too, but not the address it listens on
        assert ("Let phones in" in browser.get("/admin/server/").text, is_reached(elsewhere)) == (True, False)
        post("/admin/server/wifi/open/")
        wait_for(lambda: is_reached(elsewhere), "the server to listen everywhere")
        assert "Keep phones out" in browser.get("/admin/server/").text

        downloaded = zipfile.ZipFile(io.BytesIO(post("/admin/server/backup/").content))
        assert b"Les Biquettes" in downloaded.read("tables/games_club.tsv")

        laptop.stop()
        laptop.start()
        assert (is_reached(elsewhere), laptop.log.count("/admin/link/")) == (True, 1)
        wait_for(lambda: list((laptop.folder / "data/backups").glob("killbique-*.zip")), "the daily backup")


def test_a_first_start_link_dies_once_anyone_can_sign_in(client, db):
    link = f"/admin/link/{make_first_start_link()}/"
    assert "too common" in client.post(link, FIRST | {"password": "password", "again": "password"}).text
    assert (client.get(link).status_code, Club.objects.count()) == (200, 0)
    User.objects.create_superuser("root")
    assert (client.post(link, FIRST).status_code, make_first_start_link()) == (404, None)


@pytest.fixture
def own_database(transactional_db, orm_database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", orm_database_url)


def test_the_last_fourteen_days_are_kept_and_an_empty_database_pushes_none_out(own_database, tmp_path):
    days = [date(2026, 3, 1) + timedelta(days) for days in range(16)]
    for day in days[:-1]:
        (tmp_path / f"killbique-{day}.zip").touch()
    back_up_once_on(days[-1], tmp_path)
    assert len(list(tmp_path.iterdir())) == 15
    make_league()
    back_up_once_on(days[-1], tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == [f"killbique-{day}.zip" for day in days[2:]]


def test_an_organiser_downloads_all_of_their_club_and_nothing_of_another(client, db):
    league, members = make_league()
    make_league("Les Boucs", names=["Ana Secrète"])
    make_sheet(league, members[:3], [9, 5, 0])
    client.force_login(make_organiser(league.club))
    archive = zipfile.ZipFile(io.BytesIO(client.get(f"/admin/clubs/{league.club_id}/download/").content))
    assert {"members.xlsx", "1-saison-2026/results.xlsx", "1-saison-2026/standings.xlsx"} < set(
        archive.namelist()
    )
    rows = {
        name: archive.read(f"data/{name}.jsonl").decode().splitlines()
        for name in ("members", "sheet_lines", "history")
    }
    assert {name: len(lines) for name, lines in rows.items()} == {
        "members": 6,
        "sheet_lines": 3,
        "history": 1,
    }
