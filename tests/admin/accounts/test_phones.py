"""What crosses a laptop's Wi-Fi, once phones are let in."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.admin.scope import CLUB_PATHS
from games.models import ClubKey, JoinRequest, Link, User
from games.models.clubs.one_use_secrets import ClaimCode
from games.services.accounts.recovery import make_code
from games.services.clubs.links import invite_organiser, make_reset_link
from games.services.common.wifi import open_to_wifi
from tests.admin.walking import address, arguments_of, fill_club, staff_routes
from tests.support.api import guest
from tests.support.clubs import PASSWORD, make_organiser


@pytest.fixture
def club(db, settings, tmp_path):
    settings.KILLBIQUE_WIFI_SWITCH, settings.KILLBIQUE_OPENED_TO_WIFI = str(tmp_path / "switch"), True
    open_to_wifi(is_open=True)
    filled = fill_club("Ours", "odile")
    filled.organiser.is_superuser = True
    filled.organiser.set_password(PASSWORD)
    filled.organiser.save()
    return filled


def on_laptop(account):
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(account)
    return client


@pytest.fixture
def laptop(club):
    return on_laptop(club.organiser)


@pytest.fixture
def phone():
    return Client(SERVER_NAME="192.168.1.20")


def code_for(account, laptop):
    return re.search(r"/admin/link/[\w-]+/", laptop.post(f"/admin/server/phones/{account.pk}/").text)[0]


def is_signed_in(client):
    return client.get("/admin/", follow=True).request["PATH_INFO"] != "/admin/login/"


def call(client, path, token="", **body):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return client.post(f"/api/v1/{path}/", body, content_type="application/json", headers=headers)


def test_no_page_shows_or_takes_an_organisers_password(club, phone):
    invitation = invite_organiser(club=club.rows["club"], actor=None)
    reset = make_reset_link(account=club.organiser, actor=None)
    typed = {"username": "odile", "password": PASSWORD, "again": PASSWORD}
    for path in ("/admin/login/", "/admin/recover/", f"/admin/link/{invitation}/", f"/admin/link/{reset}/"):
        answer = phone.post(path, typed)
        assert 'type="password"' not in phone.get(path).text + answer.text
        assert (answer.status_code, is_signed_in(phone)) == (403, False)
    assert Link.objects.count() == 2


def test_the_links_that_take_one_lead_to_the_laptop(club, laptop):
    for path in (f"clubs/{club.rows['club'].pk}/invite", f"accounts/{club.organiser.pk}/reset"):
        assert "http://127.0.0.1:80/admin/link/" in laptop.post(f"/admin/{path}/").text


def test_the_api_answers_an_organisers_password_as_a_wrong_one(club, laptop, phone):
    right, wrong = (
        call(phone, "auth/login", username="odile", password=word) for word in (PASSWORD, "wrong")
    )
    assert (right.status_code, right.json()) == (401, wrong.json())
    token = call(laptop, "auth/login", username="odile", password=PASSWORD).json()["token"]
    assert call(phone, "auth/password", token, current=PASSWORD, new="another long one").status_code == 401
    assert call(phone, "auth/register", token, username="odile", password=PASSWORD).status_code == 409
    members = f"clubs/{club.rows['club'].pk}/members"
    assert [call(way, members, token, name="Noé Roux").status_code for way in (phone, laptop)] == [403, 201]


def test_an_organisers_recovery_code_is_neither_given_nor_taken(club, laptop, phone):
    code = make_code(account=club.organiser)
    right, wrong = (
        call(phone, "auth/recover", username="odile", code=typed, password=PASSWORD) for typed in (code, "A")
    )
    assert (right.status_code, right.json()) == (401, wrong.json())
    phone.post(code_for(club.organiser, laptop))
    assert phone.post("/admin/recovery-code/", {"current": PASSWORD}).status_code == 403
    token = call(laptop, "auth/recover", username="odile", code=code, password=PASSWORD).json()["token"]
    assert call(phone, "auth/recovery-code", token, password=PASSWORD).status_code == 401
    code = make_code(account=User.objects.create_user("lea", PASSWORD))
    assert call(phone, "auth/recover", username="lea", code=code, password=PASSWORD).status_code == 200


def test_a_player_still_signs_in_and_resets_their_password(club, phone):
    reset = make_reset_link(account=User.objects.create_user("lea"), actor=None)
    phone.post(f"/admin/link/{reset}/", {"password": PASSWORD, "again": PASSWORD})
    assert call(phone, "auth/login", username="lea", password=PASSWORD).status_code == 200


def test_a_code_signs_one_phone_in_until_the_night(club, laptop, phone):
    code = code_for(club.organiser, laptop)
    assert Link.objects.get().expires_at <= timezone.now() + timedelta(minutes=10)
    assert phone.post(code).url == f"/admin/clubs/{club.rows['club'].pk}/"
    assert Client(SERVER_NAME="192.168.1.20").post(code).status_code == 404
    phone.post(f"/admin/leagues/{club.rows['league'].pk}/unpublish/", {"draft": "saves the session again"})
    end = Session.objects.get(pk=phone.session.session_key).expire_date.astimezone(ZoneInfo("Europe/Paris"))
    assert (end.hour, end.minute, is_signed_in(phone)) == (4, 0, True)
    assert timedelta() < end - datetime.now().astimezone() <= timedelta(hours=25)


def test_keeping_phones_out_signs_them_out(club, laptop, phone):
    phone.post(code_for(club.organiser, laptop))
    open_to_wifi(is_open=True)
    assert is_signed_in(phone)
    open_to_wifi(is_open=False)
    assert (is_signed_in(phone), is_signed_in(laptop)) == (False, True)


def test_a_session_holds_only_where_it_was_opened(club, laptop, phone):
    phone.post(code_for(club.organiser, laptop))
    phone.cookies, laptop.cookies = laptop.cookies, phone.cookies
    assert (is_signed_in(phone), is_signed_in(laptop)) == (False, False)


def test_only_a_superuser_shows_a_colleagues_code(club, laptop, phone):
    colleague = make_organiser(club.rows["club"], "marc")
    assert on_laptop(colleague).post(f"/admin/server/phones/{club.organiser.pk}/").status_code == 404
    assert phone.post(code_for(colleague, laptop), follow=True).context["user"] == colleague


def test_a_superusers_phone_gets_the_clubs_pages_and_nothing_that_lasts(club, laptop, phone):
    phone.post(code_for(club.organiser, laptop))
    shown = 0
    for route in staff_routes():
        path = address(route, club.rows)
        if arguments_of(route).keys() & CLUB_PATHS or route.name in ("index", "pad_sheet"):
            page = phone.get(path)
            shown += page.status_code == 200
            assert page.get("Content-Type") != "application/zip"
            assert b'type="password"' not in page.content
        else:
            assert (phone.get(path).status_code, phone.post(path).status_code) == (403, 403), route
    assert shown >= 20
    for route in staff_routes():
        if not re.search("delete|anonymise", route.name):
            phone.post(address(route, club.rows), {"key_name": "mine"})
    assert (Link.objects.count(), ClaimCode.objects.count(), ClubKey.objects.count()) == (0, 0, 1)


def test_only_the_laptop_links_a_player_to_a_member(club, laptop, phone):
    ours = club.rows["club"]
    asked = JoinRequest.objects.create(
        club=ours, player_id=guest("Ana").id, first_name="Ana", last_name="Roux"
    )
    phone.post(code_for(club.organiser, laptop))
    for way, status in ((phone, "waiting"), (laptop, "approved")):
        way.post(reverse("admin:join_answer", args=[ours.pk]), {"request": asked.pk})
        asked.refresh_from_db()
        assert asked.status == status


def test_the_sign_in_page_names_the_command_for_a_lost_password(club, client, settings):
    assert re.search(
        r"/killbique changepassword NAME", Client(SERVER_NAME="127.0.0.1").get("/admin/recover/").text
    )
    settings.KILLBIQUE_WIFI_SWITCH = ""
    assert ">killbique changepassword NAME" in client.get("/admin/recover/").text
