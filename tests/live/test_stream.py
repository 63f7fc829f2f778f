import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from itertools import pairwise

from tests.support.api import PASSWORD, Caller, OnlineGame, account, at_once, guest, refusal
from tests.support.streams import Stream
from tests.support.waiting import wait_for


def outline(messages):
    return [(message.name, message.id) for message in messages]


def test_a_stream_starts_from_now_with_a_ping_and_the_view(server):
    game = OnlineGame(3, server).start()
    with Stream(game.host, game.path) as stream:
        assert stream.state() == game.view()
        game.play(1)
        assert stream.state() == game.view()
    assert outline(stream.seen[:2]) == [("ping", None), ("state", 5)]
    assert abs(datetime.fromisoformat(stream.seen[0].data["now"]) - datetime.now(UTC)).total_seconds() < 120
    assert stream.events == game.events()[5:]
    assert stream.answer.headers["X-Accel-Buffering"] == "no"


def test_last_event_id_outranks_after_and_missed_events_come_before_the_view(server):
    game = OnlineGame(3, server).start()
    for headers, after, missed in [({}, 2, [3, 4, 5]), ({"Last-Event-ID": "4"}, 0, [5]), ({}, 99, [])]:
        with Stream(game.host, game.path, headers=headers, after=after) as stream:
            stream.state()
        assert outline(stream.seen) == [("ping", None), *((None, seq) for seq in missed), ("state", 5)]
    nonsense = game.host.send("GET", game.path + "stream/", headers={"Last-Event-ID": "soon"})
    typo = game.host.send("GET", game.path + "stream/?afer=0")
    assert [answer.json()["errors"][0]["field"] for answer in (nonsense, typo)] == ["Last-Event-ID", "afer"]


def follow_with_drops(device, game, seed):
    chance, seen = random.Random(seed), []
    while not (seen and seen[-1].name == "state" and seen[-1].data["result"]):
        last_id = str(seen[-1].id if seen else 0)
        with Stream(device, game.path, headers={"Last-Event-ID": last_id}) as stream:
            for message in (message for message in stream if message.name != "ping"):
                seen.append(message)
                if chance.random() < 0.1 or (message.name == "state" and message.data["result"]):
                    break
    return seen


def test_two_devices_that_drop_at_random_through_a_game_see_each_event_once(server, twin):
    game = OnlineGame(3, server).start()
    with ThreadPoolExecutor() as threads:
        devices = [game.host.on(server), game.host.on(twin)]
        followers = [threads.submit(follow_with_drops, device, game, n) for n, device in enumerate(devices)]
        game.play()
    for follower in followers:
        seen = follower.result()
        assert [message.data for message in seen if message.name is None] == game.events()
        assert seen[-1].data == game.view()
        for earlier, message in pairwise(seen):
            assert message.name is None or message.id == message.data["version"] == earlier.id


def test_each_viewer_gets_their_own_view_of_a_move_made_on_another_process(server, twin):
    game = OnlineGame(3, server, visibility="public").start()
    viewers = [person.on(twin) for person in [*game.people[:2], guest("Watcher", server)]]
    streams = [Stream(viewer, game.path) for viewer in viewers]
    version = game.play(4)["version"]
    for viewer, stream in zip(viewers, streams, strict=True):
        with stream:
            assert stream.state_at(version) == game.view(viewer)


def test_killing_the_listeners_connection_loses_no_event(server, twin):
    game = OnlineGame(3, server).start()
    listeners = "FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"
    with Stream(game.host.on(twin), game.path, after=0) as stream:
        for _ in range(3):
            wait_for(lambda: len(server.sql(f"SELECT pid {listeners}")) == 2, "both listeners")
            server.sql(f"SELECT pg_terminate_backend(pid) {listeners}")
            stream.state_at(game.play(3)["version"])
    assert stream.events == game.events()


def test_a_change_that_nobody_announced_is_found_by_the_poll(server):
    game = OnlineGame(1, server)
    with Stream(game.host, game.path) as stream:
        stream.state()
        server.sql(
            "WITH game AS (UPDATE games_game SET version = 2 WHERE id = %s RETURNING id) "
            "INSERT INTO games_event (game_id, seq, type, at, data) "
            "SELECT id, 2, 'game_updated', now(), '{}' FROM game",
            [game.id],
        )
        assert stream.state()["version"] == 2


