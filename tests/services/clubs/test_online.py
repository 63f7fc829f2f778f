import json
from datetime import UTC, date, datetime
from decimal import Decimal
from uuid import uuid4

import pytest

from games.errors import Refusal
from games.models import Club, Game, ScoreSheet
from games.models.play.moves import By
from games.queries.clubs.personal_data import export_memberships
from games.queries.clubs.standings import league_standings
from games.queries.clubs.stats import player_stats_and_tallies
from games.services.accounts.credentials import create_guest
from games.services.accounts.profiles import erase_player
from games.services.clubs.adjustments import add_adjustment
from games.services.clubs.admission import league_for_play
from games.services.clubs.anonymising import anonymise_member
from games.services.clubs.claims import claim_member, make_claim_code, unlink_member
from games.services.clubs.leagues import close_league
from games.services.clubs.members import MemberEntry, change_member, delete_member
from games.services.clubs.merging import merge_members
from games.services.clubs.online_sheets import record_online_game
from games.services.clubs.sheets import restore_sheet
from tests.support.clubs import make_league, make_sheet
from tests.support.league_games import (
    MOVES_OF_THREE,
    everything_stored,
    go_online,
    play_moves,
    start_league_game,
)


@pytest.fixture
def game(league, members):
    return start_league_game(league, members[:3])


def seated(sheet):
    return [line.member for line in sheet.lines.all()]


def test_only_members_play_for_an_open_league(league, members):
    _, strangers = make_league("Les Boucs")
    assert league_for_play(league_id=league.pk, player_id=members[0].player_id) == league
    close_league(league=league, closed=True, actor=None)
    for league_id, member, code in [
        (league.pk, strangers[0], "not_member"),
        (uuid4(), members[0], "not_member"),
        (league.pk, members[0], "league_closed"),
    ]:
        with pytest.raises(Refusal) as refusal:
            league_for_play(league_id=league_id, player_id=member.player_id)
        assert refusal.value.code == code


def test_a_finished_game_writes_its_sheet_once_with_the_servers_moves(game, members):
    play_moves(game, 6, by=[By.PLAYER, By.CLOCK, By.BOT].__getitem__)
    assert not ScoreSheet.objects.exists()
    ended = play_moves(game, MOVES_OF_THREE - 6)
    record_online_game(game_id=game.id)
    sheet = ScoreSheet.objects.get()
    assert (sheet.online_id, seated(sheet)) == (game.id, members[:3])
    assert sheet.scores.totals == ended.state.hearts
    assert sheet.scores.goats == tuple(zip(*(score.goats for score in ended.state.scores), strict=True))
    assert [line.server_moves for line in sheet.lines.all()] == [0, 2, 2]


def test_an_online_sheet_is_dated_by_its_end_in_the_clubs_time_zone(game, league):
    Game.objects.update(league=None)
    play_moves(game, MOVES_OF_THREE)
    Game.objects.update(league=league, ended_at=datetime(2026, 3, 5, 12, 30, tzinfo=UTC))
    Club.objects.update(time_zone="Pacific/Auckland")
    record_online_game(game_id=game.id)
    assert ScoreSheet.objects.get().date == date(2026, 3, 6)


def test_a_game_that_ends_after_its_league_closed_waits_void(game, league):
    close_league(league=league, closed=True, actor=None)
    assert play_moves(game, MOVES_OF_THREE).status == "finished"
    assert league_standings(league) == []
    close_league(league=league, closed=False, actor=None)
    restore_sheet(sheet=ScoreSheet.objects.get(), actor=None)
    assert len(league_standings(league)) == 3


@pytest.mark.parametrize("kept_is_online", [False, True])
def test_a_member_merged_during_a_game_keeps_it(game, members, kept_is_online):
    if kept_is_online:
        go_online(members[3])
    merge_members(keep=members[3], duplicate=members[0], actor=None)
    play_moves(game, MOVES_OF_THREE)
    assert seated(ScoreSheet.objects.get()) == [members[3], members[1], members[2]]


