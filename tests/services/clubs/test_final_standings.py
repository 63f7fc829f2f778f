from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from importlib import import_module

import pytest
from django.apps import apps

from games.errors import Refusal
from games.models import FinalStanding
from games.queries.clubs.laps import each_date
from games.queries.clubs.standings import Standing, league_standings
from games.services.clubs.adjustments import add_adjustment
from games.services.clubs.anonymising import anonymise_member
from games.services.clubs.final_standings import store_ranking
from games.services.clubs.leagues import close_league, create_league
from games.services.clubs.members import MemberEntry, add_member, change_member, delete_member
from games.services.clubs.merging import merge_members
from tests.support.clubs import DAY, make_sheet


def set_visitor(member, is_visitor):
    change_member(member=member, entry=MemberEntry(member.name, is_visitor=is_visitor), actor=None)


def as_read(league):
    race = [[(line.player, line.rank) for line in step.lines()] for step in each_date(league)]
    return league_standings(league), race


@pytest.fixture
def closed(league, members):
    set_visitor(members[0], True)
    make_sheet(league, members[:4], [16, 9, 5, 0])
    make_sheet(league, members[1:5], [2, 9, 9, 4], day=DAY + timedelta(7))
    add_adjustment(league=league, member=members[4], points=Decimal("-12.5"), reason="Late", actor=None)
    before = as_read(league)
    close_league(league=league, closed=True, actor=None)
    assert as_read(league) == before
    return league


def play_next_season(members):
    make_sheet(
        create_league(club=members[0].club, name="Next"), members[1:4], [0, 2, 15], day=DAY + timedelta(300)
    )


def merge_the_visitor(members):
    newcomer = add_member(club=members[0].club, entry=MemberEntry("Ana Nouvelle"))
    merge_members(keep=newcomer, duplicate=members[0], actor=None)


@pytest.mark.parametrize(
    "later",
    [
        play_next_season,
        merge_the_visitor,
        lambda members: set_visitor(members[0], False),
        lambda members: set_visitor(members[2], True),
    ],
)
def test_a_closed_league_stays_as_it_was_until_it_is_reopened(closed, members, later):
    before = as_read(closed)
    later(members)
    close_league(league=closed, closed=True, actor=None)  # a second click
    assert as_read(closed) == before
    close_league(league=closed, closed=False, actor=None)
    assert as_read(closed) != before


def test_names_follow_a_merge_and_an_erasure(closed, members):
    figures = [line._replace(member=None) for line in league_standings(closed)]
    merge_members(keep=members[5], duplicate=members[1], actor=None)
    anonymise_member(member=members[2], actor=None)
    names = [line.member.name for line in league_standings(closed)]
    assert (members[5].name in names, members[1].name in names, members[2].name in names) == (
        True,
        False,
        False,
    )
    assert [line._replace(member=None) for line in league_standings(closed)] == figures


def test_the_migration_gives_a_league_closed_before_it_the_same_standings(closed):
    stored = league_standings(closed)
    FinalStanding.objects.all().delete()
    import_module("games.migrations.0007_fill_final_standings").store_standings(apps, None)
    assert closed.final_standings.count() == 4
    shown = slice(Standing._fields.index("exact_points"))  # the later fields came after this migration
    assert [line[shown] for line in league_standings(closed)] == [line[shown] for line in stored]


def test_an_imported_ranking_outlives_a_reopening_and_holds_its_members(league, members):
    zero = Decimal(0)
    lines = [
        Standing(
            rank, members[rank], Decimal(9 - rank), 0, 0, 0, zero, zero, Fraction(9 - rank), categories=[]
        )
        for rank in (1, 2)
    ]
    store_ranking(league=league, lines=lines, actor=None)
    assert league.is_closed
    for closed in (False, True):
        close_league(league=league, closed=closed, actor=None)
        assert league_standings(league) == lines
    with pytest.raises(Refusal, match="has points"):
        delete_member(member=members[1])
