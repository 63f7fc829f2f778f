"""Odile and Marc change one form at once. Nothing of Marc's goes, unless Odile is told that it will."""

import html
import re

import pytest
from django.test import Client
from django.urls import reverse

from games.models import ScoreSheet
from games.rules.sheets import from_rounds
from games.services.clubs.members import MemberEntry, change_member
from games.services.clubs.merging import merge_members
from tests.support.clubs import make_organiser, make_sheet
from tests.support.forms import Page

BY_ROUND = [[5, 4, 3], [3, 3, 3], [2, 2, 5], [0, 4, 4]]
ROUNDS = {f"hearts_{seat}_{index}": n for seat, own in enumerate(BY_ROUND) for index, n in enumerate(own)}
WHOLE = "The whole sheet: Léa Exemple 13, Noé Dupré 9, Zoé Lecœur 9, Hugo Modèle 14 → the sheet below"


@pytest.fixture
def league(run_club):
    return run_club[0]


@pytest.fixture
def members(run_club):
    return run_club[1]


@pytest.fixture
def both(client, league):
    marc = Client()
    marc.force_login(make_organiser(league.club, "marc"))
    return lambda name, *ids: [Page(who, reverse(f"admin:{name}", args=ids)) for who in (client, marc)]


@pytest.fixture
def sheet(league, members):
    return make_sheet(league, members[:4], [12, 9, 9, 14])


def losses(page):
    told = page.text.partition('class="losses"')[2].partition("</ul>")[0]
    assert bool(told) != ("has their changes and yours" in page.text)
    return [html.unescape(re.sub("<.*?>", "", line)) for line in re.findall("<li>(.*?)</li>", told)]


def scores():
    return ScoreSheet.objects.get().scores


def test_two_corrections_of_different_players_both_stay(both, sheet):
    odile, marc = both("sheet", sheet.pk)
    marc.press("Save", total_0=13)
    stopped = odile.press("Save", total_1=10)
    assert (losses(stopped), scores().totals) == ([], (13, 9, 9, 14))
    stopped.press("Save")
    assert scores().totals == (13, 10, 9, 14)


def test_a_cell_that_both_changed_is_named_and_the_rest_is_merged(both, sheet):
    odile, marc = both("sheet", sheet.pk)
    marc.press("Save", total_0=13, total_2=7, total_3=15)
    stopped = odile.press("Save", total_0=11, total_3=15)
    assert losses(stopped) == ["Léa Exemple · Hearts: 13 → 11"]
    both("sheet", sheet.pk)[1].press("Save", total_0=10)
    stopped = stopped.press("Save")
    assert losses(stopped) == ["Léa Exemple · Hearts: 10 → 11"]
    stopped.press("Save")
    assert scores().totals == (11, 9, 7, 15)


def test_rounds_of_one_player_are_merged(both, league, members):
    odile, marc = both("sheet", make_sheet(league, members[:4], from_rounds(BY_ROUND)).pk)
    marc.press("Save", hearts_0_0=2, hearts_1_2=0)
    stopped = odile.press("Save", hearts_0_1=0, hearts_1_2=2)
    assert losses(stopped) == ["Noé Dupré · R3 · Hearts: 0 → 2"]
    stopped.press("Save")
    assert scores().hearts[:2] == ((2, 0, 3), (3, 3, 2))


@pytest.mark.parametrize(
    "typed",
    [
        {"player_1": "Inès Fictif"},
        {"player_0": "Noé Dupré", "player_1": "Léa Exemple"},
        {"detail": "rounds", **ROUNDS},
    ],
    ids=["players", "seats", "detail"],
)
def test_where_cells_cannot_be_merged_all_that_will_be_undone_is_told(both, sheet, typed):
    odile, marc = both("sheet", sheet.pk)
    marc.press("Save", total_0=13)
    stopped = odile.press("Save", **typed)
    assert (losses(stopped), scores().totals[0]) == ([WHOLE], 13)
    stopped.press("Save")
    assert scores().totals[0] == 12


def test_a_score_never_passes_to_whoever_a_colleague_has_put_in_that_seat(both, sheet):
    odile, marc = both("sheet", sheet.pk)
    marc.press("Save", player_0="Inès Fictif")
    stopped = odile.press("Save", total_0=13)
    assert ("Inès Fictif 12" in losses(stopped)[0], stopped.value("player_0")) == (True, "Léa Exemple")


def test_a_look_at_another_tab_undoes_nothing(both, sheet):
    odile, marc = both("sheet", sheet.pk)
    marc.press("Save", total_0=13)
    odile.press("Save", detail="rounds", table=2).press("Save")
    assert (scores().totals[0], ScoreSheet.objects.get().table) == (13, 2)


