"""Three tables and two games, in which the organiser types no score.

PAD_SCREENSHOTS=FOLDER keeps pictures.
"""

import os
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from games.models import AuditEntry, ScoreSheet
from games.services.clubs.meetings.dates import open_meeting
from tests.support.clubs import PASSWORD, make_league, make_organiser
from tests.support.meetings import made_up_names
from tests.web.table.test_screens import axe_installed  # noqa: F401

ROUNDS = [(4, 0, 3, 2), (5, 2, 0, 0), (0, 4, 3, 0), (3, 0, 2, 5)]


def keep_picture(page, name):
    if folder := os.environ.get("PAD_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")


def test_a_whole_evening(scan, new_page, live_server, transactional_db):
    league, _members = make_league(names=made_up_names(12))
    make_organiser(league.club)
    meeting = open_meeting(league=league, date=league.club.today())
    day = f"/admin/meetings/{meeting.pk}/"

    organiser = scan(day)
    desk = organiser.page
    desk.locator("[name=username]").fill("odile")
    desk.locator("[name=password]").fill(PASSWORD)
    desk.keyboard.press("Enter")
    organiser.tap("Tick all")
    desk.locator("[name=last_game]").fill("2")
    organiser.tap("Draw the tables")
    desk.get_by_role("link", name="Find your table").tap()
    desk.get_by_role("link", name="Make a link for the room").tap()
    organiser.tap("Make a link for the room")
    room = urlsplit(desk.locator("#tables-link").inner_text())
    keep_picture(desk, "share")
    projector = new_page(viewport={"width": 1280, "height": 720})
    projector.goto(live_server.url + desk.get_by_role("link", name="Projector view").get_attribute("href"))
    desk.goto(f"{live_server.url}{day}print/")
    codes = [
        link.get_attribute("href").removeprefix(live_server.url) for link in desk.locator("a.code").all()
    ]
    desk.goto(live_server.url + day)

    def projects(*parts):
        projector.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(projector.locator(".pager thead .name")).to_have_text(list(parts))
        keep_picture(projector, "-".join(parts))

    projects("Game 1")
    player = scan(f"{room.path}?{room.query}")
    player.page.get_by_role("searchbox").fill("zo")
    player.tap("Zoé E.")
    table = meeting.sheets.get(game=1, lines__member__name="Zoé Exemple").table
    expect(player.page.locator("[data-now] h4:visible")).to_have_text(f"Table {table}")
    keep_picture(player.page, "tables")
    assert player.flaws() == []

    # The first table keeps score round by round, and loses its network half-way.
    first, second, third = phones = [scan(code) for code in codes[:3]]
    first.tap("Hearts by round")
    for number, paid in enumerate(ROUNDS, 1):
        first.tap(f"Round {number}")
        first.hearts(*paid)
        if number == 2:
            first.says("Saved.")
            first.network(False)
    first.tap("Send the result")
    first.says("not sent yet")

    # The second reports wrongly, and corrects it before it is approved.
    second.tap(19, 7, 4, 0, "Send the result")
    expect(desk.locator(".reports b")).to_have_text(["19", "7", "4", "0"])
    second.tap("Correct")
    second.retype(0, 9)
    second.tap("Send the result")
    third.tap(5, 11, 8, 2, "Send the result")
    first.network(True)
    hearts = [12, 6, 8, 7, 9, 7, 4, 0, 5, 11, 8, 2]
    expect(desk.locator(".reports b")).to_have_text(list(map(str, hearts)))
    assert not meeting.sheets.filter(status=ScoreSheet.Status.FILLED)
    organiser.tap("Approve all")
    expect(desk.get_by_text("Game 2 of 2")).to_be_visible()
    second.look_again()
    second.says("This result counts")
    projects("Player", "Game 2")
    player.look_again()
    expect(player.page.locator("[data-now] h3")).to_have_text("Game 2")

    for phone, code in zip(phones, codes[3:], strict=True):
        phone.page.goto(live_server.url + code)
        phone.says("Enter the scores")
        phone.tap(10, 6, 3, 0, "Send the result")
    for left in (3, 2, 1):
        expect(desk.locator(".reports .sheet-card")).to_have_count(left)
        desk.get_by_role("button", name="Approve", exact=True).first.tap()
    expect(desk.get_by_text("Every sheet is in")).to_be_visible()

    projects("Player")
    expect(projector.locator("tbody tr")).to_have_count(12)
    player.look_again()
    player.says("Rank in the standings")
    sheets = meeting.sheets.order_by("game", "table")
    assert [line.hearts for sheet in sheets for line in sheet.lines.all()] == hearts + [10, 6, 3, 0] * 3
    assert {sheet.audit.first().via for sheet in sheets} == {AuditEntry.Via.PAD}

    desk.goto(live_server.url + codes[3])
    desk.get_by_role("link", name="Organiser").tap()
    expect(desk).to_have_url(f"{live_server.url}/admin/sheets/{sheets[3].pk}/")
