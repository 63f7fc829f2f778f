import json
import re
from uuid import uuid4

import httpx
from playwright.sync_api import expect

from tests.web.table.people import PHONE

MAKE_CLUB_AND_CODE = """
from games.services.clubs.claims import make_claim_code
from tests.support.clubs import make_league
print(make_claim_code(member=make_league("Les Biquettes", "Saison 2026")[1][0]))
"""


def test_the_page_may_load_nothing_from_elsewhere_and_run_nothing_inline(server):
    policy = httpx.get(server.url).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert {source for rule in policy.split("; ") for source in rule.split()[1:]} == {
        "'none'",
        "'self'",
        "'script'",
        "service-worker",
    }


def test_a_double_tap_starts_one_game_against_easy_bots(visit):
    person = visit(screen=PHONE)
    person.fill("Your name", "Zoé")
    person.follow("Other ways to play")
    person.press("Continue")
    person.button("Play against bots").evaluate("button => { button.click(); button.click(); }")
    expect(person.hand).to_have_count(8)
    expect(person.page.locator(".seat")).to_have_count(4)
    person.follow("Home")
    expect(person.page.locator(".games a")).to_have_count(1)
    assert person.page.evaluate("JSON.parse(localStorage['killbique.bots']).level") == "easy"


def code_box(person):
    person.page.get_by_text("Got a table code?").click()
    return person.page.get_by_label("Table code")


def test_a_code_may_be_typed_loosely_and_a_wrong_one_says_so(visit, guest):
    host = guest("Ana")
    code = host.view(host.open_game(size=3))["code"]
    person = visit(player=guest("Ben"))
    with person.expecting("404"):
        code_box(person).fill("AAAA-AAAA")
        person.press("Join")
        person.sees("No table has this code")
    person.follow("Back to the start")
    code_box(person).fill(f" {code[:4].lower()} - {code[4:]} ")
    person.press("Join")
    person.sees("2 of 3 seated")


def test_the_invite_link_is_copied_without_the_clipboard_api_and_its_qr_code_loads(visit, guest):
    host = guest("Ana")
    view = host.view(host.open_game(size=3))
    person = visit(f"#/game/{view['id']}", player=host)
    person.press("Copy")
    person.sees("Link copied")
    assert person.page.locator(".qr").evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    person.follow("Home")
    box = code_box(person)
    box.press("ControlOrMeta+V")
    expect(box).to_have_value(f"{person.origin}/#/join/{view['code']}")


def test_a_guest_removed_by_the_host_is_told_and_can_be_asked_back(visit, guest):
    host, friend = guest("Ana"), guest("Ben")
    route = f"#/game/{host.open_game(friend, size=3)}"
    removed = visit(route, player=friend)
    removed.sees("2 of 3 seated")
    with removed.expecting("404"):
        hosting = visit(route, player=host)
        hosting.press("Remove Ben")
        removed.sees("you have no seat at it")
    hosting.page.get_by_text("Invite someone you have met").click()
    hosting.press("Invite Ben")
    removed.follow("Back to the start")
    removed.press("Accept")
    hosting.sees("2 of 3 seated")


def test_find_a_table_seats_strangers_together_and_others_can_watch(visit, guest):
    while guest("Early").call("POST", "games/seek/", size=3)["status"] == "waiting":
        pass  # fills any table that another test left open
    name = f"Ana {uuid4().hex[:6]}"
    person = visit("#/find", player=guest(name))
    person.press("Find me a seat")
    person.sees("1 of 3 seated")
    for stranger in ("Ben", "Chloé"):
        guest(stranger).call("POST", "games/seek/", size=3)
    expect(person.hand).to_have_count(8)

    watcher = visit("#/watch", player=guest("Dan"))
    watcher.follow(name)
    watcher.sees("You are watching")
    expect(watcher.page.locator(".card")).to_have_count(0)


