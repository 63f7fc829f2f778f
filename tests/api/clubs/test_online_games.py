"""Online games in a league: who may open one, when it counts, and forfeits."""

from uuid import uuid4

import pytest
from django.test import Client

from games.errors import InvalidInput
from games.models import Round, ScoreSheet, SheetLine
from games.models.play.moves import By
from games.queries.clubs import exports
from games.queries.clubs.standings import club_ratings
from games.queries.clubs.stats import member_stats, player_stats_and_tallies
from games.queries.play.snapshots import load_snapshot
from games.rules.cards import HAND_SIZE
from games.services.clubs.leagues import create_league
from games.services.play.endings import leave_game
from games.services.play.joining import GameOptions, join_game, open_game
from tests.support.club_api import Desk, send
from tests.support.clubs import DAY, make_sheet
from tests.support.league_games import (
    MOVES_OF_THREE,
    go_online,
    play_league_game,
    play_moves,
    start_league_game,
)
from tests.support.meetings import report


def listed(desk, query=""):
    return desk.ok("GET", f"online-games/{query}")["results"]


def forfeits(desk):
    return [line["forfeit"] for line in listed(desk)[0]["lines"]]


def rankings(desk):
    league, pages = desk.league, ("", "race/", "meetings/", f"players/{desk.ids[0]}/")
    league.refresh_from_db()
    shown = [Client().get(f"/leagues/{league.pk}/{page}") for page in pages]
    assert {page.status_code for page in shown} == {200}
    return {
        **{path: desk.ok("GET", path) for path in ("standings/", "teams/", "sheets/", "entries/")},
        **{
            page: answer.text.partition("<main")[2].partition("<footer")[0]
            for page, answer in zip(pages, shown, strict=True)
        },
        "ratings": club_ratings(league.club),
        "stats": member_stats(desk.members[0]),
        "export": exports.results_table(league).rows,
    }


def test_a_game_moves_nothing_until_it_is_approved(desk):
    desk.put(1, 1, {0: 9, 1: 5, 5: 0})
    for index in range(3):
        desk.ok("PATCH", f"entries/{desk.ids[index]}/", {"team": "Les Cabris"})
    desk.ok("PATCH", "", {"published": True})
    game = start_league_game(desk.league, [desk.members[index] for index in (0, 2, 3)])
    before = rankings(desk)
    play_moves(game, MOVES_OF_THREE)
    assert rankings(desk) == before
    assert [(row["id"], row["status"]) for row in listed(desk)] == [(str(game.id), "reported")]

    approved = desk.ok("POST", f"online-games/{game.id}/approve/", {})
    assert (approved["status"], desk.ok("POST", f"online-games/{game.id}/approve/", {})) == (
        "filled",
        approved,
    )
    assert [part for part, now in rankings(desk).items() if now == before[part]] == []
    assert listed(desk, "?status=reported") == []

    assert [desk.ok("POST", f"online-games/{game.id}/void/", {})["status"] for _ in range(2)] == ["void"] * 2
    assert desk.code("POST", f"online-games/{game.id}/approve/", {}) == "not_reported"
    assert rankings(desk) == before


@pytest.mark.parametrize(("setting", "status"), [("trust", "filled"), ("off", "reported")])
def test_the_setting_at_a_games_end_decides(desk, setting, status):
    game = start_league_game(desk.league, desk.members[:3])
    desk.ok("PATCH", "", {"online_games": setting})
    play_moves(game, MOVES_OF_THREE)
    assert (listed(desk)[0]["status"], bool(desk.standings())) == (status, status == "filled")


def test_a_report_is_decided_in_its_own_open_league_only(desk):
    game, other = uuid4(), Desk("Les Boucs", 3)
    make_sheet(desk.league, desk.members[:3], [9, 5, 0], online_id=game, is_reported=True)
    for verdict in ("approve", "void"):
        assert other.code("POST", f"online-games/{game}/{verdict}/", {}) == "not_found"
        assert desk.code("POST", f"online-games/{game}/{verdict}/", {"version": 7}) == "stale_sheet"
    desk.ok("PATCH", "", {"closed": True})
    assert desk.code("POST", f"online-games/{game}/approve/", {}) == "league_closed"
    assert (listed(other), listed(desk)[0]["status"], desk.standings()) == ([], "reported", {})


