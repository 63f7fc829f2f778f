from unittest.mock import patch

import pytest
from django.contrib.auth.hashers import get_hasher
from django.core.management import call_command

from games.errors import Refusal
from games.models import Token, User
from games.services.accounts.recovery import make_code
from games.services.clubs.links import find_link, make_reset_link, reset_password
from tests.support.api import PASSWORD, Caller, account, at_once, guest, ok, refusal

WRONG = (401, "bad_credentials")
NEW = "five goats in a field"


def code_of(person, password=PASSWORD):
    answer = person.send("POST", "auth/recovery-code/", {"password": password})
    assert answer.status_code == 201
    return answer.json()["code"]


def recover(code, username="lea", password=NEW, server=None):
    body = {"username": username, "code": code, "password": password}
    return Caller(server).send("POST", "auth/recover/", body)


def log_in(password):
    return Caller().send("POST", "auth/login/", {"username": "lea", "password": password})


def test_a_code_sets_the_password_once_and_ends_every_other_way_in():
    me = account("lea")
    code, link = code_of(me), make_reset_link(account=User.objects.get(), actor=None)
    assert code.replace("-", "") not in str(User.objects.values())

    session = ok(recover(code.lower().replace("-", " "), " LEA "))
    assert session["player"]["id"] == Caller(token=session["token"]).get("me/")["id"] == me.id
    assert (me.send("GET", "me/").status_code, Token.objects.count(), find_link(link)) == (401, 1, None)
    assert (log_in(PASSWORD).status_code, log_in(NEW).status_code) == (401, 200)
    assert refusal(recover(code)) == WRONG
    assert recover(session["recovery_code"]).status_code == 200


def test_a_code_takes_the_password_and_a_guest_has_none():
    me = account("lea")
    code = code_of(me)
    for person in (me, guest()):
        assert refusal(person.send("POST", "auth/recovery-code/", {"password": "guess"})) == WRONG
    assert recover(code).status_code == 200


def test_no_answer_tells_whether_an_account_or_its_code_exists():
    code = code_of(account("lea"))
    account("noe")
    tries = [
        recover("WRONG"),
        recover("-"),
        recover("-", "noe"),
        recover(code, "noe"),
        recover(code, "nobody"),
    ]
    assert {(refusal(answer), answer.text) for answer in tries} == {(WRONG, tries[0].text)}


def test_a_weak_password_spends_neither_the_code_nor_a_try(settings):
    settings.KILLBIQUE_MAX_WRONG_CODES = 1
    code = code_of(account("lea"))
    assert {error["field"] for error in recover(code, password="short").json()["errors"]} == {"password"}
    assert recover(code).status_code == 200


def test_wrong_codes_are_limited_and_other_limits_stop_no_recovery(settings):
    settings.KILLBIQUE_MAX_WRONG_CODES = 2
    settings.KILLBIQUE_MAX_WRONG_PASSWORDS = settings.KILLBIQUE_MAX_SIGN_INS = 1
    code = code_of(account("lea"))
    assert [log_in(word).status_code for word in (PASSWORD, "guess", "guess")] == [200, 401, 429]
    code = ok(recover(code))["recovery_code"]
    assert [recover(typed).status_code for typed in ("A", "B", code)] == [401, 401, 429]


def by_command(me):
    with patch("games.management.commands.changepassword.getpass", return_value=NEW):
        call_command("changepassword", "lea")


def by_link(me):
    reset_password(link=find_link(make_reset_link(account=User.objects.get(), actor=None)), password=NEW)


def by_shell(me):
    found = User.objects.get()
    found.set_password(NEW)
    found.save()


@pytest.mark.parametrize(
    "ending",
    [
        code_of,
        by_command,
        by_link,
        by_shell,
        lambda me: me.post("auth/password/", {"current": PASSWORD, "new": PASSWORD}),
        lambda me: ok(me.send("DELETE", "me/")),
        lambda me: User.objects.update(is_active=False),
    ],
)
def test_a_code_ends(ending):
    me = account("lea")
    code = code_of(me)
    ending(me)
    assert refusal(recover(code)) == WRONG


def test_a_hash_that_django_renews_is_no_change_of_password():
    me = account("lea")
    with patch.object(type(get_hasher()), "must_update", return_value=True):
        code, before = code_of(me), User.objects.get().password
        ok(log_in(PASSWORD))
    assert User.objects.get().password != before
    assert recover(code).status_code == 200


def test_a_password_that_changes_while_it_is_checked_gives_no_code():
    me = account("lea")
    checked = User.objects.get()
    by_shell(me)
    with pytest.raises(Refusal):
        make_code(account=checked)


def test_of_several_who_use_one_code_at_once_one_succeeds(server):
    code = code_of(account("hasty", server=server))
    answers = at_once([lambda: recover(code, "hasty", server=server)] * 3)
    assert sorted(answer.status_code for answer in answers) == [200, 401, 401]
    [session] = [answer.json() for answer in answers if answer.is_success]
    assert recover(session["recovery_code"], "hasty", server=server).status_code == 200


def test_an_export_says_whether_there_is_a_code():
    me = account("lea")
    assert me.get("me/export/")["has_recovery_code"] is False
    code_of(me)
    assert me.get("me/export/")["has_recovery_code"] is True