def test_a_very_long_resume_is_whole_and_ends_in_one_view(server):
    game = OnlineGame(1, server)
    server.sql(
        "WITH game AS (UPDATE games_game SET version = 1200 WHERE id = %s RETURNING id) "
        "INSERT INTO games_event (game_id, seq, type, at, data) "
        "SELECT id, generate_series(2, 1200), 'game_updated', now(), '{}' FROM game",
        [game.id],
    )
    with Stream(game.host, game.path, after=0) as stream:
        assert stream.state()["version"] == 1200
    assert [event["seq"] for event in stream.events] == list(range(1, 1201))


def test_a_stream_closes_when_a_restore_takes_its_game_back(server):
    game = OnlineGame(2, server)
    with Stream(game.host, game.path) as stream:
        stream.state()
        server.sql("UPDATE games_game SET version = 1 WHERE id = %s", [game.id])
        assert stream.rest() == []


def test_one_damaged_game_silences_no_other_stream(start_server):
    server = start_server()
    damaged, sound = OnlineGame(3, server).start(), OnlineGame(1, server)
    with Stream(damaged.host, damaged.path) as lost, Stream(sound.host, sound.path) as stream:
        lost.state(), stream.state()
        server.sql(
            "WITH games AS (UPDATE games_game SET version = version + 1 RETURNING id, version), "
            "damage AS (UPDATE games_round SET hands = '{1}') "
            "INSERT INTO games_event (game_id, seq, type, at, data) "
            "SELECT id, version, 'game_updated', now(), '{}' FROM games"
        )
        assert stream.state()["version"] == 2
    wait_for(lambda: f"Loading game {damaged.id} for its streams failed" in server.log)


def test_pings_keep_coming_on_a_quiet_stream(server):
    game = OnlineGame(1, server)
    with Stream(game.host, game.path) as stream:
        stream.state()
        assert next(stream).name == "ping"


def test_a_ticket_opens_one_games_stream_on_any_server_and_nothing_else(server, twin):
    game = OnlineGame(3, server).start()
    ticket, nobody = game.host.post(game.path + "stream-ticket/")["ticket"], Caller(twin)
    for _reconnect in range(2):
        with Stream(nobody, game.path, ticket=ticket) as stream:
            assert stream.state() == game.view()
    forged = ticket[:-1] + ("0" if ticket[-1] != "0" else "1")
    attempts = [
        nobody.send("GET", OnlineGame([game.host]).path + "stream/", params={"ticket": ticket}),
        nobody.send("GET", game.path, params={"ticket": ticket}),
        nobody.send("GET", game.path + "stream/", params={"ticket": forged}),
        Caller(twin, token=ticket).send("POST", game.path + "bets/", {"low": 61}),
    ]
    game.host.post("auth/logout/")
    attempts.append(nobody.send("GET", game.path + "stream/", params={"ticket": ticket}))
    assert {refusal(answer) for answer in attempts} == {(401, "not_authenticated")}


def test_a_stream_ends_with_its_token_and_no_other(server, twin):
    phone = account("streamer", server)
    laptop, game = Caller(twin).sign_in("login", username="streamer", password=PASSWORD), OnlineGame([phone])
    with Stream(phone.on(twin), game.path) as ending, Stream(laptop, game.path) as lasting:
        ending.state(), lasting.state()
        phone.post("auth/logout/")
        assert ending.rest() == []
        assert lasting.state_at(laptop.post(game.path + "bots/", {"level": "easy"})["version"])["seats"][1][
            "bot"
        ]


def test_a_removed_players_stream_closes_and_a_shifted_one_follows_its_player(server):
    game = OnlineGame(4, server)
    with Stream(game.people[1], game.path) as removed, Stream(game.people[2], game.path) as shifted:
        removed.state()
        game.host.send("DELETE", game.path + "seats/1/")
        version = game.start().view()["version"]
        assert removed.rest() == []
        assert shifted.state_at(version) == game.view(game.people[2])


def test_everyone_asking_for_a_rematch_at_once_makes_one_game_that_the_old_stream_cannot_see(server, twin):
    game = OnlineGame(3, server).start()
    ended = game.play()
    with Stream(game.host, game.path) as stream:
        before = stream.state()
        devices = [person.on(where) for person in game.people for where in (server, twin)]
        views = at_once([partial(device.post, game.path + "rematch/") for device in devices])
        (new_id,) = {view["id"] for view in views}
        assert game.host.get(f"games/{new_id}/")["status"] == "playing"
        offered = {"version": ended["version"] + 1, "updated_at": game.events()[-1]["at"], "rematch": new_id}
        assert stream.state() == before | offered
    assert [(event["type"], event["game"]) for event in stream.events] == [("rematch_offered", new_id)]
    assert game.view()["version"] == ended["version"] + 1
    assert len(game.host.get("games/?mine=true")["results"]) == 2
