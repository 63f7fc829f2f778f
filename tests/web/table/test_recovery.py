from uuid import uuid4

from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.web.table.people import SMALL_PHONE
from tests.web.table.test_bad_network import lose_answers

NEW = "two goats on a hill"


def code_shown(person):
    return person.page.locator(".recovery .code").inner_text()


def registered(guest):
    player, username = guest("Ana"), uuid4().hex[:12]
    player.call("POST", "auth/register/", username=username, password=PASSWORD)
    return player, username, player.call("POST", "auth/recovery-code/", password=PASSWORD)["code"]


def type_code(person, username, code):
    person.press("Lost password")
    person.fill("Username", username)
    person.fill("Recovery code", code)
    person.fill("New password", NEW)


def test_a_new_account_is_shown_a_code_that_brings_it_back_to_where_it_was_going(visit, guest):
    username = uuid4().hex[:12]
    first = visit("#/account", player=guest("Ana"), screen=SMALL_PHONE, locale="fr")
    first.fill("Identifiant", username)
    first.fill("Mot de passe", PASSWORD)
    first.press("Créer un compte")
    code = code_shown(first)
    first.sees_at_once(code, "recovery-code")
    assert code not in first.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    first.page.close()

    host = guest("Ben")
    second = visit(f"#/join/{host.view(host.open_game(size=5))['code']}", screen=SMALL_PHONE)
    second.page.get_by_text("I already have an account").click()
    type_code(second, username, code)
    second.sees_at_once("Change my password", "lost-password")
    second.press("Change my password")
    assert code_shown(second) != code
    second.press("I have kept it")
    second.sees("2 of 5 seated")


def test_a_recovery_whose_answer_is_lost_still_signs_in_and_shows_a_good_code(visit, guest, server):
    player, username, code = registered(guest)
    person = visit("#/account")
    type_code(person, username, code)
    lose_answers(person, server, "auth/recover/")
    with person.expecting("ERR_FAILED|401"):
        person.press("Change my password")
        code = code_shown(person)
    person.sees(f"Signed in as {username}")
    person.page.close()
    player.call("POST", "auth/recover/", username=username, code=code, password=PASSWORD)


def test_a_new_code_is_given_on_asking_and_with_a_new_password(visit, guest):
    player, username, _code = registered(guest)
    person = visit("#/account", player=player)
    person.page.get_by_text("Password and recovery code").click()
    person.fill("Password", PASSWORD)
    person.press("Get a new code")
    person.press("I have kept it")
    expect(person.page.locator(".recovery")).to_have_count(0)
    person.fill("Current password", PASSWORD)
    person.fill("New password", NEW)
    person.press("Change my password")
    code = code_shown(person)
    person.page.close()
    player.call("POST", "auth/recover/", username=username, code=code, password=PASSWORD)
