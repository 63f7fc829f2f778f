"""A sign-up list, and a tournament that comes back from its workbook."""

import pytest
from django.utils import translation

from games.errors import Refusal
from games.models import League
from games.queries.clubs.exports import league_tabs, lost_in_csv, results_table
from games.queries.clubs.standings import league_standings
from games.services.clubs.demo import fill_demo
from games.services.clubs.entries import change_entry
from games.services.clubs.identity import anonymise_member, merge_members
from games.services.clubs.imports.plans import ImportRefused
from games.services.clubs.imports.players import import_players
from games.services.clubs.imports.results import import_results
from games.services.clubs.imports.undoing import undo_import
from games.services.clubs.leagues import close_league, set_league_options
from games.spreadsheets.writing import write_xlsx
from tests.support.clubs import NAMES, make_league
from tests.support.spreadsheets import csv_of

pytestmark = pytest.mark.django_db

SIGN_UPS = csv_of(
    [
        ["Horodateur", "Quel est votre nom complet ?", "Catégorie", "Nom de votre équipe"],
        ["2025-01-01", NAMES[0], "Junior; Famille", "Les Biques"],
        ["2025-01-02", "Zoé Nouvelle", "junior", "les biques"],
        ["2025-01-03", "Yann Seul", "", "Aucune"],
    ]
)


@pytest.fixture
def league():
    league = make_league()[0]
    set_league_options(league=league, actor=None, kind="tournament")
    return league


def sign_up(league, data=SIGN_UPS):
    return import_players(club=league.club, league=league, data=data, create=True)


def entries(league):
    return {e.member.name: (e.categories, e.team, e.member.is_active) for e in league.entries.all()}


def test_a_sign_up_list_brings_categories_and_teams_and_keeps_newcomers_out_of_the_roll_call(league):
    sign_up(league)
    assert entries(league) == {
        NAMES[0]: (["Junior", "Famille"], "Les Biques", True),
        "Zoé Nouvelle": (["Junior"], "Les Biques", False),
        "Yann Seul": ([], "", False),
    }
    assert list(sign_up(league).effects()) == []


def test_a_later_list_erases_nothing_and_brings_back_nobody_who_withdrew(league):
    sign_up(league)
    change_entry(league=league, member=league.club.members.get(name=NAMES[0]), actor=None, is_withdrawn=True)
    sign_up(league, csv_of([["name", "category", "team"], [NAMES[0], "", "Les Boucs"]]))
    assert entries(league)[NAMES[0]][:2] == (["Junior", "Famille"], "Les Boucs")
    assert league.entries.get(is_withdrawn=True).member.name == NAMES[0]


def test_undoing_a_sign_up_list_leaves_only_what_was_changed_since(league):
    sign_up(league)
    change_entry(league=league, member=league.club.members.get(name="Yann Seul"), actor=None, team="Solo")
    assert undo_import(record=league.club.imports.get(), actor=None) == 1
    assert entries(league) == {"Yann Seul": ([], "Solo", False)}
    assert league.club.members.count() == len(NAMES) + 1


def test_an_undo_spares_the_entry_that_a_duplicate_was_merged_into_and_takes_an_anonymised_one(league):
    member = league.club.members.get
    change_entry(
        league=league, member=member(name=NAMES[1]), actor=None, categories=["Junior"], team="Les Biques"
    )
    sign_up(
        league,
        csv_of(
            [
                ["name", "category", "team"],
                *([n, "Junior", "Les Biques"] for n in ("Zoé Nouvelle", "Yann Seul")),
            ]
        ),
    )
    merge_members(keep=member(name=NAMES[1]), duplicate=member(name="Zoé Nouvelle"), actor=None)
    anonymise_member(member=member(name="Yann Seul"), actor=None)
    undo_import(record=league.club.imports.get(), actor=None)
    assert entries(league) == {NAMES[1]: (["Junior"], "Les Biques", True)}


def test_a_sign_up_list_is_refused_whole_for_a_bad_team_or_a_closed_league(league):
    with pytest.raises(ImportRefused) as refused:
        sign_up(league, csv_of([["name", "team"], ["Zoé Nouvelle", "A"], [NAMES[0], "x" * 61]]))
    assert [(note.place.row, "60" in note.text) for note in refused.value.plan.notes.errors] == [(3, True)]
    close_league(league=league, closed=True, actor=None)
    with pytest.raises(Refusal, match="closed"):
        sign_up(league)
    assert (league.entries.count(), league.club.members.count()) == (0, len(NAMES))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_workbook_brings_a_tournament_back_with_its_entries_and_stages(language):
    fill_demo()
    played, copy = League.objects.get(kind="tournament"), make_league(club_name="Copy", names=[])[0]
    with translation.override(language):
        data = write_xlsx(results_table(played), *league_tabs(played))
    assert import_results(league=copy, data=data, create=True).notes.warnings == []
    ranks = [
        [(line.rank, line.member.name, line.points) for line in league_standings(x)] for x in (played, copy)
    ]
    assert ranks[0] == ranks[1]
    assert league_tabs(copy) == league_tabs(played)
    assert "entries, stages" in lost_in_csv(copy)
    assert list(import_results(league=copy, data=data, create=False).effects()) == []
    undo_import(record=copy.club.imports.get(), actor=None)
    assert (copy.entries.count(), copy.meetings.count(), copy.club.members.count()) == (0, 0, 0)
