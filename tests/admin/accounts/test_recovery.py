import re
from datetime import timedelta

import pytest
from django.test import Client

from games.admin.accounts import recovery_offer
from games.models import Player, User
from games.services.accounts.recovery import make_code
from games.services.clubs.clubs import create_club
from games.services.clubs.links import invite_organiser, make_first_start_link, make_reset_link
from tests.support.clubs import PASSWORD

OFFER = "Get my recovery code"
CHOSEN = {"name": "Les Boucs", "username": "odile", "password": PASSWORD, "again": PASSWORD}
NEW = dict.fromkeys(["password", "again"], "five goats in a field")

pytestmark = pytest.mark.usefixtures("db")


def code_in(answer):
    found = re.search(r'id="secret">([\w-]+)<', answer.text)
    return found and found[1]


def recover(client, code):
    return client.post("/admin/recover/", NEW | {"username": "odile", "code": code})


def start(client):
    return client.post(f"/admin/link/{make_first_start_link()}/", CHOSEN, follow=True)


@pytest.mark.parametrize(
    "make_link",
    [
        make_first_start_link,
        lambda: invite_organiser(club=create_club(name="Les Boucs"), actor=None),
        lambda: make_reset_link(account=User.objects.create_superuser("odile"), actor=None),
    ],
)
def test_whoever_chooses_a_password_is_offered_a_code_for_one_tap(client, make_link):
    assert OFFER in client.post(f"/admin/link/{make_link()}/", CHOSEN, follow=True).text
    shown = client.post("/admin/recovery-code/")
    assert "no-store" in shown["Cache-Control"]
    assert OFFER not in client.get("/admin/", follow=True).text
    assert code_in(client.post("/admin/recovery-code/")) is None  # a reload doesn't end the code just copied
    assert code_in(recover(Client(), code_in(shown)))


def test_later_a_code_takes_the_password(client, monkeypatch):
    monkeypatch.setattr(recovery_offer, "LIFE", timedelta(0))
    assert OFFER not in start(client).text
    assert "You have none" in client.post("/admin/recovery-code/").text
    assert "password is wrong" in client.post("/admin/recovery-code/", {"current": "guess"}).text
    assert code_in(client.post("/admin/recovery-code/", {"current": PASSWORD}))
    assert "You have one" in client.get("/admin/recovery-code/").text


def test_a_recovery_signs_in_here_and_out_elsewhere(client):
    start(client)
    code, elsewhere = code_in(client.post("/admin/recovery-code/")), Client()
    assert "/admin/recover/" in elsewhere.get("/admin/login/").text
    assert code_in(recover(elsewhere, code)) not in (None, code)
    assert [way.get("/admin/server/").status_code for way in (elsewhere, client)] == [200, 302]
    assert "If you have just used it" in recover(Client(), code).text
    assert not Player.objects.filter(account__username="odile").exists()


def test_a_new_password_says_that_the_code_has_ended_and_offers_another(client):
    start(client)
    code = code_in(client.post("/admin/recovery-code/"))
    page = client.post("/admin/password/", NEW | {"current": PASSWORD}, follow=True).text
    assert ("recovery code has ended" in page, OFFER in page) == (True, True)
    assert code_in(recover(Client(), code)) is None


def test_a_player_who_recovers_here_is_led_to_the_game(client):
    answer = recover(client, make_code(account=User.objects.create_user("odile", PASSWORD)))
    assert (bool(code_in(answer)), 'href="/#/account"' in answer.text) == (True, True)
    assert "_auth_user_id" not in client.session


def test_guesses_are_limited(client, settings):
    settings.KILLBIQUE_RATE_LIMITS, settings.KILLBIQUE_MAX_WRONG_CODES = True, 1
    assert [recover(client, "WRONG").status_code for _try in range(2)] == [200, 429]
