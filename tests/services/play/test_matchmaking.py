from importlib import import_module

import pytest
from django.apps import apps

from games.models import Game, OpenStream, Seat
from games.services.play import streams
from tests.support.api import OnlineGame, guest, refusal

pytestmark = pytest.mark.django_db


def seek(person, size=3):
    return person.post("games/seek/", {"size": size})


def test_seekers_of_one_size_share_a_table_that_starts_when_full():
    OnlineGame(1, visibility="public", auto_start=True)
    first = guest()
    opened = seek(first)
    assert (opened["visibility"], opened["auto_start"], opened["turn_seconds"]) == ("public", True, 60)
    assert seek(first) == opened
    assert seek(guest(), 4)["id"] != opened["id"]
    full = [seek(guest()) for _ in range(2)][-1]
    assert (full["id"], full["status"]) == (opened["id"], "playing")
    assert seek(guest())["id"] != opened["id"]


def test_asking_again_gives_the_same_table_until_one_has_moved_there():
    seekers = [guest() for _ in range(3)]
    started = [seek(person) for person in seekers][-1]
    assert {seek(person)["id"] for person in seekers} == {started["id"]}
    first = seekers[started["turn"]["seat"]]
    first.post(f"games/{started['id']}/bets/", {"low": 61})
    assert seek(first)["id"] != started["id"]


@pytest.mark.parametrize("sign_of_life", ["view", "poll", "seek", "stream"])
def test_a_seekers_seat_is_freed_after_a_minute_with_no_sign_of_life(time, sign_of_life):
    gone, waiting = guest("Gone"), guest("Waiting")
    path = f"games/{seek(gone)['id']}/"
    etag = waiting.send("POST", "games/seek/", {"size": 3}).headers["ETag"]
    Seat.objects.update(seen_at=time.now)
    time.run(seconds=59)
    {
        "view": lambda: waiting.get(path),
        "poll": lambda: waiting.send("GET", path, headers={"If-None-Match": etag}),
        "seek": lambda: seek(waiting),
        "stream": lambda: waiting.send("GET", path + "stream/"),
    }[sign_of_life]()
    assert len(guest().get(path)["seats"]) == 2

    time.run(seconds=1)
    assert [seat["player"]["name"] for seat in guest().get(path)["seats"]] == ["Waiting"]

    streams.close_streams(lease_ids=list(OpenStream.objects.values_list("id", flat=True)))
    time.run(seconds=58)
    assert guest().get(path)["status"] == "waiting"
    time.run(seconds=2)
    assert guest().get(path)["status"] == "abandoned"


@pytest.fixture
def ended():
    game = OnlineGame(3, bots=["hard"], turn_seconds=45, bot_pause_ms=5, visibility="public").start()
    for person in game.people:
        person.post(game.path + "leave/")
    return game


def test_a_rematch_is_one_private_table_with_the_same_size_clock_bots_and_colours(ended):
    views = [person.post(ended.path + "rematch/") for person in [*reversed(ended.people), ended.host]]
    new = views[-1]
    assert {view["id"] for view in views} == {ended.view()["rematch"]} == {ended.events()[-1]["game"]}
    settings = [new[field] for field in ("status", "visibility", "size", "turn_seconds", "bot_pause_ms")]
    assert settings == ["playing", "private", 4, 45, 5]
    assert new["seats"][new["host"]]["player"]["id"] == ended.people[2].id

    def players(view):
        return {seat["colour"]: (seat["player"], seat["bot"]) for seat in view["seats"]}

    assert players(new) == players(ended.view())


def test_a_watcher_gets_no_rematch(ended):
    assert refusal(guest().send("POST", ended.path + "rematch/")) == (403, "not_seated")


def test_a_rematch_abandoned_unstarted_gives_way_to_another(ended):
    first = ended.host.post(ended.path + "rematch/")["id"]
    ended.host.post(f"games/{first}/leave/")
    second = ended.people[1].post(ended.path + "rematch/")["id"]
    assert [event["game"] for event in ended.events("rematch_offered")] == [first, second]
    assert first != second


