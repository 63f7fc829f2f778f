import pytest

from games.models import Member, ScoreSheet
from tests.support.api import OnlineGame, guest, refusal
from tests.support.clubs import make_league


@pytest.fixture
def league():
    return make_league()[0]


def member(league, name):
    person = guest(name)
    Member.objects.create(club=league.club, player_id=person.id, name=name, name_key=name.lower())
    return person


def test_a_league_game_is_for_members_only(league):
    game, outsider = OnlineGame([member(league, "Una")], league=str(league.pk), visibility="public"), guest()
    calls = [
        ("games/", {"size": 3, "league": str(league.pk)}),
        ("games/join/", {"code": game.code}),
    ]
    assert [refusal(outsider.send("POST", *call)) for call in calls] == [(403, "not_member")] * 2
    assert refusal(outsider.send("POST", game.path + "join/")) == (404, "not_found")


def test_a_league_game_has_no_bots_and_a_clock_of_30_seconds_or_more(league):
    game = OnlineGame([member(league, "Una")], league=str(league.pk))
    assert (game.view()["turn_seconds"], game.view()["league"]) == (60, str(league.pk))
    assert refusal(game.host.send("POST", game.path + "bots/", {"level": "easy"})) == (
        400,
        "invalid_request",
    )
    for field, value in [("bots", ["easy"]), ("turn_seconds", 29), ("turn_seconds", None)]:
        refused = game.host.send("POST", "games/", {"size": 3, "league": str(league.pk), field: value})
        assert refused.json()["errors"][0]["field"] == field


def test_its_last_move_writes_one_sheet_and_its_rematch_counts_nowhere(league):
    game = OnlineGame([member(league, name) for name in ("Una", "Vic", "Wes")], league=str(league.pk)).start()
    game.play(80)
    person, route, body = game.pending_move()
    result = [person.post(route, body) for _ in range(2)][-1]["result"]
    (sheet,) = ScoreSheet.objects.filter(online_id=game.id)
    assert [line.hearts for line in sheet.lines.order_by("seat")] == result["hearts"]
    assert person.post(game.path + "rematch/")["league"] is None