@pytest.mark.parametrize(
    "vanish",
    [
        lambda members: anonymise_member(member=members[0], actor=None),
        lambda members: delete_member(member=members[0]),
        lambda members: merge_members(keep=members[1], duplicate=members[0], actor=None),
    ],
)
def test_a_seat_whose_member_is_gone_counts_as_a_visitor(game, members, vanish):
    vanish(members)
    play_moves(game, MOVES_OF_THREE)
    first, *others = seated(ScoreSheet.objects.get())
    assert (first.is_visitor, first.is_anonymous, others) == (True, True, members[1:3])


def test_statistics_count_paper_and_online_games_once_each(game, league, members):
    ended = play_moves(game, MOVES_OF_THREE)
    make_sheet(league, members[:3], [9, 5, 0])
    stats, _tallies = player_stats_and_tallies(members[0].player_id)
    hearts, ranks = ended.state.result
    assert (stats.games, stats.wins) == (2, 1 + (ranks[0] == 1 and any(hearts)))
    assert sum(bet.placed for bet in stats.bets) == 3
    assert sum(bet.won for bet in stats.bets) == sum(score.hearts[0] > 0 for score in ended.state.scores)


@pytest.mark.parametrize(
    "erase",
    [
        lambda member: (
            erase_player(player_id=member.player_id),
            anonymise_member(member=member, actor=None),
        ),
        lambda member: anonymise_member(member=member, actor=None),
    ],
)
def test_erasure_leaves_nothing_personal_anywhere_and_moves_no_points(league, members, erase):
    lea = members[0]
    go_online(lea)
    make_sheet(league, members[:3], [9, 5, 0])
    make_sheet(league, members[3:], [9, 5, 0], game=2)
    change_member(member=lea, entry=MemberEntry("Léa Renommée", "LIC-4417", date(2014, 7, 9)), actor=None)
    merge_members(keep=lea, duplicate=members[3], actor=None)
    add_adjustment(league=league, member=lea, points=Decimal(3), reason="Léa baked", actor=None)
    add_adjustment(
        league=league, member=members[1], points=Decimal(1), reason="With renommee, LÉA", actor=None
    )
    personal = ["LÉA", "Léa", "Exemple", "Renommée", "renommee", "LIC-4417", "2014-07-09", "Hugo Modèle"]
    exported = json.dumps(export_memberships(player_id=lea.player_id), ensure_ascii=False)
    assert [text for text in personal if text not in exported] == ["LÉA", "renommee"]
    before = [(line.member.pk, line.points) for line in league_standings(league)]

    erase(lea)

    stored = json.dumps(list(everything_stored().values()), default=str, ensure_ascii=False)
    assert [text for text in personal if text in stored] == []
    assert [(line.member.pk, line.points) for line in league_standings(league)] == before


def test_deleting_an_online_account_unlinks_its_member_and_leaves_the_clubs_record(league, members):
    lea = members[0]
    player = go_online(lea).player
    make_sheet(league, members[:3], [9, 5, 0])

    erase_player(player_id=player.pk)

    lea.refresh_from_db()
    assert (lea.name, lea.player.kind, lea.lines.count()) == ("Léa Exemple", "offline", 1)
    assert lea.audit.first().action == "account_deleted"


def test_a_claim_sent_twice_succeeds_twice_but_its_code_serves_nobody_else(members):
    code = make_claim_code(member=members[0])
    owner, other = (create_guest(name=name, address="").player.pk for name in "AB")
    for _again in range(2):
        assert claim_member(player_id=owner, code=code, address="") == members[0]
    assert members[0].audit.filter(action="member_claimed").count() == 1
    with pytest.raises(Refusal, match="wrong, used or expired"):
        claim_member(player_id=other, code=code, address="")
    unlink_member(member=members[0], actor=None)
    with pytest.raises(Refusal, match="wrong, used or expired"):
        claim_member(player_id=owner, code=code, address="")


@pytest.mark.parametrize("is_merged", [False, True])
def test_a_member_who_deletes_their_account_during_a_game_forfeits_it(game, members, is_merged):
    erase_player(player_id=members[1].player_id)
    leaver = merge_members(keep=members[3], duplicate=members[1], actor=None) if is_merged else members[1]
    play_moves(game, MOVES_OF_THREE)
    sheet = ScoreSheet.objects.get()
    assert (seated(sheet), sheet.forfeits) == ([members[0], leaver, members[2]], (1,))
