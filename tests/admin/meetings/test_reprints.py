"""One list of papers to print again: what was printed, against what is true now."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.models import Stage
from games.queries.clubs.meetings import seated_at, sheets_of
from games.services.clubs.leagues import share_with_room
from games.services.clubs.meetings.dates import move_meeting
from games.services.clubs.meetings.stages import remove_stage
from tests.support.clubs import DAY
from tests.support.forms import Page
from tests.support.meetings import begin, draw, fill, make_meeting, print_out, report


@pytest.fixture
def meeting(desk):
    return make_meeting(desk.league, desk.members[:8])


@pytest.fixture
def listed(visit, meeting):
    return lambda: visit("meeting", meeting.pk).response.context["outdated"]


@pytest.fixture
def printing(client, meeting):
    return lambda query="": Page(client, reverse("admin:meeting_print", args=[meeting.pk]) + query)


def test_nothing_is_listed_that_was_only_looked_at_or_never_printed(meeting, listed, printing):
    fill(*draw(meeting, last_game=1).sheets[:1])
    print_out(printing())
    draw(meeting, first_game=2, last_game=2)
    printing()
    draw(meeting, first_game=2, last_game=2, size=3)
    assert listed() is None


def test_many_changes_make_one_list_which_printing_empties(desk, meeting, listed, printing):
    draw(meeting, last_game=2)
    print_out(printing())
    for member in desk.ids[8:10]:
        desk.at_meeting("arrivals", member=member, from_game=2)
    assert listed() == {"sheets": ["Game 2, tables 1, 2"], "seatings": ["Game 2"], "gone": []}
    again = printing("?part=changed")
    assert [paper.title for paper in again.response.context["papers"]] == [
        "Game 2, table 1",
        "Game 2, table 2",
    ]
    print_out(again)
    assert (listed(), "is still right" in printing("?part=changed").text) == (None, True)


def test_a_print_page_left_open_prints_what_it_shows(desk, meeting, listed, printing):
    draw(meeting, last_game=1)
    old = printing("?part=sheets")
    desk.at_meeting("arrivals", member=desk.ids[8], from_game=1)
    print_out(old)
    assert (len(listed()["sheets"]), listed()["seatings"]) == (1, [])


def test_tables_that_have_begun_or_reported_need_no_paper(meeting, listed):
    one, other = draw(meeting, last_game=1).sheets
    meeting.printed = dict.fromkeys(("1/0", "1/1", "1/2"), "older")
    meeting.save()
    begin(one)
    assert listed() == {"sheets": ["Game 1, table 2"], "seatings": [], "gone": []}
    report(other, 9, 5, 2, 0)
    assert listed() is None


def test_a_stage_seated_again_has_all_its_sheets_listed(desk, meeting, listed, printing):
    desk.qualify_in_order()
    desk.at_meeting("stages", name="Semis", top=8)
    print_out(printing())
    remove_stage(stage=Stage.objects.get(), actor=None)
    assert listed() is None
    desk.at_meeting("stages", name="Semis", top=8)
    assert listed()["sheets"] == ["Semis, tables 1, 2"]  # their codes have ended


def test_the_sheet_of_a_table_that_is_broken_up_is_to_be_thrown_away(desk, meeting, listed, printing):
    meeting.present.set(desk.members[:6])
    leaver = seated_at(draw(meeting, last_game=1, size=3).sheets[1])[0]
    print_out(printing())
    desk.at_meeting("departures", member=str(leaver.pk), from_game=1)
    assert listed() == {"sheets": ["Game 1, table 1"], "seatings": ["Game 1"], "gone": ["Game 1, table 2"]}
    print_out(printing("?part=changed"))
    assert listed() is None


def test_the_printed_seatings_code_follows_a_corrected_date(desk, meeting, client, listed, printing):
    share_with_room(league=desk.league, shared=True, actor=None)
    desk.league.refresh_from_db()
    draw(meeting)
    print_out(printing())
    move_meeting(meeting=meeting, date=DAY.replace(day=6), actor=None)
    scanned = f"/leagues/{desk.league.pk}/tables/%s/?room={desk.league.room_secret}"
    assert ("March 6" in client.get(scanned % DAY).text, listed()) == (True, None)
    assert "may have been ended" not in client.get(scanned % "2026-01-01").text
    assert "may have been ended" in client.get(scanned % DAY + "x").text


@pytest.mark.django_db(transaction=True)
def test_an_open_page_follows_the_printer_and_the_room(browse, desk, meeting):
    first_game = draw(meeting).sheets[:2]
    page = browse("meeting_print", meeting.pk)
    with page.expect_response("**/printed/"):
        page.pdf()
    page.get_by_role("link", name="Back to the meeting").click()
    choices = [page.locator("#id_first_game"), page.locator("#from-game")]
    fill(*first_game)
    desk.at_meeting("arrivals", member=desk.ids[8], from_game=3)
    expect(page.locator("#outdated")).to_contain_text("Seating to print again: Game 3.", timeout=15_000)
    for choice in choices:
        expect(choice).to_have_value("2")
    page.get_by_text("Someone arrives or leaves", exact=True).click()
    choices[1].select_option("3")
    begin(sheets_of(meeting).waiting[0])
    expect(choices[0]).to_have_value("3", timeout=15_000)
    expect(choices[1]).to_have_value("3")
