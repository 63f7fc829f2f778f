"""A league that comes back from its workbook, and one of which only the ranking is left."""

from decimal import Decimal

import pytest
from django.utils import translation

from games.models import League
from games.queries.clubs.exports import league_tabs, results_table, scoring_settings, standings_table
from games.queries.clubs.standings import league_standings
from games.services.clubs.adjustments import add_adjustment, void_adjustment
from games.services.clubs.imports.plans import ImportRefused
from games.services.clubs.imports.results import import_results
from games.services.clubs.imports.standings import import_standings
from games.services.clubs.imports.undoing import undo_import
from games.services.clubs.leagues import close_league
from games.spreadsheets.writing import write_xlsx
from tests.support.clubs import DAY, NAMES, make_league, make_sheet
from tests.support.spreadsheets import csv_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def league():
    league, members = make_league()
    league.points_by_place = {str(size): ["7.5", *map(str, range(size - 1, 0, -1))] for size in (3, 4, 5, 6)}
    league.scoring, league.counting, league.best_games, league.tie_breaks = "custom", "best", 1, []
    league.save()
    make_sheet(league, members[:4], [9, 5, 5, 0])
    make_sheet(league, members[2:5], [9, 2, 0], game=2)
    for member, points in ((1, "-2.25"), (1, "-2.25"), (5, "10"), (0, "99")):
        last = add_adjustment(
            league=league, member=members[member], points=Decimal(points), reason="=Cake", actor=None
        )
    void_adjustment(adjustment=last, actor=None)
    league.adjustments.update(date=DAY)
    return league


def workbook(league, language="en", change=lambda tabs: tabs):
    with translation.override(language):
        return write_xlsx(results_table(league), *change(league_tabs(league)))


def standings(league):
    return [(line.rank, line.member.name, line.points) for line in league_standings(league)]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_workbook_brings_its_league_back_whole_and_an_undo_takes_all_of_it_away(league, language):
    copy = make_league(club_name="Copy", names=[])[0]
    assert import_results(league=copy, data=workbook(league, language), create=True).notes.warnings == []
    assert (standings(copy), scoring_settings(copy)) == (standings(league), scoring_settings(league))
    assert set(copy.adjustments.values_list("date", "reason")) == {(DAY, "=Cake")}
    undo_import(record=copy.club.imports.get(), actor=None)
    copy.refresh_from_db()
    assert (copy.adjustments.count(), copy.club.members.count()) == (0, 0)
    assert scoring_settings(copy) == scoring_settings(League())


def test_an_old_workbook_undoes_nothing_that_was_decided_since(league):
    data = workbook(league)
    void_adjustment(adjustment=league.adjustments.get(points=10), actor=None)
    league.counting = "sum"
    league.save()
    plan = import_results(league=league, data=data, create=False)
    assert list(plan.effects()) == []
    assert "keeps its own" in plan.notes.warnings[0].text


@pytest.mark.parametrize(
    "row", [("scoring", "luck"), ("best_games", "0"), ("points_3", "1 2"), ("colour", "red")]
)
def test_a_setting_that_cannot_be_is_refused_at_its_row(league, row):
    data = workbook(league, change=lambda tabs: [tabs[0]._replace(rows=[row])])
    with pytest.raises(ImportRefused) as raised:
        import_results(league=league, data=data, create=False)
    assert str(raised.value.plan.notes.errors[0]).startswith("tab “Scoring”, row 2: ")


def keep(club, rows, name="2023"):
    return import_standings(
        club=club, league_name=name, data=csv_of([["name", "points"], *rows]), create=True
    )


def test_a_ranking_makes_a_closed_league_with_no_sheet_and_moves_no_rating(league):
    before = league_standings(league)
    for _twice in range(2):
        keep(league.club, [[NAMES[0], 5], ["Ana", 40.5], [NAMES[1], 5]])
    past = league.club.leagues.get(name="2023")
    assert standings(past) == [(1, "Ana", Decimal("40.5")), (2, NAMES[0], 5), (2, NAMES[1], 5)]
    assert (past.is_closed, past.sheets.count(), league.club.imports.count()) == (True, 0, 1)
    assert league_standings(league) == before


def test_an_empty_rank_at_the_top_gets_a_warning(league):
    data = csv_of([["rank", "name", "points"], ["", "Ana", 9], [2, "Bob", 5], ["NC", "Cyd", 1]])
    plan = import_standings(club=league.club, league_name="2023", data=data, create=True)
    assert [(note.place.row, "unranked" in note.text) for note in plan.notes.warnings] == [(2, True)]


def test_our_own_export_of_standings_is_a_ranking(league):
    import_standings(
        club=league.club, league_name="Copy", data=write_xlsx(standings_table(league)), create=False
    )
    assert standings(league.club.leagues.get(name="Copy")) == standings(league)


def test_a_ranking_is_corrected_by_reopening_its_league_and_that_can_be_undone(league):
    keep(league.club, [["Ana", 5]])
    with pytest.raises(ImportRefused):
        keep(league.club, [["Ana", 6]])
    close_league(league=(past := league.club.leagues.get(name="2023")), closed=False, actor=None)
    keep(league.club, [["Ana", 6]])
    undo_import(record=league.club.imports.first(), actor=None)
    assert list(past.final_standings.values_list("points", flat=True)) == [5]


@pytest.mark.parametrize(
    ("rows", "name", "told"),
    [([["Ana", 5], ["ANA", 2]], "2023", "also on row 2"), ([["Ana", 5]], "Saison 2026", "of its own")],
)
def test_a_name_ranked_twice_or_a_league_with_results_is_refused(league, rows, name, told):
    with pytest.raises(ImportRefused) as raised:
        keep(league.club, rows, name)
    assert told in raised.value.plan.notes.errors[0].text
