import json

import pytest
from django.core import serializers

from games.models import Event, Player, Token, User
from tests.support.api import PASSWORD, Caller, OnlineGame, account, guest, refusal


def log_in(username="lea", password=PASSWORD):
    return Caller().send("POST", "auth/login/", {"username": username, "password": password})


@pytest.mark.parametrize("name", ["Léa", "李", "مريم", "👩‍🌾", "x" * 40, "<b>=1+1</b>", "می‌خواهم"])
def test_a_name_may_be_in_any_script_and_is_trimmed(name):
    assert guest(f"  {name} ").get("me/")["name"] == name


@pytest.mark.parametrize("name", ["", "   ", "x" * 41, "a\nb", "a\u202eb", "a\u2066b", "\u200d", "\u3164"])
def test_a_name_is_short_visible_and_free_of_controls(name):
    assert Caller().send("POST", "auth/guest/", {"name": name}).json()["errors"][0]["field"] == "name"


def test_a_token_is_stored_only_as_a_digest():
    assert guest().token not in serializers.serialize("json", Token.objects.all())


def test_a_guest_who_registers_keeps_id_token_and_games():
    game = OnlineGame(1)
    me = game.host
    session = me.post("auth/register/", {"username": "lea", "password": PASSWORD})
    assert session == {"token": me.token, "player": {"id": me.id, "name": "Player 0"}}
    assert me.get("me/") == {
        "id": me.id,
        "name": "Player 0",
        "username": "lea",
        "guest": False,
        "birth_date": None,
        "memberships": [],
        "requests": [],
        "rating": {"value": 1000, "provisional": True, "games": 0},
        "listed": False,
    }
    other_device = Caller(token=log_in().json()["token"])
    assert other_device.get(game.path) == game.view()


def test_registering_with_an_ended_token_is_refused_rather_than_losing_the_guest():
    answer = Caller(token="ended").send("POST", "auth/register/", {"username": "lea", "password": PASSWORD})
    assert refusal(answer) == (401, "not_authenticated")


def test_a_weak_password_and_a_bad_username_are_both_named():
    errors = (
        Caller().send("POST", "auth/register/", {"username": "a b", "password": "short"}).json()["errors"]
    )
    assert {error["field"] for error in errors} == {"username", "password"}


def test_usernames_ignore_case_beyond_ascii():
    me = account("Élodie")
    assert log_in("éLODIE").json()["player"] == {"id": me.id, "name": "Élodie"}
    taken = Caller().send("POST", "auth/register/", {"username": "élodie", "password": PASSWORD})
    assert refusal(taken) == (409, "username_taken")


def test_an_organiser_can_sign_in_to_play():
    User.objects.create_superuser("boss", PASSWORD)
    assert log_in("boss").json()["player"] == log_in("boss").json()["player"]


def test_a_deactivated_account_loses_its_tokens_and_its_login():
    me = account()
    User.objects.update(is_active=False)
    assert refusal(me.send("GET", "me/")) == (401, "not_authenticated")
    assert refusal(log_in()) == (401, "bad_credentials")


def test_logging_out_ends_that_token_alone():
    phone, laptop = account(), Caller(token=log_in().json()["token"])
    assert phone.send("POST", "auth/logout/").status_code == 204
    assert [device.send("GET", "me/").status_code for device in (phone, laptop)] == [401, 200]


def test_a_new_password_ends_every_other_token():
    phone, laptop = account(), Caller(token=log_in().json()["token"])
    wrong = phone.send("POST", "auth/password/", {"current": "wrong", "new": "a brand new bleat"})
    assert refusal(wrong) == (401, "bad_credentials")
    phone.post("auth/password/", {"current": PASSWORD, "new": "a brand new bleat"})
    assert [device.send("GET", "me/").status_code for device in (phone, laptop)] == [200, 401]
    assert [log_in(password=tried).status_code for tried in (PASSWORD, "a brand new bleat")] == [401, 200]


