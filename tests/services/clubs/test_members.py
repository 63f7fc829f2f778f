from datetime import date
from decimal import Decimal

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.errors import InvalidInput, Refusal
from games.models import Member, Player
from games.queries.clubs.names import public_names, search_members
from games.queries.clubs.standings import league_standings
from games.services.clubs.adjustments import add_adjustment
from games.services.clubs.anonymising import anonymise_member
from games.services.clubs.claims import claim_member, make_claim_code, unlink_member
from games.services.clubs.leagues import close_league
from games.services.clubs.members import (
    MemberEntry,
    add_member,
    add_members,
    change_member,
    delete_member,
    find_or_add_members,
)
from games.services.clubs.merging import merge_members, plan_merge
from games.services.clubs.sheets import store_sheets, void_sheet
from tests.support.clubs import draft, make_league, make_sheet
from tests.support.league_games import ADDRESS, go_online


def records(league):
    return {line.member.pk: (line.games, line.wins, line.hearts) for line in league_standings(league)}


def test_namesakes_are_always_given_a_number(league, members):
    add_members(club=league.club, entries=[MemberEntry("EXEMPLE Lea")])
    change_member(member=members[2], entry=MemberEntry("Noé Dupré", "7"), actor=None)
    numbers = dict(Member.objects.exclude(number="").values_list("number", "name"))
    assert numbers == {"K1": "Léa Exemple", "K2": "EXEMPLE Lea", "K3": "Noé Dupré", "7": "Noé Dupré"}


def test_a_number_is_unique_in_its_club_only(league, members):
    add_member(club=league.club, entry=MemberEntry("Anne", "7"))
    add_member(club=make_league("Les Boucs")[0].club, entry=MemberEntry("Anne", "7"))
    with pytest.raises(InvalidInput, match="already belongs to Anne"):
        change_member(member=members[0], entry=MemberEntry("Léa", "7"), actor=None)


def test_a_name_typed_again_adds_nobody(league, members):
    welcomed = find_or_add_members(
        club=league.club, entries=[MemberEntry(name) for name in ("lecoeur zoe", "Anne", "ANNE")]
    )
    assert [(member.name, is_new) for member, is_new in welcomed] == [
        ("Zoé Lecœur", False),
        ("Anne", True),
        ("Anne", False),
    ]
    with pytest.raises(InvalidInput, match="give them a number"):
        add_member(club=league.club, entry=MemberEntry("anne"))


@pytest.mark.parametrize("typed", ["ZOE", "lecoeur zo", " Lecœur\0"])
def test_search_ignores_accents_case_and_word_order(league, members, typed):
    assert list(search_members(league.club, typed)) == [members[2]]


def test_a_visitor_is_unranked_and_unnamed_until_made_a_member(league, members):
    visitor = add_member(club=league.club, entry=MemberEntry("Anne Passante", is_visitor=True))
    make_sheet(league, [visitor, *members[:2]], [9, 5, 0])
    assert (visitor.pk in records(league), public_names(league.club)[visitor.pk]) == (False, "Visitor")
    change_member(member=visitor, entry=MemberEntry("Anne Passante"), actor=None)
    assert (records(league)[visitor.pk], public_names(league.club)[visitor.pk]) == ((1, 1, 9), "Anne P.")


tables = st.tuples(
    st.sampled_from([0, 1]),
    st.permutations(range(2, 6)),
    st.lists(st.sampled_from([0, 2, 9]), min_size=3, max_size=5),
)


@settings(
    derandomize=True,
    deadline=None,
    max_examples=12,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(tables, min_size=1, max_size=6))
def test_a_merge_keeps_every_game(league, members, played):
    with transaction.atomic():
        drafts = [
            draft([members[index] for index in (either, *others)[: len(hearts)]], hearts, game=game)
            for game, (either, others, hearts) in enumerate(played, 1)
        ]
        store_sheets(league=league, drafts=drafts, actor=None)
        expected, points = records(league), sum(line.points for line in league_standings(league))
        both = [expected.pop(member.pk, (0, 0, 0)) for member in members[:2]]
        merge_members(keep=members[0], duplicate=members[1], actor=None)
        assert records(league) == expected | {members[0].pk: tuple(map(sum, zip(*both, strict=True)))}
        assert sum(line.points for line in league_standings(league)) == pytest.approx(
            points, abs=Decimal("0.02")
        )
        transaction.set_rollback(True)


