import pytest
from playwright.sync_api import expect

from games.models import League
from games.services.clubs.members import MemberEntry, add_members
from games.services.clubs.sheets import void_sheet
from tests.support.clubs import DAY, make_sheet
from tests.support.meetings import made_up_names, play_season

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def long_season(league, members):
    void_sheet(sheet=league.sheets.get(), actor=None)
    more = add_members(club=league.club, entries=[MemberEntry(name) for name in made_up_names(40)[6:]])
    play_season(league, members + more, weeks=6)


def test_a_page_follows_the_results_and_outlasts_a_lost_connection(page, live_server, home, league, members):
    page.clock.install()
    page.goto(live_server.url + home)
    make_sheet(league, members[3:6], [9, 2, 0], table=2)
    page.clock.run_for(20_000)
    expect(page.locator("tbody tr").first).to_contain_text("Hugo M.")

    page.context.set_offline(True)
    page.clock.run_for(20_000)
    expect(page.get_by_role("status")).to_be_visible()
    expect(page.locator("tbody tr")).to_have_count(6)

    page.context.set_offline(False)
    League.objects.update(is_published=False)
    page.clock.run_for(20_000)
    expect(page.locator("h1")).to_have_text("Nothing to see here")
    expect(page.get_by_role("status")).to_be_hidden()


def test_a_projector_shows_every_player_in_turn(new_page, live_server, home, long_season):
    page = new_page(viewport={"width": 1280, "height": 720})
    page.clock.install()
    page.goto(f"{live_server.url}{home}?view=screen")
    # The clock can outrun a refresh, whose "no connection" would then cover the last row.
    page.evaluate("document.getElementById('offline').style.visibility = 'hidden'")
    whole_rows = """() => [...document.querySelectorAll("#pager tbody a")].filter((name) => {
        const box = name.getBoundingClientRect();
        return [box.top + 1, box.bottom - 1].every((y) => document.elementFromPoint(box.x + 1, y) === name);
    }).map((name) => name.href)"""
    screenfuls = []
    for _ in range(10):
        screenfuls.append(set(page.evaluate(whole_rows)))
        page.clock.run_for(10_000)
    assert len(screenfuls[0]) < len(set().union(*screenfuls)) == page.locator("#pager tbody tr").count()


def test_pages_fit_a_phone_and_break_no_rule_of_their_policy(
    new_page, live_server, home, members, long_season
):
    page = new_page(locale="fr", viewport={"width": 360, "height": 740})
    complaints, requests = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    for end in ("", "race/", "meetings/", f"meetings/{DAY}/", f"players/{members[0].pk}/"):
        page.goto(live_server.url + home + end)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert complaints == []
    assert all(url.startswith(live_server.url) for url in requests)
    assert page.context.cookies() == []


def test_another_site_can_embed_the_standings(page, live_server, home):
    page.set_content(f'<iframe src="{live_server.url}{home}?view=embed" sandbox="allow-scripts"></iframe>')
    frame = page.frame_locator("iframe")
    assert frame.locator("body").evaluate("async () => (await fetch(location.href)).ok")
    frame.get_by_role("link", name="Léa E.").click()
    expect(frame.get_by_role("heading", name="Léa E.")).to_be_visible()
    expect(frame.locator("footer")).to_have_text("Privacy")