def test_closing_lists_the_reports_that_it_leaves_out(desk):
    game = uuid4()
    make_sheet(desk.league, desk.members[:3], [9, 5, 0], online_id=game, is_reported=True)
    report(make_sheet(desk.league, desk.members[3:6], None, game=2), 9, 5, 0)
    make_sheet(desk.league, desk.members[6:9], None, game=3)
    assert "reports_left_out" not in desk.ok("PATCH", "", {"published": True})
    for _again in range(2):
        assert desk.ok("PATCH", "", {"closed": True})["reports_left_out"] == [
            {"date": str(DAY), "game": 1, "table": 1, "online": str(game)},
            {"date": str(DAY), "game": 2, "table": 1, "online": None},
        ]


def test_each_kind_has_its_default(desk):
    def made(**settings):
        body = {"name": str(uuid4()), **settings}
        return send(desk.key, "POST", f"clubs/{desk.league.club_id}/leagues/", body).json()["online_games"]

    assert (made(), made(kind="tournament")) == ("approve", "off")
    assert made(kind="tournament", online_games="approve") == "approve"
    desk.ok("PATCH", "", {"online_games": "trust"})
    desk.league.refresh_from_db()
    copies = [
        create_league(club=desk.league.club, name=k, kind=k, like=desk.league)
        for k in ("season", "tournament")
    ]
    assert [league.online_games for league in copies] == ["trust", "off"]


def test_a_tournament_admits_its_entrants_and_only_once_it_takes_online_games(desk):
    tokens = [go_online(member).token for member in desk.members[:3]]

    def attempts():
        answers = [
            send(token, "POST", "games/", {"size": 3, "league": str(desk.league.pk)}) for token in tokens
        ]
        can_play = [send(token, "GET", desk.path).json()["can_play"] for token in tokens]
        assert can_play == [answer.status_code == 201 for answer in answers]
        return [answer.status_code < 300 or (answer.status_code, answer.json()["code"]) for answer in answers]

    desk.ok("PATCH", "", {"kind": "tournament"})
    desk.ok("PATCH", f"entries/{desk.ids[0]}/", {})
    desk.ok("PATCH", f"entries/{desk.ids[1]}/", {"withdrawn": True})
    assert attempts() == [(409, "online_games_off")] * 3
    desk.ok("PATCH", "", {"online_games": "approve"})
    assert attempts() == [True, (403, "not_member"), (403, "not_member")]
    code = send(tokens[0], "POST", "games/", {"size": 3, "league": str(desk.league.pk)}).json()["code"]
    assert send(tokens[2], "POST", "games/join/", {"code": code}).json()["code"] == "not_member"


def test_leavers_forfeit_whatever_the_bot_scored_until_an_organiser_lifts_it(desk):
    desk.ok("PATCH", "", {"online_games": "trust", "published": True})
    ended = play_league_game(desk.league, desk.members[:3], leavers=(0, 1))
    (sheet,) = desk.ok("GET", "sheets/")["results"]
    told = [(line["forfeit"], line["rank"], line["points"]) for line in sheet["lines"]]
    assert told == [(True, 2, 0), (True, 2, 0), (False, 1, 100)]
    assert [sum(line["round_hearts"]) for line in sheet["lines"]] == list(ended.state.result.hearts)
    standings = desk.standings()
    assert [(standings[seat]["wins"], standings[seat]["hearts"]) for seat in (0, 1)] == [(0, 0)] * 2
    assert standings[2]["rating"] > standings[0]["rating"] == standings[1]["rating"]
    assert [member_stats(member)[:2] for member in desk.members[:3]] == [(1, 0), (1, 0), (1, 1)]
    assert Client().get(f"/leagues/{desk.league.pk}/meetings/{sheet['date']}/").text.count("forfeit") == 2

    lifted = desk.ok("POST", f"online-games/{ended.id}/approve/", {"lift": desk.ids[:2]})
    assert [line["rank"] for line in lifted["lines"]] == list(ended.state.result.ranks)
    assert [desk.standings()[seat]["hearts"] for seat in range(3)] == list(ended.state.result.hearts)


