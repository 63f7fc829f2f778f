from datetime import datetime, timedelta

import psutil

from tests.support.api import OnlineGame, guest, next_move
from tests.support.servers import is_alive
from tests.support.streams import Stream
from tests.support.waiting import wait_for


def moves(game):
    return game.events("bet_placed", "card_played")


def age_turn(server, game, seconds):
    """Makes the turn older, where waiting for real would take minutes."""
    server.sql(
        "UPDATE games_game g SET turn_started_at = turn_started_at - t.span, deadline = deadline - t.span, "
        "due_at = due_at - t.span FROM (SELECT make_interval(secs => %s) AS span) t WHERE g.id = %s",
        [seconds, game.id],
    )


def play_own_turns(person, path):
    with Stream(person, path) as stream:
        while (view := stream.state())["turn"]:
            if view["turn"]["seat"] == view["you"]["seat"]:
                route, body = next_move(view)
                person.post(path + route, body)
    return view


def test_one_person_plays_a_whole_game_against_bots_and_two_runners_never_both_move(server, twin):
    game = OnlineGame(1, server, bots=["easy", "normal", "hard"], bot_pause_ms=0, auto_start=True)
    assert play_own_turns(game.host.on(twin), game.path)["status"] == "finished"
    assert [move["turn"] for move in moves(game)] == list(range(1, 145))
    assert {(move["seat"], move["by"]) for move in moves(game)} == {
        (0, "player"),
        (1, "bot"),
        (2, "bot"),
        (3, "bot"),
    }
    assert "ERROR" not in server.log + twin.log


def test_a_move_racing_its_own_deadline_is_played_once(server, twin):
    game = OnlineGame(3, server, turn_seconds=600, bot_pause_ms=0).start()
    orders = ["person first", "clock first", *["at once"] * 6]
    answers = []
    for turn, order in enumerate(orders, start=1):
        person, route, body = game.pending_move()
        if order != "person first":
            age_turn(server, game, 3600)
            person.send("PATCH", "me/", {"name": f"Turn {turn}"})  # any change wakes the runner
        if order == "clock first":
            wait_for(lambda turn=turn: len(moves(game)) == turn)
        answers.append((body, person.send("POST", route, body)))
        server.sql(
            "UPDATE games_seat SET missed_turns = 0 WHERE game_id = %s", [game.id]
        )  # so none goes away

    assert [move["turn"] for move in moves(game)] == list(range(1, len(orders) + 1))
    assert [move["by"] for move in moves(game)[:2]] == ["player", "clock"]
    for move, (body, answer) in zip(moves(game), answers, strict=True):
        is_theirs = body.items() <= move.items()
        assert answer.status_code == (200 if is_theirs else 409)
        assert is_theirs or (move["by"], answer.json()["code"]) == ("clock", "stale_turn")


def test_a_silent_player_at_a_table_with_no_clock_does_not_hang_it(server):
    game = OnlineGame(2, server, bots=["easy"], bot_pause_ms=0).start()
    eager = game.people[1]
    for _silence in range(2):
        while (view := wait_for(lambda: (v := game.view(eager))["turn"]["seat"] != 1 and v))["turn"]["seat"]:
            route, body = next_move(view)
            eager.post(game.path + route, body)
        age_turn(server, game, 120)
        eager.post(game.path + "hurry/", {"turn": view["turn"]["number"]})
    assert play_own_turns(eager, game.path)["status"] == "finished"


def test_a_rematch_that_one_player_ignores_can_still_be_played(server):
    game = OnlineGame(3, server).start()
    for person in game.people:
        person.post(game.path + "leave/")
    views = [person.post(game.path + "rematch/") for person in game.people[:2]]
    path = f"games/{views[0]['id']}/"
    game.host.post(path + "bots/", {"level": "easy"})
    assert game.host.get(path)["status"] == "playing"


def test_a_seeker_who_has_gone_is_unseated_and_one_who_streams_is_not(server):
    gone, patient = guest("Gone", server), guest("Patient", server)
    game_id = [person.post("games/seek/", {"size": 6}) for person in (gone, patient)][-1]["id"]
    with Stream(patient, f"games/{game_id}/") as stream:
        server.sql("UPDATE games_seat SET seen_at = now() - interval '61 s' WHERE game_id = %s", [game_id])
        server.sql("UPDATE games_game SET due_at = now() WHERE id = %s", [game_id])
        view = stream.state(lambda view: gone.id not in str(view["seats"]))
    assert (view["status"], view["seats"][view["you"]["seat"]]["player"]["name"]) == ("waiting", "Patient")
    patient.post(f"games/{game_id}/leave/")


def test_a_game_whose_players_all_lose_their_connection_is_there_when_they_come_back(server):
    game = OnlineGame(1, server, bots=["easy", "easy"], turn_seconds=600, bot_pause_ms=0).start()
    for missed in (1, 2):
        wait_for(lambda: game.view()["turn"]["seat"] == 0)
        age_turn(server, game, 3600)
        wait_for(lambda missed=missed: [move["by"] for move in moves(game)].count("clock") == missed)
    paused = game.view()
    assert paused["seats"][0]["away"]
    assert (paused["status"], paused["turn"]["deadline"]) == ("playing", None)
    assert server.sql("SELECT due_at FROM games_game WHERE id = %s", [game.id]) == [(None,)]
    assert game.host.post(game.path + "join/")["turn"]["number"] == paused["turn"]["number"]
    assert play_own_turns(game.host, game.path)["status"] == "finished"


def test_after_an_outage_the_turn_starts_afresh_and_its_deadline_is_acted_on_once(start_server):
    server = start_server()
    game = OnlineGame(3, server, turn_seconds=600).start()
    server.kill()
    age_turn(server, game, 3600)
    server.sql("UPDATE games_pulse SET at = at - interval '1 hour'")
    server.start()

    deadline = datetime.fromisoformat(
        wait_for(lambda: (v := game.view())["version"] > 5 and v)["turn"]["deadline"]
    )
    [(outage_ended_at,)] = server.sql("SELECT outage_ended_at FROM games_pulse")
    assert (deadline > outage_ended_at + timedelta(seconds=599), moves(game)) == (True, [])

    server.sql("UPDATE games_pulse SET outage_ended_at = outage_ended_at - interval '1 hour'")
    age_turn(server, game, 3600)
    assert [move["by"] for move in wait_for(lambda: moves(game))] == ["clock"]
    assert datetime.fromisoformat(game.view()["turn"]["deadline"]) > deadline


def test_one_failing_game_never_stops_the_runner_and_sigterm_ends_it_with_streams_open(start_server):
    server = start_server()
    broken, sound = (OnlineGame(1, server, bots=["hard", "hard"], bot_pause_ms=0).start() for _ in range(2))
    server.sql("UPDATE games_seat SET bot = 'broken' WHERE game_id = %s AND number = 1", [broken.id])
    broken.play(1)
    wait_for(lambda: f"Running game {broken.id} failed" in server.log)
    sound.play(1)
    wait_for(lambda: len(moves(sound)) == 3)

    family = psutil.Process(server.pid).children(recursive=True)
    with Stream(sound.host, sound.path) as stream:
        stream.state()
        assert server.stop() == 0
        assert stream.rest() == []
    assert "graceful shutdown exceeded" not in server.log  # the stream was closed, not waited out
    wait_for(lambda: not any(map(is_alive, family)), "every process to end")
