"""A host who acts on seats that have changed since they looked."""

import pytest

from tests.support.api import Table, guest, refusal


def colours(table):
    return [seat["colour"] for seat in table.view()["seats"]]


@pytest.mark.parametrize("bots", [[], ["easy", "easy"]])
def test_a_removal_sent_twice_frees_one_seat(bots):
    table = Table(3 - len(bots), bots=bots)
    seen = f"colour={colours(table)[1]}" if bots else f"player={table.people[1].id}"
    route = f"{table.path}seats/1/?{seen}"
    assert table.host.send("DELETE", route).status_code == 200
    assert refusal(table.host.send("DELETE", route)) == (409, "stale_seat")
    assert len(colours(table)) == 2


def test_a_key_covers_whom_a_removal_names_and_no_other_parameter():
    table = Table(3)
    first, second = (f"{table.path}seats/1/?player={person.id}" for person in table.people[1:])
    for route in (first, first + "&cache=1"):
        assert table.host.send("DELETE", route, key="k").status_code == 200
    assert refusal(table.host.send("DELETE", second, key="k")) == (422, "idempotency_key_reused")
    assert refusal(table.host.send("DELETE", table.path + "seats/1/?player=nobody")) == (409, "stale_seat")


def test_a_bot_sent_twice_for_one_seat_sits_once():
    table, body = Table(1), {"level": "easy", "seat": 1}
    table.host.post(table.path + "bots/", body)
    assert refusal(table.host.send("POST", table.path + "bots/", body)) == (409, "stale_seat")
    assert len(colours(table)) == 2


def test_a_first_player_chosen_by_colour_stays_chosen_when_seats_close_up():
    table = Table(4)
    _, gone, chosen, _ = colours(table)
    table.people[1].post(table.path + "leave/")
    for body in ({"first_colour": gone}, {"first_colour": chosen, "first_seat": 2}):
        assert refusal(table.host.send("POST", table.path + "start/", body)) == (409, "stale_seat")
    assert table.host.post(table.path + "start/", {"first_colour": chosen})["round"]["first"] == 1


def test_a_latecomer_is_told_that_the_game_has_started_or_ended():
    table = Table(1, bots=["easy", "easy"]).start()

    def told():
        answer = guest().send("POST", "games/join/", {"code": table.code}).json()
        return answer["code"], answer["game_status"], answer["detail"]

    code, status, detail = told()
    assert (code, status) == ("game_full", "playing")
    assert detail.startswith("The game has already started. If one of the seats is yours, sign in")
    table.host.post(table.path + "leave/")
    assert told() == ("game_full", "abandoned", "The game has ended.")
