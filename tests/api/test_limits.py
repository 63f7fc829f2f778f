from datetime import timedelta

import pytest
from django.db.models import F

from games.errors import RateLimited
from games.models import RateCounter
from games.services.common.limits import password_attempt
from tests.support.api import PASSWORD, Caller, OnlineGame, account, guest, refusal


def new_guest(address="192.0.2.1", name="Léa", **options):
    return Caller(address=address).send("POST", "auth/guest/", {"name": name}, **options)


def log_in(password, username="lea", address="192.0.2.1"):
    return Caller(address=address).send("POST", "auth/login/", {"username": username, "password": password})


@pytest.fixture
def two_players_an_hour(settings):
    settings.KILLBIQUE_MAX_NEW_PLAYERS = 2


def test_new_players_are_limited_by_address_until_the_hour_is_over(two_players_an_hour):
    assert [new_guest(name=name).status_code for name in ("", "A", "B")] == [400, 201, 201]
    english, french = (new_guest(headers={"Accept-Language": language}) for language in ("en", "fr"))
    assert refusal(english) == refusal(french) == (429, "rate_limited")
    assert french.json()["detail"].startswith("Trop de tentatives")
    assert 3500 < int(english.headers["Retry-After"]) <= 3600
    assert new_guest("192.0.2.2").status_code == 201
    RateCounter.objects.update(expires_at=F("expires_at") - timedelta(hours=1))
    assert [new_guest().status_code for _ in range(3)] == [201, 201, 429]


def test_one_ipv6_network_is_one_address(two_players_an_hour):
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1"]
    assert [new_guest(address).status_code for address in addresses] == [201, 201, 429, 201]


def test_limits_can_be_lifted(two_players_an_hour, settings):
    settings.KILLBIQUE_RATE_LIMITS, settings.KILLBIQUE_MAX_UNFINISHED_GAMES = False, 1
    me = [guest() for _ in range(3)][-1]
    assert [me.send("POST", "games/", {"size": 3}).status_code for _ in range(2)] == [201, 201]


def test_ten_wrong_passwords_lock_that_username_at_that_address_alone():
    account("lea"), account("ben")
    assert [log_in(PASSWORD).status_code for _ in range(12)] == [200] * 12
    assert [log_in("wrong", "LEA").status_code for _ in range(11)] == [401] * 10 + [429]
    assert log_in(PASSWORD).status_code == 429
    assert log_in(PASSWORD, "ben").status_code == log_in(PASSWORD, address="192.0.2.2").status_code == 200


def test_wrong_current_passwords_count_too():
    me, body = account(), {"current": "wrong", "new": PASSWORD}
    assert [me.send("POST", "auth/password/", body).status_code for _ in range(11)] == [401] * 10 + [429]


def test_sixty_wrong_codes_lock_an_address_even_under_idempotency_keys():
    game, me = OnlineGame(1), guest()
    me.post("games/join/", {"code": game.code})
    tries = [me.send("POST", "games/join/", {"code": "WRONG"}, key=f"k{n}").status_code for n in range(61)]
    assert tries == [404] * 60 + [429]
    assert me.send("POST", "games/join/", {"code": game.code}).status_code == 429


def test_unfinished_games_are_limited_however_one_sits_down(settings):
    settings.KILLBIQUE_MAX_UNFINISHED_GAMES = 1
    held, other = OnlineGame().start(), OnlineGame(1)
    me = held.host
    for route, body in [
        ("games/", {"size": 3}),
        ("games/seek/", {"size": 3}),
        ("games/join/", {"code": other.code}),
    ]:
        assert refusal(me.send("POST", route, body)) == (409, "too_many_games")
    me.post(held.path + "join/")
    me.post(held.path + "leave/")
    assert me.post("games/join/", {"code": other.code})["you"]["seat"] == 1


def test_taking_back_a_seat_that_one_has_left_counts_as_one_more_game(settings):
    settings.KILLBIQUE_MAX_UNFINISHED_GAMES = 1
    left = OnlineGame().start()
    me = left.host
    me.post(left.path + "leave/")
    other = OnlineGame([me])
    for route, body in [
        (left.path + "join/", None),
        ("games/join/", {"code": left.code}),
        (left.path + "bets/", {"low": 61}),
    ]:
        assert refusal(me.send("POST", route, body)) == (409, "too_many_games")
    me.post(other.path + "leave/")
    assert not me.post(left.path + "bets/", {"low": 61})["seats"][0]["away"]


def test_spaces_around_a_username_give_no_more_guesses():
    account("lea")
    assert [log_in("wrong", "lea" + " " * count).status_code for count in range(11)] == [401] * 10 + [429]


def test_the_guessing_limit_itself_ignores_those_spaces_as_the_admin_needs(settings):
    settings.KILLBIQUE_MAX_WRONG_PASSWORDS = 1
    password_attempt(username="ann", address="")
    with pytest.raises(RateLimited):
        password_attempt(username=" Ann\u00a0", address="")
