"""Networks that drop, answers that are lost, and sessions that end elsewhere."""

import json
from uuid import uuid4

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.table.people import PHONE

PASSWORD = "a goat on a hill"


def lose_answers(person, server, route, times=1):
    """The server gets these requests, and the page never hears back."""

    def swallow(caught):
        sent = caught.request
        url = sent.url.replace(person.origin, server.url)
        httpx.request(sent.method, url, headers=sent.headers, content=sent.post_data_buffer, timeout=90)
        caught.abort()

    person.page.route(f"**/api/v1/{route}", swallow, times=times)


def hurry_until(person, text):
    """Skips the page's waits between tries."""
    shows = "(text) => dispatchEvent(new Event('online')) && document.body.innerText.includes(text)"
    wait_for(lambda: person.page.evaluate(shows, text), text)


def test_a_screen_opened_offline_loads_and_an_error_clears_once_the_network_is_back(visit, guest):
    person = visit("#/rules", player=guest("Ana"), screen=PHONE)
    person.sees("Play eight tricks")
    network = person.page.context
    with person.expecting("ERR_INTERNET_DISCONNECTED"):
        network.set_offline(True)
        person.open("#/account")
        for _ in range(12):  # more tries than an action gets
            with person.page.expect_event("requestfailed"):
                person.page.evaluate("dispatchEvent(new Event('online'))")
        network.set_offline(False)
        person.fill("Your name", "Anaïs")

        network.set_offline(True)
        person.press("Save")
        hurry_until(person, "can’t be reached")
        person.page.get_by_role("link", name="Home").click(trial=True)  # the error doesn't cover the bar
        network.set_offline(False)
        expect(person.page.get_by_role("alert")).not_to_contain_text("can’t be reached")
    expect(person.page.get_by_label("Your name")).to_have_value("Anaïs")
    expect(person.reconnecting).to_have_count(0)


def test_asking_again_after_the_page_gave_up_opens_no_second_table(visit, guest, server):
    player = guest("Ana")
    person = visit("#/new", player=player)
    lose_answers(person, server, "games/", times=8)
    person.page.route("**/api/v1/rules/", lambda caught: caught.abort())  # so that the error stays
    with person.expecting("ERR_FAILED"):
        person.press("Open the table")
        hurry_until(person, "can’t be reached")
        person.press("Open the table")
        person.sees("1 of 4 seated")
        person.page.unroute("**/api/v1/rules/")
    assert len(player.call("GET", "games/?mine=true")["results"]) == 1


@pytest.mark.parametrize("is_guest", [True, False])
def test_a_registration_whose_answer_is_lost_still_succeeds(visit, guest, server, is_guest):
    person, username = visit("#/account", player=guest("Ana") if is_guest else None), uuid4().hex[:12]
    form = person.page.locator("form", has=person.button("Make an account"))
    form.get_by_label("Username").fill(f"{username} ")
    form.get_by_label("Password").fill(PASSWORD)
    lose_answers(person, server, "auth/register/")
    with person.expecting("ERR_FAILED|409"):
        person.press("Make an account")
        person.sees(f"Signed in as {username}")


def test_a_new_password_and_a_sign_out_succeed_though_their_answers_are_lost(visit, guest, server):
    player = guest("Ana")
    player.call("POST", "auth/register/", username=uuid4().hex[:12], password=PASSWORD)
    person = visit("#/account", player=player)
    person.page.locator("summary").click()
    person.fill("Current password", PASSWORD)
    person.fill("New password", "two goats on a hill")
    for route in ("auth/password/", "auth/logout/"):
        lose_answers(person, server, route)
    with person.expecting("ERR_FAILED|401"):
        person.press("Change my password")
        person.sees("Saved")
        person.sees("Write this code down")  # until it comes, the page takes no other tap
        person.press("Sign out")
        person.sees("Play now")
    expect(person.page.locator("#app")).not_to_contain_text("signed out")
    expect(person.page.get_by_role("alert")).to_be_empty()


def test_a_device_signed_out_elsewhere_says_so_and_signs_in_to_the_same_table(visit, guest):
    player, username = guest("Ana"), uuid4().hex[:12]
    player.call("POST", "auth/register/", username=username, password=PASSWORD)
    person = visit(f"#/game/{player.open_game(size=3)}", player=player, screen=PHONE)
    person.sees("1 of 3 seated")
    with person.expecting("401"):
        player.call("POST", "auth/logout/")
        person.sees("This device was signed out")
    person.page.reload()
    person.sees("This device was signed out")
    expect(person.page.get_by_label("Your name")).to_be_hidden()
    person.fill("Username", username)
    person.fill("Password", PASSWORD)
    person.press("Sign in")
    person.sees("1 of 3 seated")


def test_a_move_that_arrives_after_its_turn_says_so_plainly(visit, guest):
    ana, ben, chloe = guest("Ana"), guest("Ben"), guest("Chloé")
    game = ana.open_game(ben, chloe)
    person = visit(f"#/game/{game}", player=ana)

    def after_another_move(caught):
        ana.bet(game, 61, None)
        caught.continue_()

    person.page.route("**/bets/", after_another_move)
    person.choose("No trick")
    with person.expecting("409"):
        person.press("Confirm 0")
        person.sees("Your move arrived too late")


TRICKLE = """() => {
    const fetched = window.fetch;
    window.fetch = async (url, options) => {
        if (!url.endsWith("me/export/")) return fetched(url, options);
        window.exportsAsked = (window.exportsAsked ?? 0) + 1;
        const start = (link) => {
            window.link = link;
            options.signal.onabort = () => link.error();
        };
        return new Response(new ReadableStream({ start }).pipeThrough(new TextEncoderStream()));
    };
}"""


def test_a_long_download_that_keeps_coming_is_not_given_up(visit, guest):
    person = visit("#/account", player=guest("Ana"))
    person.page.clock.install()
    person.page.evaluate(TRICKLE)
    with person.page.expect_download() as download:
        person.page.clock.pause_at(person.page.evaluate("Date.now() / 1000 + 60"))
        person.press("Download my data")
        for part in ('{"games": ', "[1,", "2,", "3]}"):
            person.page.evaluate("(part) => link.enqueue(part)", part)
            person.page.clock.run_for(6000)
        person.page.evaluate("link.close()")
    assert json.loads(download.value.path().read_text()) == {"games": [1, 2, 3]}
    assert person.page.evaluate("exportsAsked") == 1
