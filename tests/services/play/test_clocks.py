from datetime import datetime, timedelta
from uuid import UUID

import pytest

from games.bots.choose import choose_move
from games.errors import RateLimited
from games.models import Game
from games.services.common.limits import Attempt
from games.services.play import clocks
from tests.support.api import OnlineGame, guest, refusal


def seconds_left(game, time):
    deadline = game.view()["turn"]["deadline"]
    return deadline and (datetime.fromisoformat(deadline) - time.now).total_seconds()


def movers(game):
    return [(event["seat"], event["by"]) for event in game.events("bet_placed", "card_played")]


def away(game):
    return [seat["away"] for seat in game.view()["seats"]]


def test_the_clock_moves_at_the_deadline_and_not_before(time):
    game = OnlineGame(turn_seconds=30).start()
    time.run(seconds=29.9)
    assert movers(game) == []
    time.run(seconds=0.1)
    assert (movers(game), seconds_left(game, time)) == ([(0, "clock")], 30)


def test_a_move_leaves_an_earlier_due_time_alone_and_the_runner_puts_it_right(time):
    game = OnlineGame(turn_seconds=30).start()
    first_due_at = Game.objects.get().due_at
    time.skip(seconds=10)
    game.play(1)
    assert Game.objects.get().due_at == first_due_at
    version = game.view()["version"]
    time.run(seconds=20)
    assert (game.view()["version"], Game.objects.get().due_at) == (version, Game.objects.get().deadline)
    time.run(seconds=10)
    assert movers(game) == [(0, "player"), (1, "clock")]


def test_two_missed_turns_in_a_row_make_a_seat_away_and_a_bot_plays_it(time):
    game = OnlineGame(turn_seconds=30).start()
    for _ in range(2):
        assert away(game) == [False] * 3
        time.run(seconds=30)
        game.play(2)
    assert away(game) == [True, False, False]
    while game.view()["turn"]["seat"] != 0:
        game.play(1)
    time.run(seconds=3)
    assert [by for seat, by in movers(game) if seat == 0] == ["clock", "clock", "bot"]


def test_a_move_between_two_missed_turns_starts_the_count_again(time):
    game = OnlineGame(turn_seconds=30, bot_pause_ms=0).start()
    for is_silent in (True, False, True):
        while game.view()["turn"]["seat"] != 0:
            game.play(1)
        time.run(seconds=30) if is_silent else game.play(1)
    assert away(game) == [False] * 3


@pytest.mark.parametrize("how", ["join", "move"])
def test_a_player_who_left_comes_back_by_joining_or_moving(time, how):
    game = OnlineGame().start()
    game.host.post(game.path + "leave/")
    game.host.post(game.path + "join/") if how == "join" else game.play(1)
    time.run(seconds=60)
    assert [event["type"] for event in game.events("seat_away", "seat_back")] == ["seat_away", "seat_back"]
    assert (0, "bot") not in movers(game)


def test_leaving_and_coming_back_buys_no_time(time):
    game = OnlineGame(turn_seconds=30).start()
    time.skip(seconds=20)
    game.host.post(game.path + "leave/")
    game.host.post(game.path + "join/")
    assert seconds_left(game, time) == 10


def test_play_pauses_while_every_person_is_away_and_resumes_with_a_fresh_turn(time):
    game = OnlineGame(2, bots=["easy"], turn_seconds=30).start()
    for _ in range(12):
        time.run(seconds=40)
    paused = game.view()
    assert (paused["status"], paused["turn"]["deadline"], away(game)) == (
        "playing",
        None,
        [True, False, True],
    )
    time.run(days=1)
    assert game.view() == paused
    game.host.post(game.path + "join/")
    assert seconds_left(game, time) >= 30


def test_a_game_is_abandoned_only_once_every_person_has_called_leave(time):
    game = OnlineGame(turn_seconds=30).start()
    for _ in range(6):
        time.run(seconds=30)
    statuses = []
    for person in game.people:
        person.post(game.path + "leave/")
        statuses.append(game.view()["status"])
    assert statuses == ["playing", "playing", "abandoned"]


@pytest.mark.parametrize(("pause", "expected"), [(700, [30, 32, 36]), (0, [30, 30, 30])])
def test_deadlines_wait_for_people_to_read_a_trick_and_a_round(time, pause, expected):
    game, found = OnlineGame(turn_seconds=30, bot_pause_ms=pause).start(), []
    for moves in (5, 1, 21):
        game.play(moves)
        found.append(seconds_left(game, time))
    assert found == expected


