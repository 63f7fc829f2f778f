"""A meeting's drawn tables, played online."""

from datetime import datetime, timedelta

import pytest

from games.models import Game, Notice, Pad, Player, ScoreSheet
from games.models.play.moves import By
from games.queries.clubs.meetings import seated_at, sheets_of
from games.queries.play.snapshots import load_snapshot
from games.services.clubs.imports.results import plan_results
from games.services.clubs.meetings.dates import move_meeting
from games.services.clubs.members import MemberEntry, add_members
from games.services.clubs.merging import merge_members
from games.services.notices.making import make_due_notices
from games.services.play.endings import abandon_game, leave_game
from tests.support.club_api import send
from tests.support.clubs import DAY
from tests.support.league_games import go_online, play_moves
from tests.support.meetings import begin, draw, make_meeting
from tests.support.spreadsheets import HEADER, csv_of

MEETING = f"meetings/{DAY}/"


@pytest.fixture
def meeting(desk):
    """Two games at three tables of three, in a tournament, which takes no other online game."""
    desk.ok("PATCH", "", {"kind": "tournament", "published": True})
    made = make_meeting(desk.league, desk.members[:9])
    draw(made, last_game=2, size=3)
    return made


@pytest.fixture
def tokens(meeting):
    """By member. Everyone is linked but the last player of the third table."""
    seated = [member for sheet in sheets_of(meeting).sheets[:3] for member in seated_at(sheet)]
    return {member: go_online(member, f"Pseudo {number}").token for number, member in enumerate(seated[:-1])}


@pytest.fixture
def dealt(desk, meeting, tokens):
    desk.at_meeting("online", game=1)
    return sheets_of(meeting).sheets[0]


def finish(sheet, by=lambda seat: By.PLAYER):
    game = load_snapshot(sheet.dealt_id)
    while game.in_play:
        game = play_moves(game, 1, by)
    sheet.refresh_from_db()
    return game


def test_linked_tables_are_dealt_once_with_their_seats_in_order(desk, meeting, tokens, settings):
    settings.KILLBIQUE_MAX_UNFINISHED_GAMES = 0
    tables = desk.at_meeting("online", game=1)
    assert [(bool(t["online"]), t["under_way"], bool(t["pad"])) for t in tables[:4]] == [
        *[(True, True, False)] * 2,
        *[(False, False, True)] * 2,
    ]
    assert (desk.at_meeting("online", game=1), Game.objects.count()) == (tables, 2)
    seated = seated_at(sheets_of(meeting).sheets[0])
    (game,) = send(tokens[seated[1]], "GET", "games/?mine=true").json()["results"]
    assert [seat["player"]["id"] for seat in game["seats"]] == [str(member.player_id) for member in seated]
    assert (game["id"], game["status"], game["drawn"]) == (tables[0]["online"], "playing", True)
    starts, ends = (datetime.fromisoformat(time) for time in (game["created_at"], game["turn"]["deadline"]))
    assert ends - starts == timedelta(minutes=3)


def test_only_the_tables_named_are_dealt_and_never_one_under_way(desk, meeting, tokens):
    begin(sheets_of(meeting).sheets[0])
    assert not any(table["online"] for table in desk.at_meeting("online", game=1, tables=[1, 3]))
    week = 7 * 24 * 3600
    desk.at_meeting("online", game=1, turn_seconds=week)
    assert list(Game.objects.values_list("sheet__table", "turn_seconds")) == [(2, week)]


@pytest.mark.parametrize("body", [{"game": 3}, {"game": 1, "tables": [9]}, {"game": 1, "turn_seconds": 29}])
def test_a_wrong_game_table_or_clock_is_named(desk, meeting, body):
    refused = desk.send("POST", f"{MEETING}online/", body).json()
    assert [error["field"] for error in refused["errors"]] == [list(body)[-1]]


