"""Two organisers at once: Odile leaves a page open, and Marc changes things meanwhile."""

from datetime import date
from decimal import Decimal

import pytest
from django.test import Client
from django.urls import reverse

from games.admin.urls import FOR_STAFF
from games.models import ScoreSheet, User
from games.queries.play.deck import current_heads
from games.services.clubs.adjustments import add_adjustment
from games.services.clubs.meetings.dates import open_meeting
from games.services.clubs.meetings.roll_call import call_roll
from tests.admin.walking import address, fill_club
from tests.support.clubs import DAY, make_organiser, make_sheet
from tests.support.forms import Page

BOX = "this changed while your page was open"
TOTALS = {"total_0": 9, "total_1": 5, "total_2": 0}
# These add something, or send only what changed, so they can't undo anyone's work.
UNDO_NOTHING = {
    *("password_change", "account_reset", "club_new", "club_invite", "members_add", "league_new"),
    "recovery_code",
    *("player_reset_name", "player_bar", "player_unbar", "complaint_close", "complaint_reopen"),
    *(
        "adjustments",
        "meetings",
        "meeting_tick",
        "join_answer",
        "meeting_printed",
        "entries",
        "key_new",
        "key_revoke",
        "backup",
        "operator",
        "wifi_open",
        "wifi_close",
        "game_end",
    ),
}


@pytest.fixture
def league(run_club):
    return run_club[0]


@pytest.fixture
def members(run_club):
    return run_club[1]


@pytest.fixture
def both(client, league):
    """Opens one page for Odile and for Marc."""
    marc = Client()
    marc.force_login(make_organiser(league.club, "marc"))
    return lambda name, *ids: [Page(who, reverse(f"admin:{name}", args=ids)) for who in (client, marc)]


def box_of(page):
    assert BOX in page.text
    return page.text.partition(BOX)[2].partition("</section>")[0]


def test_every_form_and_button_of_the_admin_is_checked_or_can_undo_nothing(client, db):
    filled = fill_club("Ours", "odile")
    client.force_login(User.objects.create_superuser("root"))
    routes = {address(route, filled.rows): route for route in FOR_STAFF}
    met = set()
    for path, route in routes.items():
        if route.callback.__module__.startswith("games.admin.spreadsheets"):
            continue  # an import is checked against its preview instead
        if route.name == "club_download":
            continue  # a zip
        page = Page(client, path)
        for form in page.forms:
            target = routes.get(form["action"].partition("#")[0].partition("?")[0])
            if target and "csrfmiddlewaretoken" in form["values"] and target.name not in UNDO_NOTHING:
                assert "seen" in form["values"], (path, target.name)
                assert hasattr(target.callback, "concern"), target.name
                met.add(target.name)
    assert met > {"sheet_entry", "sheet_void", "member", "league_settings", "meeting_roll_call", "deck"}


def test_a_change_of_name_does_not_undo_a_change_of_scoring(both, league):
    odile, marc = both("league_settings", league.pk)
    marc.press("Save", scoring="hearts")
    stopped = odile.press("Save", name="Coupe")
    assert all(told in box_of(stopped) for told in ("marc", "Points for one game", "Hearts: the game"))
    league.refresh_from_db()
    assert (league.name, stopped.value("name"), stopped.value("scoring")) == (
        "Saison 2026",
        "Coupe",
        "hearts",
    )
    assert BOX not in stopped.press("Save").text
    league.refresh_from_db()
    assert (league.name, league.scoring) == ("Coupe", "hearts")


def test_a_members_page_erases_no_number_or_birth_date(both, members):
    odile, marc = both("member", members[0].pk)
    marc.press("Save", number="42", birth_date="2014-07-01")
    odile.press("Save", name="Léa Renommée").press("Save")
    members[0].refresh_from_db()
    assert (members[0].name, members[0].number, members[0].birth_date) == (
        "Léa Renommée",
        "42",
        date(2014, 7, 1),
    )


def test_a_change_to_something_else_stops_nobody(both, league, members):
    odile, _ = both("member", members[0].pk)
    both("member", members[1].pk)[1].press("Save", number="42")
    make_sheet(league, members[:3], [9, 5, 0])
    assert "Saved." in odile.press("Save", number="7").text


