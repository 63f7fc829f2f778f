from datetime import datetime, timedelta

import pytest

from games.models import Device, Token, TransferCode, User
from games.models.clock import database_now
from tests.support.api import PASSWORD, Caller, account, at_once, guest, ok, refusal

WRONG = (401, "bad_credentials")


def redeem(code, server=None):
    return Caller(server).send("POST", "auth/redeem/", {"code": code})


def second_device(person):
    return Caller().sign_in("redeem", code=person.post("auth/transfer/")["code"])


def test_a_guest_carries_on_from_another_phone_and_the_code_works_once():
    me, asked_at = guest(), database_now()
    offer = me.send("POST", "auth/transfer/")
    code, life = offer.json()["code"], datetime.fromisoformat(offer.json()["expires_at"]) - asked_at
    assert (offer.status_code, round(life / timedelta(minutes=10))) == (201, 1)
    assert code not in str(TransferCode.objects.values())

    other = Caller().sign_in("redeem", code=f" {code[:5]}-{code[5:].lower()} ")
    assert other.token != me.token
    assert other.get("me/") == me.get("me/")
    assert refusal(redeem(code)) == WRONG


def test_of_several_who_redeem_one_code_at_once_one_succeeds(server):
    code = guest(server=server).post("auth/transfer/")["code"]
    answers = at_once([lambda: redeem(code, server)] * 4)
    assert sorted(answer.status_code for answer in answers) == [200, 401, 401, 401]


@pytest.mark.parametrize(
    "ending",
    [
        lambda me: TransferCode.objects.update(expires_at=database_now()),
        lambda me: me.post("auth/logout/"),
        lambda me: ok(me.send("DELETE", "me/")),
        lambda me: User.objects.update(is_active=False),
        lambda me: second_device(me).post("auth/password/", {"current": PASSWORD, "new": PASSWORD + "!"}),
        lambda me: [me.post("auth/transfer/") for _code in range(10)],
    ],
)
def test_a_code_ends(ending):
    me = account()
    code = me.post("auth/transfer/")["code"]
    ending(me)
    assert refusal(redeem(code)) == WRONG


def test_wrong_codes_count_toward_the_guessing_limit_and_right_ones_do_not(settings):
    settings.KILLBIQUE_MAX_WRONG_CODES = 2
    me = guest()
    for _device in range(3):
        second_device(me)
    assert [refusal(redeem(code)) for code in ("AAAAAAAAAA", "é")] == [WRONG] * 2
    assert refusal(redeem(me.post("auth/transfer/")["code"])) == (429, "rate_limited")


def test_a_player_gets_only_so_many_tokens_by_code_and_by_password(settings):
    settings.KILLBIQUE_MAX_SIGN_INS = 2
    me = account()
    login = {"username": me.get("me/")["username"], "password": PASSWORD}
    second_device(Caller().sign_in("login", **login))
    assert refusal(redeem(me.post("auth/transfer/")["code"])) == (429, "rate_limited")
    assert refusal(Caller().send("POST", "auth/login/", login)) == (429, "rate_limited")
    assert Token.objects.filter(player=me.id).count() == 3
    second_device(guest())


def test_only_a_players_newest_devices_stay_tied(monkeypatch):
    monkeypatch.setattr("games.services.notices.devices.DEVICES_KEPT", 2)
    me = guest()
    for name, phone in zip("abcd", [guest(), me, second_device(me), second_device(me)], strict=True):
        ok(phone.send("PUT", "me/device/", {"platform": "android", "push_token": name, "language": "fr"}))
    assert set(Device.objects.values_list("address", flat=True)) == {"a", "c", "d"}


def test_a_player_who_has_written_too_much_can_still_read_move_and_sign_out(settings):
    settings.KILLBIQUE_MAX_WRITES = 2
    me = guest()
    game = f"games/{me.post('games/', {'size': 3})['id']}/"
    ok(me.send("PATCH", "me/", {"name": "Léa"}))
    assert refusal(me.send("PATCH", "me/", {"name": "Zoé"})) == (429, "rate_limited")
    assert me.get("me/")["name"] == "Léa"
    assert me.send("POST", f"{game}bets/", {"low": 0, "high": 10}).status_code == 409  # it hasn't started
    ok(me.send("POST", "auth/logout/", {}))


def test_a_player_lists_their_devices_and_signs_one_out():
    me, stranger = guest(), guest()
    phone = second_device(me)
    ok(phone.send("PUT", "me/device/", {"platform": "ios", "push_token": "abc"}))
    page = me.get("me/tokens/?limit=1")
    last_page = me.get(page["next"])
    [theirs], [mine] = page["results"], last_page["results"]
    assert [(token["current"], token["platform"]) for token in (theirs, mine)] == [
        (False, "ios"),
        (True, None),
    ]
    assert last_page["next"] is None

    route = f"me/tokens/{theirs['id']}/"
    assert refusal(stranger.send("DELETE", route)) == (404, "not_found")
    assert me.send("DELETE", route).status_code == 204
    assert refusal(phone.send("GET", "me/")) == (401, "not_authenticated")
    assert me.get("me/export/")["devices"] == []
    for gone in (route, "me/tokens/²/", f"me/tokens/{'9' * 30}/"):
        assert refusal(me.send("DELETE", gone)) == (404, "not_found")