def test_its_result_fills_the_tables_sheet_and_counts_once(desk, dealt, tokens):
    result = finish(dealt).state.result
    assert (dealt.status, dealt.scores.totals) == ("filled", tuple(result.hearts))
    assert (ScoreSheet.objects.count(), len(desk.standings())) == (6, 3)
    assert desk.tables()[0]["online"] == str(dealt.dealt_id)
    assert send(tokens[seated_at(dealt)[0]], "GET", "me/stats/").json()["games"] == 1
    desk.at_meeting("online", game=1)
    assert Game.objects.count() == 2


def test_a_leaver_forfeits_and_if_all_do_the_sheet_is_void(desk, meeting, dealt):
    leaver = seated_at(dealt)[1]
    leave_game(game=load_snapshot(dealt.dealt_id), player_id=leaver.player_id)
    finish(dealt, by=lambda seat: By.BOT if seat == 1 else By.PLAYER)
    assert (dealt.forfeits, desk.standings()[desk.members.index(leaver)]["points"]) == ((1,), 0)
    other = sheets_of(meeting).sheets[1]
    finish(other, by=lambda seat: By.CLOCK)
    assert other.status == "void"


def test_nothing_touches_a_table_while_it_is_played(desk, meeting, dealt, visit):
    seated, code = seated_at(dealt), Pad.objects.get(sheet=dealt).code
    lines = [{"member": str(member.pk), "hearts": 4} for member in seated]
    read = {"game": 1, "table": 1, "version": dealt.version}
    assert (
        desk.code("PUT", f"sheets/{DAY}/1/1/", {"lines": lines, "version": dealt.version}) == "played_online"
    )
    assert desk.code("POST", f"sheets/{DAY}/1/1/void/", {"version": dealt.version}) == "played_online"
    assert send(None, "GET", f"pads/{code}/").status_code == 404
    desk.at_meeting("draw", members=desk.ids, games=2, from_game=1, drop_scores=[read])
    desk.at_meeting("departures", member=str(seated[0].pk), from_game=1, drop_scores=[read])
    visit("meeting", meeting.pk).press("Leaves", who=str(seated[1]), action="leaves", from_game=1)
    assert "is being played online" in visit("meeting", meeting.pk).press("Delete").text
    assert "Being played online" in visit("sheet", dealt.pk).text
    now = sheets_of(meeting).sheets[0]
    assert (now.dealt_id, seated_at(now)) == (dealt.dealt_id, seated)


def test_a_table_whose_game_is_ended_waits_again_with_its_old_pad(desk, dealt, visit):
    visit("game", dealt.dealt_id).press("End this game")
    table = desk.tables()[0]
    assert (table["status"], table["online"], table["pad"]) == ("waiting", None, dealt.pad.code)
    again = desk.at_meeting("online", game=1)[0]["online"]
    abandon_game(game_id=dealt.dealt_id)
    assert again not in (None, str(dealt.dealt_id))
    assert desk.tables()[0]["online"] == again


def test_the_result_follows_a_new_date_and_a_merge(desk, meeting, dealt):
    (kept,) = add_members(club=desk.league.club, entries=[MemberEntry("Autre Fiche")])
    merge_members(keep=kept, duplicate=seated_at(dealt)[0], actor=None)
    move_meeting(meeting=meeting, date=DAY.replace(day=6), actor=None)
    finish(dealt)
    assert (dealt.date.day, dealt.status, seated_at(dealt)[0]) == (6, "filled", kept)
    assert desk.league.meetings.count() == 1


def test_an_imports_preview_names_a_table_that_is_being_played(desk, dealt):
    rows = [[DAY, 1, 1, member.name, 4] for member in seated_at(dealt)]
    (error,) = plan_results(league=desk.league, data=csv_of([HEADER, *rows]), create=False).notes.errors
    assert "Game 1, table 1 is being played online" in str(error)


