"""Home, invitations, slow seeks, blocks, other devices, and the club's meeting."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.table.people import PHONE, have_played

MAKE_MEETING = """
from games.services.clubs.claims import make_claim_code
from tests.support.clubs import make_league, make_sheet
league, (lea, noe, zoe, hugo, ines, chloe) = make_league("Les Cabris", "Open")
make_sheet(league, [noe, lea, zoe], [9, 5, 2])
make_sheet(league, [noe, zoe, chloe], None, game=2)
make_sheet(league, [lea, hugo, ines], None, game=2, table=2)
print(league.pk, make_claim_code(member=lea))
"""


def test_home_follows_my_games_and_invitations_and_the_title_counts_those_that_wait(visit, guest):
    ana, ben, chloe = guest("Ana"), guest("Ben"), guest("Chloé")
    have_played(ana, ben)
    game = chloe.open_game(ana, ben)
    person = visit(player=ana, screen=PHONE)
    tags = person.page.locator(".games .tag")
    expect(tags).to_have_text(["Round 1 of 3", "Abandoned"])
    expect(person.page).to_have_title("Kill Bique")

    chloe.move(game)
    declined = ben.open_game(size=4, invite=[ana.id])
    expect(tags).to_have_text(["Invitation", "Your turn", "Abandoned"])
    expect(person.page).to_have_title("(2) Kill Bique")
    person.press("Decline")
    expect(person.page).to_have_title("(1) Kill Bique")
    assert ana.call("GET", "games/?invited=true")["results"] == []

    ben.call("POST", f"games/{declined}/invitations/", player=ana.id)
    person.follow("Invitation")
    person.press("Decline")
    expect(tags).to_have_text(["Your turn", "Abandoned"])
    ben.call("POST", f"games/{declined}/invitations/", player=ana.id)
    person.press("Accept")
    expect(person.page.locator(".guests")).to_contain_text("Ana")
    person.follow("Home")

    with person.expecting("ERR_INTERNET_DISCONNECTED|ERR_NETWORK_CHANGED|404"):
        person.page.context.set_offline(True)
        ben.call("DELETE", f"games/{declined}/seats/1/")
        person.page.context.set_offline(False)
        expect(tags).to_have_text(["Your turn", "Abandoned"])
        person.sees("You no longer have a seat")


def test_home_says_when_it_is_out_of_date_and_drops_an_invitation_that_has_lapsed(visit, guest):
    ana, ben = guest("Ana"), guest("Ben")
    have_played(ana, ben)
    game = ben.open_game(size=3, invite=[ana.id])
    person = visit(player=ana, screen=PHONE)
    expect(person.page).to_have_title("(1) Kill Bique")
    expect(person.reconnecting).to_have_count(0)
    with person.expecting("ERR_FAILED|404"):
        person.page.route("**/me/stream/", lambda caught: caught.abort())
        person.page.evaluate("dispatchEvent(new Event('offline'))")
        expect(person.reconnecting).to_be_visible()
        ben.call("POST", f"games/{game}/leave/")
        person.press("Accept")
        person.sees("This invitation is no longer open.")
        expect(person.page).to_have_title("Kill Bique")
        person.page.unroute("**/me/stream/")
        expect(person.reconnecting).to_have_count(0)


def test_an_opponent_who_has_deleted_their_data_leaves_the_choice(visit, guest):
    ana, ben, chloe = guest("Ana"), guest("Ben"), guest("Chloé")
    have_played(ana, ben, chloe)
    person = visit("#/again", player=ana, screen=PHONE)
    for name in ("Ben", "Chloé"):
        person.page.get_by_role("checkbox", name=name).check()
    chloe.call("DELETE", "me/")
    with person.expecting("400|422"):
        person.press("Invite")
        person.sees("Someone you chose can no longer be invited")
    expect(person.page.get_by_role("checkbox")).to_have_count(1)
    person.press("Invite")
    person.sees("2 of 3 seated")
    assert len(ben.call("GET", "games/?invited=true")["results"]) == 1


def test_past_opponents_are_invited_to_a_new_table_or_from_its_lobby(visit, guest):
    ana, ben, chloe = guest("Ana"), guest("Ben"), guest("Chloé")
    have_played(ana, ben, chloe)
    person = visit(player=ana)
    person.follow("Table for friends")
    person.follow("Play again with…")
    person.page.get_by_role("checkbox", name="Ben").check()
    person.choose("24 h")
    person.press("Invite")
    person.sees("2 of 3 seated")
    (game,) = ben.call("GET", "games/?invited=true")["results"]
    assert (game["turn_seconds"], game["auto_last_card"]) == (86400, True)

    ben.call("POST", f"games/{game['id']}/decline/")
    person.page.get_by_text("Invite someone you have met").click()
    person.press("Invite Chloé")
    wait_for(lambda: chloe.call("GET", "games/?invited=true")["results"], "the invitation")
    chloe.call("POST", f"games/{game['id']}/join/")
    expect(person.hand).to_have_count(8)


def test_a_stranger_is_reported_and_blocked_from_their_seat_then_unblocked(visit, guest, server):
    ana, ben = guest("Ana"), guest("Ben")
    game = ana.open_game(ben, bots=["easy"], visibility="public", turn_seconds=3600)
    person = visit(f"#/game/{game}", player=ana, screen=PHONE)
    expect(person.button(re.compile("block or report"))).to_have_count(1)
    person.press("Ben: rating, block or report")
    person.sees("No finished game together")
    person.choose("Holds up the game")
    person.press("Send the report")
    person.sees("Your report was sent")
    assert server.sql("SELECT reason FROM games_complaint WHERE player_id = %s", [ben.id]) == [("stalling",)]

    for player in (ana, ben):
        player.call("POST", f"games/{game}/leave/")
    person.sees("This game was abandoned")
    person.press("Ben: rating, block or report")
    person.press("Block")
    person.sees("You have blocked Ben")
    assert [block["player"]["id"] for block in ana.call("GET", "me/blocks/")["results"]] == [ben.id]
    person.open("#/account")
    person.press("Unblock Ben")
    person.sees("You have unblocked Ben")
    assert ana.call("GET", "me/blocks/")["results"] == []


def test_an_invitation_opened_in_another_browser_leads_back_to_the_seat(visit, guest):
    ana, ben = guest("Ana"), guest("Ben")
    code = ana.view(ana.open_game(ben, bots=["easy"]))["code"]
    first, second = visit("#/account", player=ben), visit(f"#/join/{code}", screen=PHONE)
    second.fill("Your name", "Ben again")
    with second.expecting("409|401"):
        second.press("Take a seat")
        second.sees("Is one of the seats yours?")
        second.fill("Code from your other device", "AAAAA-AAAAA")
        second.press("Use this code")
        second.sees("This code is wrong")
    first.press("Continue on another device")
    second.fill("Code from your other device", first.page.locator(".code b").inner_text().lower())
    second.press("Use this code")
    expect(second.page.locator(".seat", has=second.page.locator(".you"))).to_contain_text("Ben")

    expect(first.page.locator(".qr")).to_have_count(0)
    with second.expecting("401"):
        first.press(re.compile("^Disconnect"))
        second.sees("This device was signed out")

    first.press("Continue on another device")
    (link,) = parse_qs(urlsplit(first.page.locator(".qr").get_attribute("src")).query)["text"]
    second.page.goto(link)
    second.press("Continue on this device")
    second.sees("Ana, Ben")


def test_the_way_back_to_a_seat_is_offered_before_a_second_one_is_taken(visit, guest):
    ana, ben = guest("Ana"), guest("Ben")
    person = visit(f"#/join/{ana.view(ana.open_game(ben, size=4))['code']}", screen=PHONE)
    person.page.get_by_text("I already have a seat here").click()
    person.fill("Code from your other device", ben.call("POST", "auth/transfer/")["code"])
    person.press("Use this code")
    person.sees("2 of 4 seated")


def test_a_device_that_came_before_the_code_does_not_take_it_off_the_screen(visit, guest):
    ana = guest("Ana")
    person = visit("#/account", player=ana, screen=PHONE)
    person.sees("This device")
    ana.call("POST", "auth/redeem/", code=ana.call("POST", "auth/transfer/")["code"])
    person.press("Continue on another device")
    person.sees("One-use code")
    person.hide(False)
    expect(person.button(re.compile("^Disconnect"))).to_have_count(1)
    expect(person.page.locator(".qr")).to_have_count(1)


@pytest.mark.parametrize("way", ["code", "password"])
def test_whoever_gives_way_to_another_player_is_warned_then_signed_out(visit, guest, server, way):
    ana, ben, tom = guest("Ana"), guest("Ben"), guest("Tom")
    code = ana.view(ana.open_game(ben, bots=["easy"]))["code"]
    tom.open_game(bots=["easy"] * 2)
    person = visit("#/rules", player=tom, screen=PHONE)
    with person.expecting("409"):
        person.open(f"#/join/{code}")
        person.sees("This signs Tom out of this browser")
    if way == "code":
        person.fill("Code from your other device", ben.call("POST", "auth/transfer/")["code"])
        person.press("Use this code")
    else:
        ben.call("POST", "auth/register/", username="ben-gives-way", password="a goat on a hill")
        person.page.get_by_text("I already have an account").click()
        person.fill("Username", "ben-gives-way")
        person.fill("Password", "a goat on a hill")
        person.press("Sign in")
    expect(person.hand).to_have_count(8)
    tokens = "SELECT 1 FROM games_token WHERE player_id = %s"
    wait_for(lambda: not server.sql(tokens, [tom.id]), "the end of the token, and so of its notifications")


def test_a_member_sees_their_table_and_rank_on_the_day_and_follows_the_draw(visit, guest, server):
    league, code = server.run("shell", "--command", MAKE_MEETING).stdout.split()[-2:]
    lea = guest("Léa")
    lea.call("POST", "me/claim/", code=code)
    person = visit("#/rules", player=lea, screen=PHONE, locale="fr", timezone_id="Europe/Paris")
    person.page.clock.set_fixed_time("2026-03-06T00:30:00+01:00")  # the evening of the 5th
    person.open("#/")
    place = person.page.locator(".place")
    expect(place).to_have_text(re.compile(r"Partie 2\s*Table 2\s*avec Hugo.* et Inès"))
    person.sees("vous êtes 2e sur 3")
    pad = lea.call("GET", f"leagues/{league}/meetings/2026-03-05/")["tables"][-1]["pad"]
    expect(person.page.get_by_role("link", name="Ouvrir la feuille")).to_have_attribute(
        "href", f"/pad/#{pad}"
    )

    server.sql('UPDATE games_scoresheet SET "table" = 7 WHERE league_id = %s AND "table" = 2', [league])
    person.hide(False)
    expect(place).to_contain_text("Table 7")
    person.page.clock.set_fixed_time("2026-03-06T09:00:00+01:00")
    person.hide(False)
    expect(place).to_have_count(0)
