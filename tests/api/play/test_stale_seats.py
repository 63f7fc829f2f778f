"""A host who acts on seats that have changed since they looked."""

import pytest

from tests.support.api import OnlineGame, guest, refusal


def colours(game):
    return [seat["colour"] for seat in game.view()["seats"]]


@pytest.mark.parametrize("bots", [[], ["easy", "easy"]])
def test_a_removal_sent_twice_frees_one_seat(bots):
    game = OnlineGame(3 - len(bots), bots=bots)
    seen = f"colour={colours(game)[1]}" if bots else f"player={game.people[1].id}"
    route = f"{game.path}seats/1/?{seen}"
    assert game.host.send("DELETE", route).status_code == 200
    assert refusal(game.host.send("DELETE", route)) == (409, "stale_seat")
    assert len(colours(game)) == 2


def test_a_key_covers_whom_a_removal_names_and_no_other_parameter():
    game = OnlineGame(3)
    first, second = (f"{game.path}seats/1/?player={person.id}" for person in game.people[1:])
    for route in (first, first + "&cache=1"):
        assert game.host.send("DELETE", route, key="k").status_code == 200
    assert refusal(game.host.send("DELETE", second, key="k")) == (422, "idempotency_key_reused")
    assert refusal(game.host.send("DELETE", game.path + "seats/1/?player=nobody")) == (409, "stale_seat")


def test_a_bot_sent_twice_for_one_seat_sits_once():
    game, body = OnlineGame(1), {"level": "easy", "seat": 1}
    game.host.post(game.path + "bots/", body)
    assert refusal(game.host.send("POST", game.path + "bots/", body)) == (409, "stale_seat")
    assert len(colours(game)) == 2


def test_a_first_player_chosen_by_colour_stays_chosen_when_seats_close_up():
    game = OnlineGame(4)
    _, gone, chosen, _ = colours(game)
    game.people[1].post(game.path + "leave/")
    for body in ({"first_colour": gone}, {"first_colour": chosen, "first_seat": 2}):
        assert refusal(game.host.send("POST", game.path + "start/", body)) == (409, "stale_seat")
    assert game.host.post(game.path + "start/", {"first_colour": chosen})["round"]["first"] == 1


def test_a_latecomer_is_told_that_the_game_has_started_or_ended():
    game = OnlineGame(1, bots=["easy", "easy"]).start()

    def told():
        answer = guest().send("POST", "games/join/", {"code": game.code}).json()
        return answer["code"], answer["game_status"], answer["detail"]

    code, status, detail = told()
    assert (code, status) == ("game_full", "playing")
    assert detail.startswith("The game has already started. If one of the seats is yours, sign in")
    game.host.post(game.path + "leave/")
    assert told() == ("game_full", "abandoned", "The game has ended.")