def test_a_bot_waits_for_its_pause(time):
    game = OnlineGame(1, bots=["easy", "normal"], bot_pause_ms=1000).start(1)
    for seconds, expected in [(0.9, 0), (0.1, 1), (0.9, 1), (0.1, 2), (600, 2)]:
        time.run(seconds=seconds)
        assert movers(game) == [(1, "bot"), (2, "bot")][:expected]


def test_a_bots_move_is_dropped_if_the_player_came_back_while_it_thought(time, monkeypatch):
    game = OnlineGame(bot_pause_ms=0).start()
    game.host.post(game.path + "leave/")

    def slowly(*question):
        game.host.post(game.path + "join/")
        return choose_move(*question)

    monkeypatch.setattr(clocks, "choose_move", slowly)
    time.run()
    assert (movers(game), away(game)) == ([], [False] * 3)


def test_a_claim_whose_runner_died_is_taken_up_again(time):
    game = OnlineGame(1, bots=["easy", "easy"], bot_pause_ms=0).start(2)
    assert list(clocks.claim_due_games(limit=9).due_since) == [UUID(game.id)]
    time.run(seconds=4)
    assert movers(game) == []
    time.run(seconds=1)
    assert movers(game) == [(2, "bot")]


def test_a_turn_can_be_hurried_after_two_minutes_where_there_is_no_clock(time):
    game, clocked = OnlineGame().start(), OnlineGame(turn_seconds=600).start()

    def hurry(game, **options):
        return game.people[1].send("POST", game.path + "hurry/", {"turn": 1}, **options)

    time.skip(seconds=119)
    assert refusal(hurry(game)) == (409, "too_soon")
    time.skip(seconds=1)
    assert refusal(hurry(clocked)) == (409, "too_soon")
    assert [hurry(game, key="k").status_code for _ in range(2)] == [200, 200]
    assert refusal(hurry(game)) == (409, "stale_turn")
    assert movers(game) == [(0, "clock")]


def test_an_outage_gives_running_turns_their_time_back_and_a_blink_does_not(time):
    short, medium, long = (OnlineGame(turn_seconds=seconds).start() for seconds in (10, 120, 3600))
    time.pulse()
    time.pulse(seconds=2)
    assert seconds_left(short, time) == 8
    time.pulse(seconds=100)
    assert [seconds_left(game, time) for game in (short, medium, long)] == [10, 120, 3498]
    assert (movers(short), short.events()[-1]["type"]) == ([], "game_updated")
    for _ in range(6):
        time.pulse(seconds=2)
    assert movers(short) == [(0, "clock")]


def test_joining_between_two_missed_turns_does_not_put_off_being_away(time):
    game = OnlineGame(turn_seconds=30).start()
    for _ in range(2):
        game.host.post(game.path + "join/")
        time.run(seconds=30)
        game.play(2)
    assert away(game) == [True, False, False]


def test_a_bots_turn_cannot_be_hurried(time):
    game = OnlineGame().start()
    game.host.post(game.path + "leave/")
    time.skip(minutes=5)
    assert refusal(game.people[1].send("POST", game.path + "hurry/", {"turn": 1})) == (409, "too_soon")


def test_when_the_clock_is_set_back_bots_play_on_and_turns_last_as_long_as_ever(time, caplog):
    timed, untimed = OnlineGame(turn_seconds=30).start(), OnlineGame().start()
    with_bots = OnlineGame(1, bots=["easy", "easy"], bot_pause_ms=1000).start(2)
    time.pulse()
    time.pulse(hours=-1)
    assert "clock went back 3600 seconds" in caplog.text
    assert (seconds_left(timed, time), movers(timed)) == (30, [])
    time.pulse(seconds=1)
    assert movers(with_bots) == [(2, "bot")]
    time.skip(minutes=2)
    untimed.people[1].post(untimed.path + "hurry/", {"turn": 1})


def test_a_turn_begun_by_a_server_that_had_not_yet_seen_the_clock_go_back_is_rescheduled(time):
    time.pulse()
    time.pulse(hours=-1)
    time.skip(hours=1)
    game = OnlineGame(turn_seconds=30).start()
    time.pulse(hours=-1, seconds=1)
    assert seconds_left(game, time) == 30


def test_when_the_clock_is_set_back_no_limit_or_seekers_seat_lasts_longer(time, settings):
    settings.KILLBIQUE_RATE_LIMITS = True
    guest().post("games/seek/", {"size": 3})
    Attempt("door", limit=1, window=timedelta(seconds=60))
    time.pulse()
    time.pulse(hours=-1)
    with pytest.raises(RateLimited) as refused:
        Attempt("door", limit=1, window=timedelta(seconds=60))
    assert refused.value.retry_after == 60
    time.run(seconds=60)
    assert not Game.objects.filter(status=Game.Status.WAITING).exists()