def test_a_birth_date_can_be_set_kept_and_cleared():
    me = guest()
    changes = [{"birth_date": "2015-03-24"}, {"name": "Zoé"}, {"birth_date": None}]
    assert [me.send("PATCH", "me/", change).json()["birth_date"] for change in changes] == [
        *["2015-03-24"] * 2,
        None,
    ]


@pytest.mark.parametrize("born", ["2015-02-30", "24/03/2015", "9999-01-01", "0001-01-01", "20150324"])
def test_a_birth_date_must_be_a_real_past_day(born):
    assert refusal(guest().send("PATCH", "me/", {"birth_date": born})) == (400, "invalid_request")


def test_a_rename_raises_the_version_and_shows_in_old_events():
    game = OnlineGame()
    version = game.view()["version"]
    game.people[1].send("PATCH", "me/", {"name": "Zoé"})
    assert game.view()["version"] == version + 1
    assert [event["type"] for event in game.events()[-2:]] == ["seat_taken", "game_updated"]
    assert game.events("seat_taken")[1]["player"] == {"id": game.people[1].id, "name": "Zoé"}


def test_an_export_holds_the_callers_own_moves_and_no_hand():
    game = OnlineGame().start()
    game.play(6)
    (exported,) = game.people[1].get("me/export/")["games"]
    played = game.events("card_played")[1]["card"]
    assert (exported["id"], exported["seat"], [bet["turn"] for bet in exported["bets"]]) == (game.id, 1, [2])
    assert exported["plays"] == [{"round": 1, "turn": 5, "by": "player", "trick": 1, "card": played}]
    assert set(exported) == {"id", "status", "created_at", "seat", "colour", "bets", "plays"}


def test_deleting_oneself_leaves_every_game_and_keeps_the_others_whole():
    me, others = account("secretname"), [guest("Ben"), guest("Cy")]
    me.send("PATCH", "me/", {"birth_date": "2015-03-24"})
    finished, running, waiting = (
        OnlineGame([*others, me]).start(),
        OnlineGame([*others, me]).start(),
        OnlineGame([others[0], me]),
    )
    result = finished.play()["result"]

    assert me.send("DELETE", "me/").status_code == 204

    assert (me.send("GET", "me/").status_code, log_in("secretname").status_code) == (401, 401)
    assert finished.view()["result"] == result
    assert finished.view()["seats"][2]["player"] == {"id": me.id, "name": "Anonymous"}
    assert running.view()["seats"][2]["away"]
    assert len(waiting.view()["seats"]) == 1
    stored = [list(model.objects.values()) for model in (Player, User, Event)]
    everything = json.dumps([stored, finished.events(), waiting.events()], default=str)
    assert "secretname" not in everything
    assert "2015-03-24" not in everything


def test_an_organiser_who_deletes_their_player_keeps_their_way_into_the_admin():
    User.objects.create_superuser("boss", PASSWORD)
    me = Caller().sign_in("login", username="boss", password=PASSWORD)
    me.send("DELETE", "me/")
    assert (me.send("GET", "me/").status_code, User.objects.get().is_superuser) == (401, True)
    assert log_in("boss").json()["player"]["id"] != me.id


def test_an_invisible_username_makes_no_invisible_name():
    assert account("\u3164").get("me/")["name"] == "?"


def test_spaces_around_a_username_are_ignored():
    me = account("lea ")
    assert me.get("me/")["username"] == "lea"
    assert log_in(" lea\N{NO-BREAK SPACE}").json()["player"]["id"] == me.id
    blank = Caller().send("POST", "auth/register/", {"username": " ", "password": PASSWORD})
    assert refusal(blank) == (400, "invalid_request")


def test_a_guests_registration_sent_again_gets_the_same_answer():
    me, body = guest(), {"username": "lea", "password": PASSWORD}
    assert me.post("auth/register/", body) == me.post("auth/register/", body)
    for caller, sent in [(me, body | {"password": "quite another one"}), (guest(), body)]:
        assert refusal(caller.send("POST", "auth/register/", sent)) == (409, "username_taken")


def test_a_wrong_current_password_is_named_as_such():
    answer = account().send("POST", "auth/password/", {"current": "wrong", "new": PASSWORD})
    assert answer.json()["detail"] == "The current password is wrong."
