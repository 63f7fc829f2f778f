"""A whole meeting in a real browser, as its organiser lives it."""

import re

import pytest
from playwright.sync_api import expect

from games.queries.clubs.meetings import seated_at, sheets_of
from tests.support.clubs import PASSWORD, make_organiser

pytestmark = pytest.mark.django_db(transaction=True)


def sign_in(page):
    page.get_by_label("Username").fill("odile")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")


def enter_totals(page, totals):
    page.wait_for_load_state()  # the page's script hides the spare rows
    boxes = page.locator("input.total:visible")
    expect(boxes).to_have_count(len(totals))
    for box, total in zip(boxes.all(), totals, strict=True):
        box.fill(str(total))
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("status").first).to_contain_text("saved")


def test_a_meeting_from_the_roll_call_to_the_public_page(new_page, live_server, league, members):
    make_organiser(league.club)
    page = new_page()
    page.on("dialog", lambda question: question.accept())
    page.goto(f"{live_server.url}/admin/leagues/{league.pk}/meetings/")
    sign_in(page)
    page.route("**/panel.js", lambda request: request.abort(), times=1)
    page.locator("main form button").click()
    expect(page.get_by_role("button", name="Tick all", exact=True)).to_be_disabled()  # without its script
    page.wait_for_load_state()
    page.reload()

    # The roll call: all but two, and a visitor.
    page.get_by_role("button", name="Tick all", exact=True).click()
    page.get_by_label("Élise Exemple").uncheck()
    page.get_by_label("Tom Exemple").uncheck()
    page.get_by_label("Find or add a name").fill("Basile Passage")
    page.get_by_role("button", name="Add as a visitor").click()
    expect(page.get_by_label("Basile Passage")).to_be_checked()
    expect(page.locator("#here-count")).to_have_text("15")

    page.get_by_role("button", name="Draw the tables").click()
    expect(page.locator(".sheet-card")).to_have_count(12)
    expect(page.get_by_text("No two players meet twice.")).to_be_visible()
    meeting = league.meetings.get()
    first_game = sheets_of(meeting).sheets[:4]

    # Two A4 pages of seating, then one for each table.
    page.get_by_role("link", name="Print").click()
    expect(page.get_by_role("alert")).to_contain_text("Phones can't reach")
    sizes = re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", page.pdf(prefer_css_page_size=True))
    assert sizes == [(b"594", b"841")] * (2 + 12)
    scanned = page.locator("a.code").first.get_attribute("href")
    page.get_by_role("link", name="Back to the meeting").click()

    # One sheet by its code, on a phone that has yet to sign in; another on the laptop.
    phone = new_page(viewport={"width": 390, "height": 800})
    phone.goto(scanned)
    phone.get_by_role("link", name="Organiser: open this sheet").click()
    sign_in(phone)
    expect(phone.locator("input.player").first).to_have_value(seated_at(first_game[0])[0].name)
    enter_totals(phone, [12, 7, 4, 0])
    page.get_by_role("link", name="Game 1, table 2", exact=True).click()
    page.wait_for_url("**/sheets/**")
    enter_totals(page, [2, 3, 9, 5])

    # A late arrival, found without her accent.
    page.get_by_text("Roll call and draw").click()
    page.get_by_label("Find or add a name").fill("elise")
    page.keyboard.press("Enter")
    expect(page.locator("#here-count")).to_have_text("16")
    page.get_by_role("button", name="Redraw the tables").click()
    expect(page.locator(".sheet-card", has_text="Élise Exemple")).to_have_count(2)
    drawn = sheets_of(meeting)
    assert (drawn.sheets[:4], drawn.repeats) == (first_game, 0)

    page.get_by_role("link", name="Swap two players").click()
    one, other = (seated_at(sheet)[0] for sheet in drawn.sheets[-2:])
    last_game = page.locator("form.swap").last
    last_game.get_by_label(one.name).check()
    last_game.get_by_label(other.name).check()
    page.get_by_role("button", name="Swap them").click()
    expect(page.locator(".sheet-card").last).to_contain_text(one.name)

    page.get_by_role("link", name="Standings").click()
    page.get_by_role("link", name="Publish").click()
    page.get_by_role("button", name="Publish").click()
    page.get_by_role("link", name="Share").click()
    stranger = new_page()
    stranger.goto(page.locator("#public-link").inner_text())
    ranked = [member for sheet in first_game[:2] for member in seated_at(sheet) if not member.is_visitor]
    expect(stranger.locator("tbody tr")).to_have_count(len(ranked))
    expect(stranger.locator("tbody tr").first.locator(".points")).to_have_text(re.compile(r"^100(\.00)?$"))
    expect(stranger.locator("body")).not_to_contain_text(re.compile("Exemple|Basile"))
    stranger.get_by_role("link", name="The race").click()
    expect(stranger.locator("svg:visible").first.locator(".trace")).to_have_count(len(ranked))