def test_a_merge_keeps_details_adjustments_presence_and_the_old_name(league, members):
    keep, duplicate = members[:2]
    change_member(member=duplicate, entry=MemberEntry("Lea Exmple", "7", date(2014, 7, 9)), actor=None)
    make_sheet(league, members[1:4], [9, 5, 0])
    league.meetings.get().present.add(duplicate)
    add_adjustment(league=league, member=duplicate, points=Decimal(5), reason="Cake", actor=None)
    player = go_online(duplicate).player
    kept = merge_members(keep=keep, duplicate=duplicate, actor=None)
    assert (kept.name, kept.number, kept.birth_date, kept.player) == (
        "Léa Exemple",
        "7",
        date(2014, 7, 9),
        player,
    )
    assert (league_standings(league)[0].points, kept.meetings.count()) == (105, 1)
    assert kept.former_names.get().name == "Lea Exmple"
    assert kept.audit.first().before["merged"] == "Lea Exmple (no. 7)"


def test_two_entries_that_shared_a_table_cannot_be_merged(league, members):
    make_sheet(league, members[:3], [9, 5, 0])
    with pytest.raises(Refusal, match="same table on March 5, 2026"):
        merge_members(keep=members[0], duplicate=members[1], actor=None)


def test_a_merge_never_moves_points_in_a_closed_league(league, members):
    make_sheet(league, members[:3], [9, 5, 0])
    make_sheet(league, members[2:5], [9, 5, 0], game=2)
    close_league(league=league, closed=True, actor=None)
    with pytest.raises(Refusal, match="is closed"):
        merge_members(keep=members[0], duplicate=members[3], actor=None)
    assert merge_members(keep=members[5], duplicate=members[0], actor=None).lines.count() == 1


def test_anonymising_touches_one_club_and_no_account(members):
    player = go_online(members[0], "Biquette").player
    elsewhere = make_league("Les Boucs")[1][0]
    claim_member(player_id=player.pk, code=make_claim_code(member=elsewhere), address=ADDRESS)
    anonymise_member(member=members[0], actor=None)
    assert [member.name for member in player.memberships.all()] == ["Léa Exemple"]
    assert Player.objects.get(pk=player.pk).name == "Biquette"


def test_unlinking_takes_the_club_from_the_online_player(members):
    player = go_online(members[0]).player
    unlink_member(member=members[0], actor=None)
    assert not player.memberships.exists()


def test_only_a_member_with_no_results_can_be_deleted(league, members):
    make_sheet(league, members[:3], [9, 5, 0])
    delete_member(member=members[5])
    with pytest.raises(Refusal, match="Merge or anonymise"):
        delete_member(member=members[0])
    assert Player.objects.count() == Member.objects.count() == 5


def test_duplicates_that_share_only_a_void_sheet_can_be_merged(league, members):
    sheet = make_sheet(league, members[:3], [9, 5, 0])
    void_sheet(sheet=sheet, actor=None)
    merge_members(keep=members[0], duplicate=members[1], actor=None)
    assert [(line.member.is_anonymous, line.hearts) for line in sheet.lines.all()] == [
        (False, 9),
        (True, 5),
        (False, 0),
    ]


def test_a_merge_warns_of_two_who_played_one_game_at_different_tables(league, members):
    sheet = make_sheet(league, members[:3], [9, 5, 0])
    make_sheet(league, members[3:], [9, 5, 0], game=2)
    assert plan_merge(keep=members[0], duplicate=members[3]).played_apart is None
    make_sheet(league, members[3:], [9, 5, 0], table=2)
    assert plan_merge(keep=members[0], duplicate=members[3]).played_apart == sheet


def test_a_member_corrected_off_a_sheet_is_kept_for_its_history(league, members):
    make_sheet(league, members[1:4], [9, 5, 0], replaces=make_sheet(league, members[:3], [9, 5, 0]))
    with pytest.raises(Refusal, match="was on a score sheet"):
        delete_member(member=members[0])
