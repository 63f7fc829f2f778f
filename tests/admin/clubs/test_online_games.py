"""An organiser deals with what online games report."""

from uuid import uuid4

import pytest
from django.urls import reverse

from games.errors import Refusal
from games.models.play.moves import By
from games.queries.clubs.standings import league_standings
from games.services.clubs.imports.standings import plan_standings
from games.services.clubs.leagues import amend_league
from games.services.clubs.pads import type_on_pad
from games.services.clubs.sheets import restore_sheet, void_sheet
from tests.support.clubs import make_sheet
from tests.support.forms import Page
from tests.support.league_games import MOVES_OF_THREE, play_moves, start_league_game


@pytest.fixture
def report(run_club):
    league, members = run_club
    return make_sheet(league, members[:3], [9, 5, 0], online_id=uuid4(), is_reported=True, forfeits=[0])


def page(client, name, row):
    return Page(client, reverse(f"admin:{name}", args=[row.pk]))


def winners(league):
    return [line.member.name for line in league_standings(league) if line.wins]


def test_home_lists_a_pads_report_and_an_online_games_until_they_are_approved(client, run_club, report):
    league, members = run_club
    drawn = make_sheet(league, members[3:], None)
    type_on_pad(sheet=drawn, lines=[{"hearts": own} for own in (2, 0, 9)], version=1, done=True)
    home = page(client, "club", league.club)
    assert ("2 reports to approve" in home.text, "sheet to enter" in home.text, winners(league)) == (
        True,
        False,
        [],
    )
    after = home.press("Approve all")
    assert ("2 reports approved" in after.text, "to approve" in after.text) == (True, False)
    assert sorted(winners(league)) == ["Chloé Machin", "Noé Dupré"]


def test_a_page_left_open_cannot_approve_what_a_colleague_has_voided(client, run_club, report):
    home = page(client, "club", run_club[0].club)
    void_sheet(sheet=report, actor=None)
    assert "Sheet voided" in home.press("Approve").text
    assert winners(run_club[0]) == []


def test_lifting_a_forfeit_approves_nothing_and_is_in_the_history(client, run_club, report):
    lifted = page(client, "sheet", report).press("Lift the forfeit")
    assert ("Forfeit lifted" in lifted.text, winners(run_club[0])) == (True, [])
    lifted.press("Approve")
    assert winners(run_club[0]) == ["Léa Exemple"]


def test_a_game_that_all_forfeited_is_restored_only_once_a_forfeit_is_lifted(client, run_club):
    league, members = run_club
    play_moves(start_league_game(league, members[:3]), MOVES_OF_THREE, lambda _seat: By.CLOCK)
    with pytest.raises(Refusal, match="Every player forfeited"):
        restore_sheet(sheet=league.sheets.get(), actor=None)
    page(client, "sheet", league.sheets.get()).press("Lift the forfeit").press("Restore this sheet")
    assert winners(league) == ["Léa Exemple"]


@pytest.mark.parametrize(
    ("name", "button"), [("league_settings", "Close the league"), ("prizes", "No final: close the league")]
)
def test_closing_names_the_reports_that_wait_before_and_after(client, run_club, report, name, button):
    amend_league(league=run_club[0], actor=None, kind="tournament")
    named = "Online game 1, March 5, 2026 (Léa Exemple, Noé Dupré, Zoé Lecœur)"
    before = page(client, name, run_club[0])
    assert named in before.text
    assert named in before.press(button).text


def test_a_ranking_that_would_close_the_league_names_the_reports_that_wait(run_club, report):
    league = run_club[0]
    data = "rank,name,points\n1,Léa Exemple,12".encode()
    plan = plan_standings(club=league.club, league_name=league.name, data=data, create=False)
    assert "1 report hasn't been approved" in " ".join(map(str, plan.notes.warnings))


def test_trust_is_chosen_in_the_settings_and_leaves_earlier_reports_waiting(client, run_club, report):
    league = run_club[0]
    page(client, "league_settings", league).press("Save", online_games="trust")
    league.refresh_from_db()
    assert (league.online_games, winners(league)) == ("trust", [])
