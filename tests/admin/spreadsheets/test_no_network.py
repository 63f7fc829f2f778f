"""No button of an import stays disabled for good."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.services.clubs.imports.uploads import keep_upload
from games.services.clubs.links import make_sign_in_link
from tests.support.browser import IS_FIREFOX
from tests.support.clubs import NAMES, make_league, make_organiser
from tests.support.spreadsheets import csv_of

pytestmark = pytest.mark.skipif(IS_FIREFOX, reason="Playwright can't take Firefox offline.")


def test_an_answer_and_a_confirmation_outlast_a_cut_and_a_silent_server(transactional_db, page, live_server):
    league, _members = make_league()
    rows = [["2026-04-02", 1, 1, name, 4] for name in (*NAMES[:2], "Zoé Lecour")]
    content = csv_of([["date", "game", "table", "player", "hearts"], *rows])
    upload = keep_upload(club=league.club, league=league, name="april.csv", content=content)
    page.clock.install()
    page.goto(f"{live_server.url}/admin/link/{make_sign_in_link(account=make_organiser(league.club))}/")
    page.get_by_role("main").get_by_role("button").click()
    page.locator(".menu").wait_for()
    page.goto(address := live_server.url + reverse("admin:upload", args=[league.club_id, upload.pk]))
    confirm, working = page.get_by_role("button", name="Confirm the import"), page.get_by_text("Importing…")

    page.context.set_offline(True)
    page.get_by_role("radio", name=NAMES[2]).check()
    expect(page.get_by_text("Your answer will be sent")).to_be_visible()
    with page.expect_navigation():
        page.context.set_offline(False)

    page.context.set_offline(True)
    confirm.click()
    expect(page.get_by_text("No connection, so nothing was sent")).to_be_visible()
    expect(working).to_be_hidden()
    page.context.set_offline(False)

    # A 204 leaves the page as it is, like a form that was stopped on its way.
    page.route(address, lambda route: route.fulfill(status=204), times=1)
    confirm.click()
    expect(working).to_be_visible()
    page.clock.fast_forward(60_000)
    expect(page.get_by_text("The server hasn't answered yet")).to_be_visible()
    confirm.click()
    expect(page.get_by_text("The file is imported.")).to_be_visible()
    assert league.sheets.count() == 1
