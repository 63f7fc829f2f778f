import io
from datetime import date, datetime
from uuid import uuid4

import openpyxl
import pytest
from django.utils import translation

from games.queries.clubs.exports import (
    members_table,
    players_template,
    results_table,
    results_template,
    standings_table,
)
from games.queries.clubs.standings import league_standings
from games.rules.sheets import from_bets, from_rounds
from games.services.clubs.imports.players import import_players
from games.services.clubs.imports.results import import_results
from games.services.clubs.members import MemberEntry, add_members
from games.services.clubs.sheets import void_sheet
from games.spreadsheets.writing import FORMATS, write_csv, write_xlsx
from tests.support.clubs import DAY, make_league, make_sheet

pytestmark = pytest.mark.django_db
every_export = pytest.mark.parametrize(
    ("kind", "language"), [(k, lang) for k in FORMATS for lang in ("en", "fr")]
)
AWKWARD_NAMES = ["=1+1", "'@home", "-Zoé; +2", 'Bœuf, "Anaïs"', "_x0041_", "007", "李 😀", "+33", "Nom"]


@pytest.fixture
def league():
    """Every kind of sheet and of member."""
    league, named = make_league(names=AWKWARD_NAMES)
    entries = [
        MemberEntry("Léa Roux", "007", date(2015, 2, 3)),
        MemberEntry("Roux Léa"),
        MemberEntry("Hugo", is_visitor=True),
    ]
    others = add_members(club=league.club, entries=entries)
    make_sheet(league, named[:6], [0, 2, 3, 3, 4, 9])
    make_sheet(league, [*others, named[6]], from_rounds([[2, 5], [0, 0], [4, 4], [3, 0]]), table=2)
    make_sheet(league, named[6:], from_bets([[(0, 0)], [(1, 10)], [(11, 30)]], [[0], [7], [3]]), game=2)
    make_sheet(league, others, from_rounds([[2, 5, 0], [0, 0, 3], [4, 4, 4]]), online_id=uuid4())
    make_sheet(league, others, None, game=3)
    void_sheet(sheet=make_sheet(league, named[:3], [15, 0, 0], game=4), actor=None)
    return league


def exported(table_of, source, kind, language):
    with translation.override(language):
        return FORMATS[kind].write(table_of(source))


def standings(league):
    return [(line.rank, line.member.name, line.member.number, *line[2:]) for line in league_standings(league)]


@every_export
def test_results_import_back_to_the_same_standings_in_a_new_club(league, kind, language):
    copy = make_league(club_name="Copy", names=[])[0]
    import_results(league=copy, data=exported(results_table, league, kind, language), create=True)
    assert standings(copy) == standings(league)
    assert sorted(copy.sheets.values_list("rounds", flat=True)) == [1, 2, 3, 6]


@every_export
def test_results_imported_over_themselves_change_nothing(league, kind, language):
    plan = import_results(league=league, data=exported(results_table, league, kind, language), create=False)
    assert ([step.action for step in plan.steps], plan.notes.warnings) == (["same"] * 4, [])


@every_export
def test_members_named_like_a_total_or_a_footnote_import_back(kind, language):
    league, members = make_league(names=["Jean", "Jean Total", "Moyenne", "NB: Zoé", "Total"])
    make_sheet(league, members, [2, 3, 0, 4, 9])
    copy = make_league(club_name="Copy", names=[])[0]
    import_players(club=copy.club, data=exported(members_table, league.club, kind, language), create=True)
    import_results(league=copy, data=exported(results_table, league, kind, language), create=False)
    assert standings(copy) == standings(league)


@every_export
def test_members_import_back_unchanged(league, kind, language):
    copy = make_league(club_name="Copy", names=[])[0].club
    import_players(club=copy, data=exported(members_table, league.club, kind, language), create=True)
    fields = ("name", "number", "birth_date", "is_visitor")
    assert list(copy.members.values_list(*fields)) == list(league.club.members.values_list(*fields))


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (
            "en",
            "rank,player,points,games,wins,hearts,hearts per round,rating,first name,last name\r\n"
            "1,'=1+1,100.00,1,1,7,2.33,",
        ),
        (
            "fr",
            "Rang;Joueur;Points;Parties;Victoires;Cœurs;Cœurs par manche;Cote;Prénom;Nom de famille\r\n"
            "1;'=1+1;100,00;1;1;7;2,33;",
        ),
    ],
)
def test_csv_opens_by_double_click_in_the_readers_excel(language, text):
    league, members = make_league(names=["=1+1", "Bob", "Cyd"])
    make_sheet(league, members, [7, 2, 4])
    assert exported(standings_table, league, "csv", language).startswith(text.encode("utf-8-sig"))


def test_no_part_of_a_name_starts_a_formula_under_the_other_delimiter():
    league = make_league(names=["a;=1+1"])[0]
    assert b"a;'=1+1" in write_csv(members_table(league.club))


def test_a_workbook_has_real_dates_and_numbers_text_for_names_and_a_frozen_header(league):
    sheet = openpyxl.load_workbook(io.BytesIO(write_xlsx(results_table(league)))).active
    (row,) = (row for row in sheet.iter_rows() if row[3].value == "=1+1")
    assert [cell.value for cell in row[:6]] == [
        datetime.combine(DAY, datetime.min.time()),
        1,
        1,
        "=1+1",
        None,
        0,
    ]
    assert (row[3].data_type, sheet.freeze_panes) == ("s", "A2")
    assert sheet.column_dimensions["D"].width > max(map(len, AWKWARD_NAMES))


@every_export
def test_the_templates_import_once_filled_in(kind, language):
    league = make_league(names=[])[0]
    players = [[name, None, None] for name in ("Ana", "Bob", "Cyd")]
    results = [[DAY, None, None, name, None, 2, *[None] * 6] for name, *_rest in players]
    data = exported(lambda rows: players_template()._replace(rows=rows), players, kind, language)
    import_players(club=league.club, data=data, create=True)
    data = exported(lambda rows: results_template()._replace(rows=rows), results, kind, language)
    import_results(league=league, data=data, create=False)
    assert [line.hearts for line in league_standings(league)] == [2, 2, 2]