def test_a_renamed_or_merged_member_is_the_same_player(both, sheet, members):
    odile, marc = both("sheet", sheet.pk)
    marc.press("Save", total_0=13)
    change_member(member=members[0], entry=MemberEntry("Léa Renommée"), actor=None)
    merge_members(keep=members[4], duplicate=members[1], actor=None)
    stopped = odile.press("Save", total_1=10)
    assert losses(stopped) == []
    stopped.press("Save")
    assert (scores().totals, sheet.lines.get(seat=1).member) == ((13, 10, 9, 14), members[4])


def test_a_drawn_sheet_that_both_fill_tells_where_they_differ(both, league, members):
    odile, marc = both("sheet", make_sheet(league, members[:3], None).pk)
    marc.press("Save", total_0=9, total_1=5, total_2=0)
    assert losses(odile.press("Save", total_0=9, total_1=6, total_2=0)) == ["Noé Dupré · Hearts: 5 → 6"]


def test_a_blank_sheet_tells_the_scores_of_the_one_that_took_its_table(both, league, members):
    odile, marc = both("sheet_entry", league.pk)
    typed = {f"player_{seat}": str(member) for seat, member in enumerate(members[:4])}
    typed |= {"total_1": 9, "total_2": 9, "total_3": 14}
    marc.press("Save", total_0=13, **typed)
    assert losses(odile.press("Save", total_0=12, **typed)) == [WHOLE]


def test_a_reason_given_with_no_change_is_kept_once_and_stops_nobody(both, sheet):
    odile, marc = both("sheet", sheet.pk)
    marc.press("Save", reason="Checked with the table")
    both("sheet", sheet.pk)[1].press("Save", reason="Checked with the table")
    assert [(entry.action, entry.reason) for entry in sheet.audit.filter(actor__username="marc")] == [
        ("sheet_noted", "Checked with the table")
    ]
    assert "Checked with the table" in both("sheet", sheet.pk)[0].text
    assert ": saved." in odile.press("Save", total_0=13).text


def test_any_other_form_names_the_field_that_both_changed(both, league):
    odile, marc = both("league_settings", league.pk)
    marc.press("Save", counting="best")
    (told,) = losses(odile.press("Save", counting="mean"))
    assert told.startswith("Points for the season: The sum of each player's best games → The mean")


def ages(*rows):
    parts = ("name", "born_from", "born_until")
    return {
        f"age_{index}_{part}": text
        for index, row in enumerate([*rows, *[("", "", "")] * (4 - len(rows))])
        for part, text in zip(parts, row, strict=True)
    }


JUNIOR, SENIOR = ("Junior", "2012-01-01", ""), ("Senior", "", "1960-12-31")
CADET, ELDER = ("Cadet", "2016-01-01", ""), ("Elder", "", "1945-12-31")
YOUNGER, OLDER = ("Junior", "2013-01-01", ""), ("Senior", "", "1955-12-31")


@pytest.mark.parametrize(
    ("marcs", "odiles", "told", "saved"),
    [
        ([YOUNGER, SENIOR], [JUNIOR, OLDER], [], [YOUNGER, OLDER]),
        ([JUNIOR, SENIOR, CADET], [JUNIOR, SENIOR, ELDER], [], [JUNIOR, SENIOR, CADET, ELDER]),
        ([SENIOR], [JUNIOR, OLDER, CADET, ELDER], [], [OLDER, CADET, ELDER]),
        ([("U15", *JUNIOR[1:]), SENIOR], [YOUNGER, SENIOR], [], [("U15", *YOUNGER[1:]), SENIOR]),
        (
            [YOUNGER, SENIOR],
            [SENIOR],
            ["Junior · Born from: Jan. 1, 2013 → —"],
            [SENIOR],
        ),
        (
            [JUNIOR],
            [JUNIOR, OLDER],
            ["Category: — → Senior", "Senior · Born until: — → Dec. 31, 1955"],
            [JUNIOR, OLDER],
        ),
    ],
    ids=["two rows", "both add", "rows move up", "renamed", "she removes", "he removes"],
)
def test_age_categories_are_merged(both, league, marcs, odiles, told, saved):
    both("league_settings", league.pk)[0].press("Save", **ages(JUNIOR, SENIOR))
    odile, marc = both("league_settings", league.pk)
    marc.press("Save", **ages(*marcs))
    stopped = odile.press("Save", **ages(*odiles))
    assert losses(stopped) == told
    stopped.press("Save")
    league.refresh_from_db()
    stored = [
        (rule["name"], rule["born_from"] or "", rule["born_until"] or "") for rule in league.age_categories
    ]
    assert stored == saved