def test_over_a_quarter_of_the_moves_is_a_forfeit_and_last_cards_are_left_aside(desk):
    game, missed = start_league_game(desk.league, desk.members[:3]), [6, 7, 0]  # of 24 choices each
    for _ in range(MOVES_OF_THREE):
        state = load_snapshot(game.id).state
        seat, is_last_card = state.seat_to_move, len(state.round.tricks) == HAND_SIZE - 1
        by = By.CLOCK if is_last_card or missed[seat] > 0 else By.PLAYER
        missed[seat] -= not is_last_card
        play_moves(game, 1, lambda _seat, by=by: by)
    assert forfeits(desk) == [False, True, False]
    assert [line["server_moves"] for line in listed(desk)[0]["lines"]] == [9, 10, 3]


def test_whoever_has_left_at_the_end_forfeits_and_whoever_came_back_does_not(desk):
    game = play_moves(start_league_game(desk.league, desk.members[:3]), MOVES_OF_THREE - 4)
    for member in desk.members[:2]:
        game = leave_game(game=game, player_id=member.player_id)
    game = join_game(game=game, player_id=desk.members[1].player_id)
    play_moves(game, 4, lambda seat: By.BOT if seat == 0 else By.PLAYER)
    assert forfeits(desk) == [True, False, False]


def test_if_all_forfeit_it_is_void_even_when_trusted(desk):
    desk.ok("PATCH", "", {"online_games": "trust"})
    play_moves(start_league_game(desk.league, desk.members[:3]), MOVES_OF_THREE, lambda _seat: By.CLOCK)
    assert (listed(desk)[0]["status"], forfeits(desk), desk.standings()) == ("void", [True] * 3, {})


def test_a_forfeit_at_a_final_ranks_last_and_outlives_a_correction(desk):
    desk.qualify_in_order()
    desk.at_meeting("stages", name="Finale", top=3)
    drawn = ScoreSheet.objects.get(game=2)
    make_sheet(desk.league, desk.members[:3], [12, 5, 0], game=2, replaces=drawn, forfeits=[0])
    assert desk.ranks()[:4] == [(1, 1), (2, 2), (0, 3), (3, 4)]
    corrected = desk.put(2, 1, {2: 9, 1: 5, 0: 12}, version=2)
    assert [line["forfeit"] for line in corrected["lines"]] == [False, False, True]
    assert desk.ranks()[:3] == [(2, 1), (1, 2), (0, 3)]
    assert desk.ok("GET", f"meetings/{DAY}/")["tables"][-1] == corrected


def test_a_players_own_record_follows_the_forfeit_and_not_the_bots_hearts(desk):
    ended = play_league_game(desk.league, desk.members[:3], leavers=(0, 1))
    Round.objects.filter(game=ended.id).update(hearts=[3, 2, 0])
    records = [player_stats_and_tallies(member.player_id)[0] for member in desk.members[:3]]
    assert [(record.games, record.wins) for record in records] == [(1, 0), (1, 0), (1, 1)]


def test_a_past_opponent_who_has_withdrawn_cannot_be_invited(desk):
    play_league_game(desk.league, desk.members[:3])
    desk.ok("PATCH", f"entries/{desk.ids[2]}/", {"withdrawn": True})
    host, stays, withdrew = (member.player_id for member in desk.members[:3])
    options = GameOptions(size=3, turn_seconds=60, league_id=desk.league.pk)
    assert open_game(player_id=host, options=options, invite=[stays]).invited == {stays}
    with pytest.raises(InvalidInput, match="entered in this league"):
        open_game(player_id=host, options=options, invite=[withdrew])


@pytest.mark.parametrize(
    ("way", "through"), [({"per_table": 2}, {0, 1, 2}), ({"top": 6}, {0, 1, 2, 5, 6, 8})]
)
def test_whoever_forfeits_a_stage_does_not_go_through(desk, way, through):
    desk.qualify_in_order()
    for table in desk.at_meeting("stages", name="Semis", top=8)[-2:]:
        desk.fill(table, 12, 9, 6, 3)
    SheetLine.objects.filter(sheet__game=2, sheet__table=1, seat__gt=0).update(forfeit=True)
    assert set(desk.seats(desk.at_meeting("stages", name="Final", size=6, **way)[-1])) == through
