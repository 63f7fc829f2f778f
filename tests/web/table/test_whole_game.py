import re

import pytest
from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.table.people import MARKUP_NAME, PHONE

ONWARD = ".prompt .icon-button, .hand .button"


def click_what_is_offered(person):
    """One step that the screen offers, if any. True if that was a move."""
    page = person.page
    # One that went away by itself in the meantime needs no click.
    page.locator(ONWARD).evaluate_all("buttons => buttons[0]?.click()")
    if page.locator(".picker").count():
        person.touch_board(0.1, 0.6)
        page.locator(".picker .button").click()
        expect(page.locator(".picker")).to_have_count(0)
        return True
    if person.playable.count():
        label = person.playable.last.locator(".card").get_attribute("aria-label")
        person.playable.last.click(position={"x": 15, "y": 15})
        expect(page.locator(f'.held:has([aria-label="{label}"])')).to_have_count(0)
        return True
    return False


def make_moves(count, people):
    for _ in range(count):
        wait_for(lambda: any(map(click_what_is_offered, people)), "someone's turn")


@pytest.mark.timeout(900)
def test_two_people_and_a_bot_play_a_game_through_a_reload_and_a_restart_then_rematch(visit, start_server):
    server = start_server()
    host = visit(on=server)
    assert host.page.evaluate("[isSecureContext, crypto.subtle, navigator.clipboard]") == [False, None, None]
    host.fill("Your name", MARKUP_NAME)
    host.follow("Table for friends")
    host.press("Continue")
    host.page.get_by_role("radio", name="3", exact=True).check()
    host.choose("Instant")
    host.press("Open the table")
    link = host.page.get_by_label("Invite link", exact=True).input_value()

    friend = visit(link.removeprefix(f"{host.origin}/"), on=server, screen=PHONE, locale="fr")
    friend.fill("Votre nom", "Léa")
    friend.press("Prendre place")
    friend.sees(MARKUP_NAME)
    host.sees("Léa")
    host.press("Add a bot")
    host.press("Start")
    people = [host, friend]

    make_moves(8, people)
    cards = friend.cards()
    friend.page.reload()
    expect(friend.hand).to_have_count(5)
    assert friend.cards() == cards

    make_moves(16, people)
    with host.expecting("net::ERR_|503"), friend.expecting("net::ERR_|503"):
        server.stop()
        expect(host.reconnecting).to_have_text("Reconnecting…")
        expect(friend.reconnecting).to_have_text("Reconnexion…")
        server.start()
        for person in people:
            expect(person.reconnecting).to_have_count(0)

    make_moves(30, people)  # 54 in all: three rounds of a bet and eight cards, for two people
    for person in people:
        wait_for(lambda p=person: click_what_is_offered(p) or p.page.locator(".podium").count(), "the end")
    game = host.page.url.rsplit("/", 1)[1]
    seats = host.page.evaluate(
        """async (game) => {
            const { call } = await import("/static/table/js/api/client.js");
            return (await call("GET", `games/${game}/`)).seats;
        }""",
        game,
    )
    totals = sorted((seat["hearts"] for seat in seats), reverse=True)
    for person in people:
        expect(person.page.locator(".sheet .total .seen")).to_have_text([str(total) for total in totals])
        expect(person.page.locator(".sheet")).to_contain_text(MARKUP_NAME)

    host.press("Rematch")
    friend.press("Rejoindre la revanche")
    host.sees("Round 1 of 3")
    friend.sees("Manche 1 sur 3")
    assert host.page.url == friend.page.url
    expect(host.page).not_to_have_url(re.compile(game))
    expect(friend.hand).to_have_count(8)