def test_a_corrected_score_does_not_undo_a_move_to_another_date_and_table(both, league, members):
    sheet = make_sheet(league, members[:3], [9, 5, 0])
    odile, marc = both("sheet", sheet.pk)
    marc.press("Save", date="2026-03-12", table=4, reason="Wrong week")
    stopped = odile.press("Save", total_2=2)
    assert all(told in box_of(stopped) for told in ("March 12, 2026, game 1, table 4", "marc", "Wrong week"))
    stopped.press("Save")
    sheet.refresh_from_db()
    assert (sheet.date, sheet.table, sheet.scores.totals) == (date(2026, 3, 12), 4, (9, 5, 2))
    assert [meeting.date for meeting in league.meetings.all()] == [sheet.date]


def test_this_table_did_not_play_does_not_void_a_result_entered_meanwhile(both, league, members):
    sheet = make_sheet(league, members[:3], None)
    odile, marc = both("sheet", sheet.pk)
    marc.press("Save", **TOTALS)
    stopped = odile.press("This table didn't play")
    assert "Sheet entered" in box_of(stopped)
    assert ScoreSheet.objects.get().status == "filled"
    assert "no longer counts" in stopped.press("Void this sheet", reason="Typed twice").text
    assert sheet.audit.first().reason == "Typed twice"


def test_a_sheet_voided_while_it_was_edited_can_be_restored_with_the_edit(both, league, members):
    sheet = make_sheet(league, members[:3], [9, 5, 0])
    odile, marc = both("sheet", sheet.pk)
    marc.press("Void this sheet")
    stopped = odile.press("Save", total_2=2)
    assert "restore the sheet" in box_of(stopped)
    stopped.press("Save")
    sheet.refresh_from_db()
    assert (sheet.status, sheet.scores.totals) == ("filled", (9, 5, 2))


def test_a_sheet_typed_during_a_redraw_takes_its_table_once_that_is_told(both, league, members):
    meeting = open_meeting(league=league, date=DAY)
    call_roll(meeting=meeting, arrived=[member.pk for member in members])
    sheet = make_sheet(league, members[:3], None)
    odile, _ = both("sheet", sheet.pk)
    both("meeting", meeting.pk)[1].press("Redraw the tables", action="draw", size=6, last_game=1)
    stopped = odile.press("Save", **TOTALS)
    assert "Tables changed" in box_of(stopped)
    stopped.press("Save")
    saved = ScoreSheet.objects.get()
    assert ([line.member for line in saved.lines.all()], saved.scores.totals) == (members[:3], (9, 5, 0))


def test_two_blank_sheets_for_one_table_never_replace_each_other_unasked(both, league, members):
    odile, marc = both("sheet_entry", league.pk)
    names = [
        {f"player_{seat}": str(member) for seat, member in enumerate(three)}
        for three in (members[:3], members[3:])
    ]
    marc.press("Save", **TOTALS, **names[0])
    stopped = odile.press("Save", **TOTALS, **names[1])
    assert "change the table's number" in box_of(stopped)
    stopped.press("Save", table=2)
    assert [sheet.lines.first().member for sheet in league.sheets.all()] == [members[0], members[3]]


def test_a_button_on_a_stale_page_does_nothing_until_it_is_pressed_again(both, league, members):
    adjustment = add_adjustment(
        league=league, member=members[0], points=Decimal("-12.5"), reason="Late", actor=None
    )
    odile, marc = both("adjustments", league.pk)
    marc.press("Void").press("Restore")
    stopped = odile.press("Void")
    adjustment.refresh_from_db()
    assert ("Adjustment restored" in box_of(stopped), adjustment.is_void) == (True, False)
    assert BOX not in stopped.press("Void").text
    adjustment.refresh_from_db()
    assert adjustment.is_void


def test_a_form_sent_again_after_its_answer_was_lost_is_no_conflict(both, league):
    odile, _ = both("league_settings", league.pk)
    odile.press("Save", name="Coupe")
    again = odile.press("Save", name="Coupe")
    assert ("This was already done." in again.text, BOX in again.text) == (True, False)


def test_two_superusers_correct_the_deck(db):
    clients = Client(), Client()
    for name, client in zip(("odile", "marc"), clients, strict=True):
        client.force_login(User.objects.create_superuser(name))
    odile, marc = (Page(client, "/admin/deck/") for client in clients)
    marc.press("Save", card_1=5)
    stopped = odile.press("Save", card_2=5)
    assert "1: 5" in box_of(stopped)
    stopped.press("Save")
    assert current_heads()[:2] == (5, 5)
