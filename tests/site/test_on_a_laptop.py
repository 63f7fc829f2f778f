"""What a volunteer does after `make run`, with no other command."""

import io
import re
import zipfile

import httpx
from playwright.sync_api import expect

from games.models import Club, User
from games.services.clubs.links import make_first_start_link
from tests.support.clubs import PASSWORD, make_league, make_organiser, make_sheet
from tests.support.servers import Server
from tests.support.waiting import wait_for

SIGN_IN = {"username": "odile", "password": PASSWORD}
FIRST = SIGN_IN | {"name": "Les Biquettes", "again": PASSWORD}


def is_reached(address):
    try:
        return httpx.get(f"{address}/healthz").status_code == 200
    except httpx.TransportError:
        return False


def test_the_first_start_leads_to_a_club_that_phones_can_reach_and_that_is_backed_up(page):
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

        with httpx.Client(base_url=elsewhere, follow_redirects=True, timeout=60) as phone:
            assert 'type="password"' not in phone.get("/admin/", headers={"Host": "127.0.0.1"}).text
            assert phone.post("/api/v1/auth/login/", json=SIGN_IN).status_code == 401
            assert browser.post("/api/v1/auth/login/", json=SIGN_IN).status_code == 200
            code = re.search(r"/admin/link/[\w-]+/", post("/admin/server/phones/1/").text)[0]
            token = {"csrfmiddlewaretoken": phone.get(code).cookies["csrftoken"]}
            assert "Three steps to your first standings" in phone.post(code, data=token).text
            assert phone.get("/admin/server/").status_code == 403

        page.goto(f"{elsewhere}/#/account")
        expect(page.get_by_text("not an organiser").first).to_be_visible()
        expect(page.locator("[autocomplete=current-password]")).to_be_hidden()

        stick = laptop.folder / "stick"
        assert "no such folder" in post("/admin/server/", folder=str(stick)).text
        stick.mkdir()
        post("/admin/server/", folder=str(stick))
        wait_for(lambda: list(stick.glob("killbique-*.zip")), "a backup on the stick")

        downloaded = zipfile.ZipFile(io.BytesIO(post("/admin/server/backup/").content))
        assert b"Les Biquettes" in downloaded.read("tables/games_club.tsv")

        post("/admin/clubs/new/", name="Les Boucs", time_zone="Europe/Paris")
        laptop.stop()
        for folder in (laptop.folder / "data/backups", stick):
            newest = zipfile.ZipFile(max(folder.glob("killbique-*.zip")))
            assert b"Les Boucs" in newest.read("tables/games_club.tsv")
        laptop.start()
        assert (is_reached(elsewhere), laptop.log.count("/admin/link/")) == (True, 1)


def test_a_first_start_link_dies_once_anyone_can_sign_in(client, db):
    link = f"/admin/link/{make_first_start_link()}/"
    assert "too common" in client.post(link, FIRST | {"password": "password", "again": "password"}).text
    assert (client.get(link).status_code, Club.objects.count()) == (200, 0)
    User.objects.create_superuser("root")
    assert (client.post(link, FIRST).status_code, make_first_start_link()) == (404, None)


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
