"""Nothing typed or ticked is lost, in a real browser."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from games.models import ScoreSheet
from games.services.clubs.meetings.dates import open_meeting
from games.services.clubs.members import MemberEntry, add_members, delete_member
from tests.support.browser import IS_FIREFOX
from tests.support.clubs import DAY, PASSWORD, make_league, make_organiser, make_sheet
from tests.support.waiting import wait_for

RESTORED = "This is what you had typed"


@pytest.fixture
def club(transactional_db):
    league, members = make_league()
    make_organiser(league.club)
    return league, members


@pytest.fixture
def visit(club, page, live_server):
    def go(name, *ids):
        page.goto(live_server.url + reverse(f"admin:{name}", args=ids))

    go("login")
    sign_in(page)
    return go


def sign_in(page):
    page.get_by_label("Username").fill("odile")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.locator(".menu").wait_for()
    page.wait_for_load_state()


def type_totals(page):
    for seat, total in enumerate(("9", "5", "0")):
        page.locator(f"#id_total_{seat}").fill(total)


def save(page):
    page.get_by_role("button", name="Save", exact=True).click()


def lead_nowhere(route):
    if IS_FIREFOX:  # where an aborted request brings no error page to go back from
        route.fulfill(status=502, content_type="text/plain", body="Bad gateway")
    else:
        route.abort()


def expect_saved_and_no_draft_left(page):
    expect(page.get_by_text(": saved.")).to_be_visible()
    page.wait_for_load_state()
    assert ScoreSheet.objects.get(status="filled").scores.totals == (9, 5, 0)
    assert page.evaluate("localStorage.length") == 0


def test_a_sheet_outlives_a_reload_a_dead_network_and_back(club, page, visit):
    sheet = make_sheet(club[0], club[1][:3], None)
    visit("sheet", sheet.pk)
    type_totals(page)
    page.reload()
    expect(page.get_by_text(RESTORED)).to_be_visible()

    if not IS_FIREFOX:  # which Playwright can't take offline
        page.context.set_offline(True)
        save(page)
        expect(page.get_by_text("No connection")).to_be_visible()
        page.context.set_offline(False)
    page.route("**/sheet/?sheet=*", lead_nowhere, times=1)  # connected, but to nothing
    with page.expect_event("framenavigated"):
        save(page)
    page.wait_for_load_state()
    page.go_back()
    expect(page.locator("#id_total_0")).to_have_value("9")
    save(page)
    expect_saved_and_no_draft_left(page)


def test_a_sheet_outlives_its_session_and_a_redraw(club, page, visit):
    sheet = make_sheet(club[0], club[1][:3], None)
    visit("sheet", sheet.pk)
    type_totals(page)
    Session.objects.all().delete()
    sheet.delete()
    save(page)
    sign_in(page)
    expect(page.get_by_text(RESTORED)).to_be_visible()
    save(page)
    expect_saved_and_no_draft_left(page)


def test_a_draft_is_offered_elsewhere_and_still_meets_the_version_check(club, page, visit):
    league, members = club
    sheet = make_sheet(league, members[:3], None)
    visit("sheet", sheet.pk)
    type_totals(page)
    make_sheet(league, members[:3], [2, 2, 2], replaces=sheet)
    visit("members", league.club_id)
    page.get_by_role("link", name="Resume").click()
    expect(page.get_by_text(RESTORED)).to_be_visible()
    save(page)
    page.wait_for_url("**/sheet/?sheet=*")
    page.get_by_role("link", name="Keep theirs, and drop mine").click()
    expect(page.locator("#id_total_0")).to_have_value("2")
    assert page.evaluate("localStorage.length") == 0


def test_a_tick_saves_itself_even_after_a_cut(club, page, visit):
    league, _members = club
    add_members(club=league.club, entries=[MemberEntry("Léa Exemplez")])
    meeting = open_meeting(league=league, date=DAY)
    visit("meeting", meeting.pk)
    page.get_by_label("Find or add a name").fill("Léa Exemple")
    page.keyboard.press("Enter")
    assert [member.name for member in wait_for(meeting.present.all)] == ["Léa Exemple"]

    page.route("**/tick/", lambda route: route.abort())
    page.get_by_label("Noé Dupré").check()
    expect(page.get_by_text("kept on this device")).to_be_visible()
    visit("members", league.club_id)
    page.unroute("**/tick/")
    visit("meeting", meeting.pk)
    wait_for(lambda: meeting.present.count() == 2)

    page.get_by_label("Find or add a name").fill("Chlo")
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Add as a member").click()
    assert ("Chloé Machin" in asked[0], league.club.members.count()) == (True, 7)


def test_a_stopped_button_keeps_its_reason_and_goes_through_when_pressed_again(club, page, visit):
    league, members = club
    sheet = make_sheet(league, members[:3], [9, 5, 0])
    visit("sheet", sheet.pk)
    void = page.get_by_role("button", name="Void this sheet")
    page.once("dialog", lambda dialog: dialog.dismiss())
    void.click()
    assert page.evaluate("localStorage.length") == 0

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Reason (optional)").fill("Wrong table")
    make_sheet(league, members[:3], [2, 2, 2], replaces=sheet)
    void.click()
    expect(page.locator(".conflict")).to_be_visible()
    expect(page.get_by_label("Reason (optional)")).to_have_value("Wrong table")
    void.click()
    expect(page.get_by_text("no longer counts")).to_be_visible()
    assert sheet.audit.first().reason == "Wrong table"


def type_new_sheet(page, members):
    for seat, member in enumerate(members):
        page.locator(f"#id_player_{seat}").fill(member.name)
    type_totals(page)


@pytest.mark.parametrize("is_duplicated", [False, True], ids=["new tab", "duplicated tab"])
def test_two_new_sheets_in_two_tabs_are_both_kept(club, page, visit, is_duplicated):
    league, members = club
    visit("sheet_entry", league.pk)
    type_new_sheet(page, members[:3])
    with page.context.expect_page() as opened:
        page.evaluate(
            "features => { open(location.href, '', features) }", "" if is_duplicated else "noopener"
        )
    other = opened.value
    expect(other.get_by_text(RESTORED if is_duplicated else "Typed, but not saved")).to_be_visible()
    other.wait_for_load_state()
    type_new_sheet(other, members[3:])
    other.get_by_label("Table", exact=True).fill("2")
    page.wait_for_function("localStorage.length === 2")
    other.close()

    page.reload()
    expect(page.locator("#id_player_0")).to_have_value("Léa Exemple")
    save(page)
    expect(page.get_by_text(": saved.")).to_be_visible()
    expect(page.locator(".elsewhere")).to_contain_text("Hugo Modèle")
    page.get_by_role("link", name="Resume").click()
    expect(page.get_by_text(RESTORED)).to_be_visible()
    save(page)
    expect(page.get_by_text("table 2: saved.")).to_be_visible()
    assert [sheet.lines.first().member for sheet in league.sheets.order_by("table")] == members[::3]


def test_what_was_typed_for_a_deleted_member_can_still_be_read(club, page, visit):
    member = club[1][0]
    visit("member", member.pk)
    page.get_by_text("Name and details").click()
    page.get_by_label("Member number").fill("<b>42")
    delete_member(member=member)
    save(page)
    expect(page.get_by_text("This member has been deleted")).to_be_visible()
    expect(page.locator(".stranded li")).to_have_text(["Member number · <b>42"])
    page.get_by_role("link", name="Home").last.click()
    page.get_by_role("link", name="Resume").click()
    page.locator(".stranded").get_by_role("button", name="Drop it").click()
    assert page.evaluate("localStorage.length") == 0
