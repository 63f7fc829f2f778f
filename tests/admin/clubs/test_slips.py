"""What is probably a slip is asked about, and what is right can be done."""

import re
from datetime import timedelta
from decimal import Decimal
from html import unescape

import pytest
from django.urls import reverse

from games.models import ScoreSheet, User
from games.rules.sheets import from_rounds
from games.services.accounts.profiles import erase_player
from games.services.clubs.adjustments import add_adjustment
from games.services.clubs.anonymising import anonymise_member
from games.services.clubs.leagues import create_league, set_league_options
from games.services.clubs.meetings.dates import move_meeting
from games.services.clubs.meetings.seating import Chair, swap_players
from tests.support.clubs import DAY, make_sheet
from tests.support.forms import Page
from tests.support.league_games import MOVES_OF_THREE, go_online, play_moves, start_league_game


@pytest.fixture
def league(run_club):
    return run_club[0]


@pytest.fixture
def members(run_club):
    return run_club[1]


@pytest.fixture
def visit(client):
    return lambda name, *ids: Page(client, reverse(f"admin:{name}", args=ids))


def test_saving_under_totals_keeps_the_rounds_or_asks(visit, league, members):
    scores = from_rounds([[2, 3], [5, 0], [0, 0]])
    sheet = make_sheet(league, members[:3], scores)
    visit("sheet", sheet.pk).press("Save", detail="totals")
    assert ScoreSheet.objects.get().scores == scores
    asked = visit("sheet", sheet.pk).press("Save", detail="totals", total_0=9)
    assert ("under another tab" in asked.text, ScoreSheet.objects.get().scores) == (True, scores)
    asked.press("Save", **{"sure less detail": "on"})
    assert (ScoreSheet.objects.get().scores.totals, ScoreSheet.objects.get().rounds) == ((9, 5, 0), 3)


def test_a_far_year_is_asked_about_and_its_meeting_goes_with_the_correction(visit, league, members):
    far = league.club.today() + timedelta(days=36 * 365)
    sheet = make_sheet(league, members[:3], [9, 5, 0])
    asked = visit("sheet", sheet.pk).press("Save", date=far)
    assert ("Check the year" in asked.text, ScoreSheet.objects.get().date) == (True, DAY)
    assert "Check the year" in visit("meetings", league.pk).press("New meeting", date=far).text
    asked.press("Save", **{f"sure {far}": "on"})
    assert league.meetings.get().date == far


def test_names_that_may_be_one_person_are_asked_about(visit, league):
    pasted = "Léa Simon\nLéa Simon\nMartin Thomas\nThomas Martin\nNoé Dupré"
    asked = visit("members_add", league.club_id).press("Add them", names=pasted)
    assert (asked.text.count("higher in this list"), asked.text.count("who is in the club")) == (2, 1)
    assert league.club.members.count() == 6
    assert "3 members added" in asked.press("Add them", **{"who_3_martin-thomas": "other"}).text
    assert league.club.members.filter(name__contains="Thomas").exclude(number="").count() == 2


@pytest.mark.parametrize("name", ["#N/A", "L\ufffda Simon"])
def test_a_name_that_an_import_would_refuse_is_refused_here(visit, league, name):
    assert "has lost a letter" in visit("members_add", league.club_id).press("Add them", names=name).text


def test_public_names_are_seen_and_set_before_publishing(visit, client, league, members):
    visit("members_add", league.club_id).press("Add them", names="Durand Manon", surnames_first="on")
    page = visit("public_names", league.pk)
    assert all(name in page.text for name in ("Manon D.", "Léa E.", "Noé D."))
    make_sheet(league, members[:3], [9, 5, 0])
    page.press("Publish", publish="", **{f"name_{members[0].pk}": "Cabri"})
    lines = client.get(f"/api/v1/leagues/{league.pk}/standings/").json()["results"]
    assert [line["player"]["name"] for line in lines] == ["Cabri", "Noé D.", "Zoé L."]


def test_home_follows_the_league_in_use_and_offers_the_others(visit, client, league, members):
    make_sheet(league, members[:3], [9, 5, 0])
    old = create_league(club=league.club, name="Last season")
    make_sheet(old, members[:3], [9, 5, 0], day=DAY - timedelta(days=200))
    home = visit("club", league.club_id)
    assert str(league.pk) in home.form("Start tonight's meeting")["action"]
    assert f"?league={old.pk}" in home.text
    assert (
        str(old.pk)
        in Page(client, f"{home.address}?league={old.pk}").form("Start tonight's meeting")["action"]
    )
    assert f'href="{home.address}?league={old.pk}"' in visit("league", old.pk).text  # its Home tab


def test_a_printed_code_follows_its_meeting_and_tells_of_other_players(visit, client, league, members):
    set_league_options(league=league, actor=None, pads="off")  # else the code is a pad's
    first, second = make_sheet(league, members[:3], None), make_sheet(league, members[3:], None, table=2)
    meeting = league.meetings.get()
    code = unescape(
        re.search(r'class="code" href="http://testserver([^"]+)', visit("meeting_print", meeting.pk).text)[1]
    )
    move_meeting(meeting=meeting, date=DAY + timedelta(days=1), actor=None)
    for printed in (code, code.partition("&who=")[0]):
        assert Page(client, printed).value("sheet") == str(first.pk)
    swap_players(meeting=meeting, one=Chair(first.pk, members[0].pk), other=Chair(second.pk, members[3].pk))
    opened = Page(client, code)
    assert ("have changed since the paper" in opened.text, opened.value("player_0")) == (True, "")
    typed = {f"player_{seat}": str(members[seat]) for seat in range(3)} | {
        f"total_{seat}": 2 for seat in range(3)
    }
    opened.press("Save", **typed)
    assert ScoreSheet.objects.get(pk=first.pk).status == "filled"


def test_an_anonymised_members_online_name_leaves_the_clubs_games(visit, league, members):
    game = play_moves(start_league_game(league, members[:3]), MOVES_OF_THREE)
    anonymise_member(member=members[0], actor=None)
    for page in (visit("club_games", league.club_id), visit("game", game.id)):
        assert ("Pseudo" in page.text, "Léa" in page.text, "Noé Dupré" in page.text) == (False, False, True)


def test_home_tells_of_a_member_who_deleted_their_online_account(visit, league, members):
    erase_player(player_id=go_online(members[0]).player.pk)
    assert "Léa Exemple deleted their online account" in visit("club", league.club_id).text


def test_two_thousand_players_can_be_ticked_without_scripts(client, league, members):
    make_sheet(league, members[:3], None)
    ticks = {"here": [str(members[0].pk)] * 2000, "action": "save"}
    assert (
        client.post(reverse("admin:meeting_roll_call", args=[league.meetings.get().pk]), ticks).status_code
        == 302
    )


def test_french_dates_and_points_are_written_as_in_france(visit, client, league, members):
    client.cookies["django_language"] = "fr"
    make_sheet(league, members[:3], [9, 5, 0], day=DAY.replace(month=2, day=1))
    assert "Dimanche 1er février 2026" in visit("meetings", league.pk).text
    assert "<b>100</b>" in visit("league", league.pk).text
    add_adjustment(league=league, member=members[0], points=Decimal("-12.5"), reason="Retard", actor=None)
    assert all(points in visit("league", league.pk).text for points in ("<b>87,50</b>", "<b>50,00</b>"))
    assert "-12,50" in visit("club_history", league.club_id).text


def test_accounts_are_found_without_their_accents(client, db):
    client.force_login(User.objects.create_superuser("Hélène"))
    assert len(client.get("/admin/accounts/?q=helene").context["page"].rows) == 1
