import pytest

from games.services.clubs.clubs import find_club
from games.services.clubs.imports.results import plan_results
from games.services.clubs.leagues import find_league
from games.spreadsheets.formats import budget
from tests.support.spreadsheets import FIRST, HEADER, ROWS, csv_of


@pytest.fixture
def league(db):
    return find_league(club=find_club(name="Club", create=True), name="Season", create=True)


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_CPU_SECONDS", "too long"), ("MAX_MEMORY", "too much memory")]
)
def test_a_plan_that_spends_its_budget_refuses_the_file_with_the_cause(league, monkeypatch, limit, cause):
    monkeypatch.setattr(budget, limit, -(10**9))
    (error,) = plan_results(league=league, data=csv_of([HEADER, *ROWS]), create=True).notes.errors
    assert cause in error.text


def test_checking_stops_after_a_thousand_errors_and_says_where(league):
    rows = (
        [FIRST, game, table, "Ana", 4]
        for game in range(1, 11)
        for table in range(1, 61)
        for _seat in range(3)
    )
    notes = plan_results(league=league, data=csv_of([HEADER, *rows]), create=True).notes
    assert len(notes.errors) == 1000
    assert [note.place.row for note in notes.warnings if "not checked" in note.text] == [1502]
