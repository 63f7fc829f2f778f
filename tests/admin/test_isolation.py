"""These walk the admin's own list of routes, so a page added later is covered without a word here."""

from html.parser import HTMLParser

import pytest
from django.contrib import admin

from games.admin.scope import CLUB_PATHS
from games.admin.urls import FOR_ANYONE
from games.models import User
from tests.admin.walking import address, arguments_of, fill_club, staff_routes
from tests.support.clubs import DAY
from tests.support.league_games import everything_stored

OPEN_TO_EVERY_ORGANISER = {"index", "password_change", "recovery_code", "server"}
HOSTILE = "<script>\"'><x-y>"


@pytest.fixture
def theirs(db):
    return fill_club("Secret", "secretive")


@pytest.fixture
def ours(db, client):
    filled = fill_club("Ours", "odile")
    client.force_login(filled.organiser)
    return filled


def shows_nothing_of(filled, response):
    text = response.content.decode(errors="replace")
    ids = [str(row.pk) for name, row in filled.rows.items() if name != "account_id"]
    return "secret" not in text.lower().replace('"secret"', "") and not any(pk in text for pk in ids)


def test_only_the_ways_in_are_open_and_no_generic_model_page_exists():
    assert {route.name for route in FOR_ANYONE} == {"login", "recover", "logout", "language", "link"}
    assert not admin.site._registry


@pytest.mark.parametrize("account", [None, "player"])
def test_every_page_asks_a_stranger_or_a_mere_player_to_sign_in(client, theirs, account):
    if account:
        client.force_login(User.objects.create_user(account))
    for route in staff_routes():
        for send in (client.get, client.post):
            assert send(address(route, theirs.rows)).url.startswith("/admin/login/"), route


def test_another_clubs_organiser_gets_nothing_from_any_page_and_changes_nothing(client, ours, theirs):
    before = everything_stored()
    for route in staff_routes():
        if route.name in OPEN_TO_EVERY_ORGANISER:
            continue
        for send in (client.get, client.post):
            response = send(address(route, theirs.rows))
            assert response.status_code == 404, route
            assert b"Secret" not in response.content
    assert everything_stored() == before


def test_an_id_of_theirs_beside_one_of_ours_gets_nothing(client, ours, theirs):
    mixed = [
        (route, name)
        for route in staff_routes()
        for name in arguments_of(route)
        if name in theirs.rows and len(arguments_of(route).keys() & theirs.rows) > 1
    ]
    assert mixed
    for route, name in mixed:
        assert client.post(address(route, ours.rows | {name: theirs.rows[name]})).status_code == 404, route


def test_our_own_pages_and_their_choices_hold_nothing_of_theirs(client, ours, theirs):
    shown = 0
    for route in staff_routes():
        response = client.get(address(route, ours.rows), follow=True)
        assert shows_nothing_of(theirs, response), route
        shown += response.status_code == 200
    assert shown >= 20


def test_our_own_forms_take_no_id_of_theirs(client, ours, theirs):
    club = theirs.rows["club"]
    member, sheet = theirs.rows["member"].pk, theirs.rows["sheet"].pk
    typed = {"member": member, "duplicate": member, "present": member, "key": theirs.rows["adjustment"].pk}
    typed |= {"points": "5", "reason": "x", "sheet": sheet, "version": 2, "date": DAY, "game": 1, "table": 7}
    typed |= {"detail": "totals"} | {f"player_{n}": f"Ours {name}" for n, name in enumerate("BCD")}
    typed |= {f"total_{seat}": 0 for seat in range(3)}

    def held():
        rows = [model.objects.filter(**{path: club.pk}) for model, path in CLUB_PATHS.values()]
        member_rows = theirs.rows["member"]
        return [
            list(found.values())
            for found in (*rows, member_rows.adjustments, member_rows.meetings, member_rows.lines)
        ]

    before = held()
    for route in staff_routes():
        if arguments_of(route) and not any(word in route.name for word in ("close", "delete", "anonymise")):
            assert b"Secret" not in client.post(address(route, ours.rows), typed, follow=True).content, route
    assert held() == before


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.met = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.met.append((tag, dict(attributes)))


def test_a_name_such_as_script_stays_text_on_every_page(client, db):
    filled = fill_club(HOSTILE, "odile")
    client.force_login(User.objects.create_superuser("root"))
    pages = [client.get(address(route, filled.rows), follow=True) for route in staff_routes()]
    merging = f"/admin/members/{filled.rows['member'].pk}/merge/"
    pages += [client.get(merging, {"duplicate": member.pk}) for member in filled.rows["club"].members.all()]
    pages.append(client.post(f"/admin/members/{filled.rows['member'].pk}/code/"))
    html = [page.content.decode() for page in pages if page.get("Content-Type", "").startswith("text/html")]
    assert sum("&lt;script&gt;" in text for text in html) >= 20
    for text in html:
        assert "x-y" not in [tag for tag, _attributes in Tags(text).met]
        assert HOSTILE not in text
