"""A seek with no size."""

from datetime import datetime, timedelta

import pytest

from games.models import Game, Rating
from tests.support.api import Caller, OnlineGame, at_once, guest, refusal

pytestmark = pytest.mark.django_db


def seek(person, **body):
    return person.post("games/seek/", body)


def bots_in(view):
    return [seat["bot"] for seat in view["seats"] if seat["bot"]]


def test_bots_take_the_empty_seats_after_fifteen_seconds(time):
    first, second = guest(), guest()
    opened = seek(first)
    assert datetime.fromisoformat(opened["starts_at"]) == time.now + timedelta(seconds=15)
    time.run(seconds=14)
    assert (seek(second)["id"], seek(first)["id"], seek(first)["status"]) == (*[opened["id"]] * 2, "waiting")
    time.run(seconds=1)
    view = seek(first)
    assert (view["id"], view["status"], bots_in(view)) == (opened["id"], "playing", ["easy", "easy"])
    assert (view["size"], view["turn_seconds"], view["starts_at"], view["rated"]) == (4, 60, None, True)


def test_it_starts_on_time_after_someone_leaves_and_not_for_people_long_gone(time):
    stays, leaves = guest(), guest()
    path = f"games/{seek(leaves)['id']}/"
    seek(stays)
    leaves.post(f"{path}leave/")
    time.run(seconds=15)
    assert len(bots_in(stays.get(path))) == 3
    path = f"games/{seek(leaves)['id']}/"
    time.run(seconds=61)  # as after an outage
    assert leaves.get(path)["status"] == "abandoned"


@pytest.mark.parametrize(
    ("mean", "levels"),
    [(5, ["easy"] * 3), (31, ["easy", "easy", "normal"]), (40, ["normal"] * 3), (70, ["hard"] * 3)],
)
def test_the_bots_suit_the_rating(time, mean, levels):
    person = guest()
    Rating.objects.create(player_id=person.id, mean=mean)
    seek(person)
    time.run(seconds=15)
    assert bots_in(seek(person)) == levels


def test_it_takes_only_the_last_seat_of_a_live_seek_and_a_sized_seek_never_gets_its_table():
    for _twice in range(2):
        slow = seek(guest(), size=3, turn_seconds=86400)
    live, waiting = seek(guest(), size=3), guest()
    pool = seek(guest())
    assert len({slow["id"], live["id"], pool["id"], seek(guest(), size=4)["id"]}) == 4
    seek(waiting, size=3)
    assert seek(waiting)["id"] == pool["id"]
    last = guest()
    assert [(view["id"], view["status"]) for view in (seek(last), seek(last))] == [
        (live["id"], "playing")
    ] * 2


def test_a_block_keeps_two_people_apart():
    game = OnlineGame(3).start()
    blocker, blocked, _other = game.people
    blocker.send("PUT", f"me/blocks/{blocked.id}/").raise_for_status()
    assert seek(blocker)["id"] != seek(blocked)["id"]


def test_it_takes_no_clock():
    refused = guest().send("POST", "games/seek/", {"turn_seconds": 60})
    assert (refusal(refused), refused.json()["errors"][0]["field"]) == (
        (400, "invalid_request"),
        "turn_seconds",
    )


@pytest.mark.django_db(transaction=True)
def test_four_at_once_share_one_table():
    views = at_once([lambda person=person: seek(person) for person in [guest() for _ in range(4)]])
    assert (len({view["id"] for view in views}), Game.objects.get().status) == (1, "playing")


def test_the_lobby_counts_people_who_are_there(time):
    game = OnlineGame(3, bots=["easy"]).start()
    game.people[1].post(f"{game.path}leave/")
    OnlineGame(3, turn_seconds=86400).start()
    OnlineGame(2)
    seek(guest(), size=3, turn_seconds=86400)
    seek(guest())
    assert Caller().get("lobby/") == {"playing": 2, "waiting": 1}
    time.skip(minutes=6)
    assert Caller().get("lobby/")["playing"] == 0