def test_an_account_brings_a_guests_games_to_another_device_until_it_is_deleted(visit, guest):
    player, username = guest("Ana"), uuid4().hex[:12]
    player.open_game(size=5)
    first = visit("#/account", player=player)
    first.sees("Keep my games")
    first.page.get_by_label("Username").last.fill("typed in the wrong form")
    first.fill("Username", username)
    first.fill("Password", "short")
    with first.expecting("400"):
        first.press("Make an account")
        expect(first.page.get_by_role("alert")).to_contain_text("too short")
    first.fill("Password", "a goat on a hill")
    first.press("Make an account")
    first.sees(f"Signed in as {username}")
    expect(first.page.get_by_label("Your name")).to_have_value("Ana")

    second = visit("#/account", screen=PHONE)
    second.fill("Username", username)
    second.fill("Password", "a goat on a hill")
    second.press("Sign in")
    second.sees("1 of 5 seated")

    first.fill("Your name", "Anaïs")
    first.press("Save")
    first.sees("Saved")
    with first.page.expect_download() as download:
        first.press("Download my data")
    assert "Anaïs" in str(json.loads(download.value.path().read_text()))
    first.press("Delete my data")
    with first.expecting("401"), second.expecting("401"):  # their streams end, and may be asked for again
        first.press("Delete for good")
        first.sees("Play now")
        second.sees("Your name")


def test_the_language_follows_the_browser_until_another_is_chosen(visit):
    person = visit(locale="fr-CA")
    person.fill("Votre nom", "Zoé")
    person.press("EN (English)")
    expect(person.page.get_by_label("Your name")).to_have_value("Zoé")
    person.page.reload()
    expect(person.page.locator("html")).to_have_attribute("lang", "en")
    person.follow("Rules")
    expect(person.page).to_have_title(re.compile("^Rules"))


def test_nothing_moves_for_those_who_ask_for_less_motion(visit, guest):
    player = guest("Ana")
    person = visit(f"#/game/{player.open_game(bots=['easy', 'easy'])}", player=player)
    moving = """() => [...document.querySelectorAll("*")].map((element) => getComputedStyle(element))
        .filter((style) => style.animationName !== "none" || style.transitionDuration !== "0s").length"""
    expect(person.hand).to_have_count(8)
    assert person.page.evaluate(moving) == 0
    person.page.emulate_media(reduced_motion="no-preference")
    assert person.page.evaluate(moving) > 0


def test_a_club_member_enters_their_code_and_opens_a_league_game(visit, server):
    code = server.run("shell", "--command", MAKE_CLUB_AND_CODE).stdout.split()[-1]
    person = visit("#/club")
    person.fill("Your name", "Léa")
    person.press("Continue")
    person.fill("Code for online play", code)
    person.press("Confirm")
    person.sees("Make one to keep your place in the club")
    person.follow("Table for friends")
    person.page.get_by_role("combobox", name="League").select_option("Les Biquettes, Saison 2026")
    person.press("Open the table")
    person.sees("It counts once an organiser approves it")
    expect(person.button("Add a bot")).to_have_count(0)


def test_over_the_wi_fi_a_password_field_shows_only_to_a_player(visit):
    person = visit(screen=PHONE)
    person.page.evaluate("document.documentElement.dataset.wifi = ''; location.hash = '#/account'")
    person.sees("Others on this Wi-Fi")
    fields = person.page.locator("[type=password]:visible")
    expect(fields).to_have_count(0)
    person.page.get_by_text("I’m not an organiser").last.click()
    expect(fields).to_have_count(1)


def test_a_full_disk_stays_told_though_the_server_answers_reads(visit):
    person = visit(screen=PHONE)
    full = {"code": "unavailable", "detail": "The server's disk is full."}
    person.page.route("**/auth/guest/", lambda route: route.fulfill(status=503, json=full))
    person.fill("Your name", "Zoé")
    # The client cuts each pause short when the network is back.
    person.page.evaluate("setInterval(() => dispatchEvent(new Event('online')), 20)")
    with person.expecting("503"):
        person.press("Play now")
        person.sees(full["detail"])
        person.page.wait_for_timeout(500)
    assert full["detail"] in person.page.locator(".notices").inner_text()