def test_closing_warns_of_the_games_in_play(desk, dealt, visit):
    finish(dealt)
    page, warning = visit("league_settings", desk.league.pk), "1 online game is still being played"
    assert (f'data-confirm="{warning}' in page.text, "See the reports" in page.text) == (True, False)
    assert warning in page.press("Close the league").text


def test_the_downloaded_page_says_why_a_finalist_ranks_above_more_points(desk, tokens, meeting, visit):
    meeting.sheets.delete()
    desk.at_meeting("stages", name="Final", members=[str(member.pk) for member in list(tokens)[:3]])
    desk.at_meeting("online", game=1)
    finish(sheets_of(meeting).sheets[0])
    assert visit("league_page_file", desk.league.pk).text.count("<small>Final") == 3


def test_a_game_that_ends_after_its_league_closed_is_kept_void(desk, dealt):
    desk.ok("PATCH", "", {"closed": True})
    finish(dealt)
    assert (dealt.status, desk.standings()) == ("void", {})


def test_a_stages_table_is_dealt_too(desk, tokens, meeting):
    meeting.sheets.delete()
    finalists = [str(member.pk) for member in list(tokens)[:3]]
    desk.at_meeting("stages", name="Final", members=finalists)
    desk.at_meeting("online", game=1)
    finish(sheets_of(meeting).sheets[0])
    assert {line["stage"] for line in desk.standings().values()} == {"Final"}


def test_only_the_clubs_own_people_get_the_games_id(desk, dealt, tokens):
    outsider, member = (
        send(None, "POST", "auth/guest/", {"name": "X"}).json()["token"],
        list(tokens.values())[-1],
    )
    for token, is_inside in ((None, False), (outsider, False), (member, True)):
        for route in (MEETING, "sheets/"):
            assert (str(dealt.dealt_id) in send(token, "GET", desk.path + route).text) == (
                is_inside and route == MEETING
            )
    assert [send(t, "GET", f"games/{dealt.dealt_id}/").status_code for t in (outsider, member)] == [404, 200]


def test_each_player_gets_one_notice_however_long_they_take_to_come(dealt, settings):
    settings.KILLBIQUE_WEBHOOK_URL = "http://127.0.0.1:9/"
    game = load_snapshot(dealt.dealt_id)
    for _turn in range(2):
        make_due_notices()
        game = play_moves(game, 1, by=lambda seat: By.CLOCK)
    told = Notice.objects.filter(kind="game_dealt", game=game.id).values_list("player", flat=True)
    assert sorted(told) == sorted(game.player_ids)


def test_the_days_page_deals_in_one_tap_and_follows_the_tables(desk, meeting, tokens, visit, client):
    page = visit("meeting", meeting.pk)
    unlinked = seated_at(sheets_of(meeting).sheets[2])[-1]
    assert f"stay on paper: <b>{unlinked}</b>" in page.text
    page = page.press("Play this game online")
    assert ("2 tables are dealt online." in page.text, page.text.count("round 1 of 3")) == (True, 2)
    assert [sheet.table for sheet in page.response.context["missing"]] == [3]
    sheet, live = sheets_of(meeting).sheets[0], f"{page.address}live/"
    stamp = {"stamp": page.response.context["stamp"]}
    assert client.get(live, stamp).status_code == 204
    leave_game(game=load_snapshot(sheet.dealt_id), player_id=seated_at(sheet)[2].player_id)
    assert f"Away:</span> {seated_at(sheet)[2]}" in client.get(live, stamp).text
    watching = visit("game", sheet.dealt_id).text
    assert (str(seated_at(sheet)[0]) in watching, "Pseudo" in watching) == (True, False)
    assert "Game 1, table 1</h1>" in watching


def test_a_club_that_links_nobody_sees_nothing_of_it(meeting, visit):
    assert not Player.objects.filter(kind__in=Player.ONLINE_KINDS).exists()
    assert "online" not in visit("meeting", meeting.pk).text.partition("<main")[2].lower()
