"""Under public names, each player can still find themselves."""

from playwright.sync_api import expect

from games.services.clubs.leagues import publish_league
from games.services.clubs.members import MemberEntry, add_members
from tests.support.clubs import make_league, make_organiser
from tests.support.meetings import draw, make_meeting

NAMES = ["Marie Dupont", "Marie Durand", "Chloé Durand", "Chloé Martin", "Anne de la Motte"]
FOUND = {
    "chloe durand": ["Chloé D."],
    "Durand Chloé": ["Chloé D."],
    "chl": ["Chloé D.", "Chloé M.", "C. N."],
    "anne de la motte": ["Anne M."],
    "marie dupont": ["Marie D. (1)", "Marie D. (2)"],
    "noe chevalier": ["C. N."],
    "xavier durand": [],
}


def seat_them():
    league, members = make_league(names=NAMES)
    members += add_members(club=league.club, entries=[MemberEntry("CHEVALIER NOÉ")])
    meeting = make_meeting(league, members, league.club.today())
    draw(meeting, last_game=1)
    return meeting


def test_a_whole_name_finds_its_table_though_the_page_has_no_surname(scan, transactional_db):
    league = seat_them().league
    publish_league(league=league, published=True, actor=None)
    page = scan(f"/leagues/{league.pk}/tables/").page
    assert "durand" not in page.content().lower()
    for typed, names in FOUND.items():
        page.get_by_role("searchbox").fill(typed)
        assert sorted(page.locator("#people button:visible").all_inner_texts()) == sorted(names), typed
    expect(page.locator("#nobody")).to_be_visible()


def test_the_printed_sheets_and_seating_give_the_numbers_that_phones_show(client, db):
    meeting = seat_them()
    client.force_login(make_organiser(meeting.league.club))
    for part in ("sheets", "seating"):
        paper = client.get(f"/admin/meetings/{meeting.pk}/print/?part={part}").text
        assert paper.count("Marie Dupont · Marie D. (1)") == paper.count("Marie Durand · Marie D. (2)") == 1
        assert "Chloé D." not in paper