def test_a_player_can_ask_whether_the_rematch_still_has_a_seat_for_them(ended):
    host, late = ended.host, ended.people[1]

    def offer(person):
        return tuple(person.get(ended.path + "rematch/").values())

    assert offer(late) == (None, False, False)
    first = host.post(ended.path + "rematch/")["id"]
    assert (offer(host), offer(late)) == ((first, True, True), (first, False, True))
    host.post(f"games/{first}/leave/")
    assert offer(late) == (None, False, False)
    second = host.post(ended.path + "rematch/")["id"]
    host.post(f"games/{second}/bots/", {"level": "easy"})
    host.post(f"games/{second}/start/")
    assert offer(late) == (second, False, False)
    assert refusal(guest().send("GET", ended.path + "rematch/")) == (403, "not_seated")


def test_the_first_seeker_can_remove_a_bot_but_no_stranger():
    first = guest()
    path = f"games/{seek(first, 4)['id']}/"
    assert seek(guest(), 4)["opened_by_seek"]
    first.post(path + "bots/", {"level": "easy"})
    assert refusal(first.send("DELETE", path + "seats/1/")) == (403, "not_host")
    assert len(first.send("DELETE", path + "seats/2/").json()["seats"]) == 2


def test_a_full_public_table_starts_a_minute_after_its_hosts_last_sign_of_life(time):
    game, private, short = (
        OnlineGame(visibility="public"),
        OnlineGame(),
        OnlineGame(3, size=4, visibility="public"),
    )
    Seat.objects.update(seen_at=time.now)
    time.run(seconds=59)
    assert game.host.send("GET", game.path, headers={"If-None-Match": "*"}).status_code == 304
    time.run(seconds=59)
    assert game.view(game.people[1])["status"] == "waiting"
    time.run(seconds=1)
    assert [each.view()["status"] for each in (game, private, short)] == ["playing", "waiting", "waiting"]


def test_a_host_has_a_minute_from_when_the_table_last_filled(time):
    game = OnlineGame(visibility="public")
    time.run(seconds=50)
    game.people[2].post(game.path + "leave/")
    time.run(seconds=600)
    newcomer = guest()
    newcomer.post(game.path + "join/")
    time.run(seconds=59)
    assert game.view(newcomer)["status"] == "waiting"
    time.run(seconds=1)
    assert game.view(newcomer)["status"] == "playing"


def test_slow_seekers_meet_each_other_and_keep_their_seat_for_a_day(time):
    slow = {"size": 3, "turn_seconds": 86400}
    opened, quick = guest().post("games/seek/", slow), seek(guest())
    assert [(view["turn_seconds"], view["auto_last_card"]) for view in (opened, quick)] == [
        (86400, True),
        (60, False),
    ]
    time.run(seconds=86399)
    assert len(guest("Later").post("games/seek/", slow)["seats"]) == 2
    time.run(seconds=1)
    assert [seat["player"]["name"] for seat in guest().get(f"games/{opened['id']}/")["seats"]] == ["Later"]
    assert refusal(guest().send("POST", "games/seek/", slow | {"turn_seconds": 61})) == (
        400,
        "invalid_request",
    )


def test_the_upgrade_starts_a_table_that_was_already_full_and_marks_rematches(ended):
    full, _short, _private = OnlineGame(visibility="public"), OnlineGame(2, visibility="public"), OnlineGame()
    rematch = ended.host.post(ended.path + "rematch/")["id"]
    Game.objects.update(due_at=None, by_invitation=False)
    import_module("games.migrations.0014_update_stored_tables").update_tables(apps, None)
    assert str(Game.objects.get(due_at__isnull=False).id) == full.id
    assert str(Game.objects.get(by_invitation=True).id) == rematch
