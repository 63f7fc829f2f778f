"""A league's workbook gives the standings that it was closed with, forfeits included."""

from datetime import date
from decimal import Decimal
from uuid import uuid4

import pytest
from django.utils import translation

from games.queries.clubs.categories_and_teams import shown_teams
from games.queries.clubs.exports import league_tabs, lost_in_csv, members_table, results_table
from games.queries.clubs.standings import league_standings
from games.services.clubs.adjustments import add_adjustment
from games.services.clubs.anonymising import anonymise_member
from games.services.clubs.entries import change_entry
from games.services.clubs.imports.plans import ImportRefused
from games.services.clubs.imports.players import import_players
from games.services.clubs.imports.results import import_results
from games.services.clubs.imports.undoing import undo_import
from games.services.clubs.leagues import AgeCategory, close_league, set_league_options
from games.services.clubs.meetings.stages import seat_stage
from games.services.clubs.members import MemberEntry, change_member
from games.services.clubs.merging import merge_members
from games.services.clubs.sheets import lift_forfeit
from games.spreadsheets.writing import write_xlsx
from tests.support.clubs import NAMES, make_league, make_sheet

pytestmark = pytest.mark.django_db
CHILD = date(2016, 5, 1)


@pytest.fixture
def season():
    """Member 0 is a junior, member 5 is a visitor, and member 6 has an entry and no game."""
    league, members = make_league(names=[*NAMES, "Paul Absent"])
    set_league_options(
        league=league, actor=None, age_categories=[AgeCategory("Junior", date(2010, 1, 1), None)]
    )
    edit(members[0], birth_date=CHILD)
    edit(members[5], is_visitor=True)
    for index, team in ((1, "Cabris"), (2, "Boucs"), (6, "Boucs")):
        change_entry(league=league, member=members[index], actor=None, team=team)
    make_sheet(league, members[:3], [9, 5, 0])
    make_sheet(league, members[3:6], [2, 5, 9], table=2)
    make_sheet(league, members[1:4], [12, 2, 0], online_id=uuid4(), forfeits=[0])
    add_adjustment(league=league, member=members[4], points=Decimal(3), reason="Cake", actor=None)
    return league, members


def edit(member, **details):
    change_member(member=member, entry=MemberEntry(member.name, **details), actor=None)


def workbook(league, language="en"):
    league.refresh_from_db()
    with translation.override(language):
        return write_xlsx(results_table(league), *league_tabs(league))


def standings(league):
    league.refresh_from_db()
    standings = league_standings(league)
    lines = {standing.member.name: (standing.rank, *standing[2:]) for standing in standings}
    return lines, shown_teams(league, standings)


def elsewhere(league, *, with_members, language="en"):
    copy = make_league(club_name="Copy", names=[])[0]
    if with_members:
        import_players(club=copy.club, data=write_xlsx(members_table(league.club)), create=True)
    return copy, import_results(league=copy, data=workbook(league, language), create=True)


CHANGES = {
    "a visitor joins": lambda members: edit(members[5], is_visitor=False),
    "a member becomes a visitor": lambda members: edit(members[4], is_visitor=True),
    "a birth date is corrected": lambda members: edit(members[3], birth_date=CHILD),
    "a junior is anonymised": lambda members: anonymise_member(member=members[0], actor=None),
    "a visitor is merged": lambda members: merge_members(keep=members[6], duplicate=members[5], actor=None),
    "a merge brings a team": lambda members: merge_members(keep=members[3], duplicate=members[6], actor=None),
}


@pytest.mark.parametrize("with_members", [False, True])
@pytest.mark.parametrize("change", CHANGES)
def test_nothing_done_after_closing_changes_what_the_workbook_gives(season, change, with_members):
    league, members = season
    close_league(league=league, closed=True, actor=None)
    CHANGES[change](members)
    copy, plan = elsewhere(league, with_members=with_members)
    assert standings(copy) == standings(league)
    assert copy.is_closed == bool(plan.notes.warnings) == (with_members and "visitor" in change)
    undo_import(record=copy.club.imports.get(league=copy), actor=None)
    assert (standings(copy), copy.is_closed) == (({}, []), False)


@pytest.mark.parametrize("tables_played", [0, 1])
def test_a_stage_left_unfinished_ranks_as_it_did(season, tables_played):
    league, members = season
    seated = [member.pk for member in members[1:]]
    seat_stage(meeting=league.meetings.get(), name="Semis", member_ids=seated, size=3, actor=None)
    for drawn in league.paper_sheets.filter(game=2)[:tables_played]:
        make_sheet(league, [line.member for line in drawn.lines.all()], [0, 2, 9], game=2, replaces=drawn)
    close_league(league=league, closed=True, actor=None)
    copy, plan = elsewhere(league, with_members=False, language="fr")
    assert (standings(copy), plan.notes.warnings) == (standings(league), [])
    assert list(import_results(league=copy, data=workbook(league), create=False).effects()) == []
    undo_import(record=copy.club.imports.get(), actor=None)
    assert (copy.sheets.count(), copy.meetings.count(), copy.club.members.count()) == (0, 0, 0)


def test_closing_alone_loses_nothing_in_csv():
    league, members = make_league()
    make_sheet(league, members[:3], [9, 5, 0])
    close_league(league=league, closed=True, actor=None)
    assert lost_in_csv(league) == ""


def test_an_old_export_neither_brings_back_a_lifted_forfeit_nor_approves_a_report(season):
    league, members = season
    old, online = workbook(league), league.sheets.get(lines__forfeit=True)
    lift_forfeit(sheet=online, member=members[1], actor=None)
    assert list(import_results(league=league, data=old, create=False).effects()) == []
    league.sheets.filter(pk=online.pk).update(status="reported")
    assert (
        "waits for approval" in import_results(league=league, data=old, create=False).notes.warnings[0].text
    )
    assert (league.sheets.get(pk=online.pk).status, online.forfeits) == ("reported", ())


def test_a_file_sets_forfeits_only_by_its_column_and_an_undo_puts_them_back():
    league, _members = make_league(names=["Ana", "Bob", "Cid"])

    def forfeits_after(hearts, *marks):
        rows = [f"2026-03-05,{name},{own}" for name, own in zip(("Ana", "Bob", "Cid"), hearts, strict=True)]
        lines = ["date,joueur,cœurs", *rows]
        if marks:
            lines = [f"{line},{mark}" for line, mark in zip(lines, ("forfait", *marks), strict=True)]
        import_results(league=league, data="\n".join(lines).encode(), create=False)
        return league.sheets.get().forfeits

    assert forfeits_after([9, 5, 0], "oui", "", "") == (0,)
    assert forfeits_after([9, 5, 2]) == (0,)
    assert forfeits_after([9, 5, 2], "", "x", "non") == (1,)
    undo_import(record=league.club.imports.latest("at"), actor=None)
    assert league.sheets.get().forfeits == (0,)
    for marks in (("oui", "oui", "oui"), ("peut-être", "", "")):
        with pytest.raises(ImportRefused):
            forfeits_after([9, 5, 2], *marks)
