from datetime import timedelta

from django.db.models import F

from games.models import Game, IdempotencyKey
from tests.support.api import OnlineGame, guest, refusal


def test_every_move_sent_again_is_200_and_plays_nothing():
    game = OnlineGame().start()
    sent, led_again = [], 0
    while game.view()["turn"]:
        person, route, body = move = game.pending_move(max)
        first = person.post(route, body)
        assert person.post(route, body) == first
        led_again += bool(first["you"]["legal_cards"]) and "card" in body
        sent.append(move)
    assert led_again, "No seat led straight after its own card, which is the case that matters most."
    for person, route, body in sent:
        assert person.post(route, body) == game.view(person)


def test_a_bet_with_no_edge_sent_again_is_200():
    game = OnlineGame().start()
    game.host.post(game.path + "bets/", {"low": 1, "high": 10})
    again = [game.people[1].post(game.path + "bets/", {"low": 1, "high": 10, "turn": 2}) for _ in range(2)]
    assert again[0] == again[1]


def test_another_move_or_another_seat_for_a_played_turn_is_stale():
    game = OnlineGame().start()
    game.play(3)
    person, route, body = game.pending_move(min)
    other = game.pending_move(max)[2]
    person.post(route, body)
    assert refusal(person.send("POST", route, other)) == (409, "stale_turn")
    assert refusal(game.people[1].send("POST", route, body)) == (409, "stale_turn")


def test_a_removal_sent_again_with_its_key_removes_nobody_else():
    game = OnlineGame(4)
    first, again = (game.host.send("DELETE", game.path + route, key="k") for route in ("seats/1/", "seats/1"))
    assert (again.status_code, again.json()) == (200, first.json())
    assert len(game.view()["seats"]) == 3


def test_a_creation_sent_again_is_201_with_the_same_game_as_it_is_now():
    me = guest()
    first = me.post("games/", {"size": 3, "colour": "red"}, key="k")
    guest().post("games/join/", {"code": first["code"]})
    again = me.send("POST", "games/", {"colour": "red", "size": 3}, key="k")
    assert (again.status_code, again.json()["id"], len(again.json()["seats"])) == (201, first["id"], 2)
    assert Game.objects.count() == 1


def test_bots_start_ticket_and_leave_can_be_sent_again():
    game = OnlineGame(2)
    for route, body in [("bots/", {"level": "easy"}), ("start/", None), ("stream-ticket/", None)]:
        first, again = (game.host.post(game.path + route, body, key=route) for _ in range(2))
        assert first == again
    waiting = OnlineGame(2)
    assert [waiting.host.send("POST", waiting.path + "leave/", key="k").status_code for _ in range(2)] == [
        204,
        204,
    ]


def test_a_key_never_shows_a_private_game_to_one_who_was_removed():
    game, visitor = OnlineGame(1), guest()
    visitor.post("games/join/", {"code": game.code}, key="k")
    game.host.send("DELETE", game.path + "seats/1/")
    assert refusal(visitor.send("POST", "games/join/", {"code": game.code}, key="k")) == (404, "not_found")
    assert len(game.view()["seats"]) == 1


def test_keys_belong_to_their_player():
    assert len({guest().post("games/", {"size": 3}, key="k")["id"] for _ in range(2)}) == 2


def test_a_refused_request_leaves_its_key_unused():
    game = OnlineGame(2)
    assert refusal(game.host.send("POST", game.path + "start/", key="k")) == (409, "too_few_players")
    game.host.post(game.path + "bots/", {"level": "easy"})
    assert game.host.post(game.path + "start/", key="k")["status"] == "playing"


def test_a_key_lasts_24_hours():
    me = guest()
    me.post("games/", {"size": 3}, key="k")
    for age, status in [(timedelta(hours=23, minutes=59), 422), (timedelta(minutes=1), 201)]:
        IdempotencyKey.objects.update(created_at=F("created_at") - age)
        assert me.send("POST", "games/", {"size": 4}, key="k").status_code == status


def test_a_ticket_asked_for_again_under_an_old_key_still_works():
    game = OnlineGame(1)
    game.host.post(game.path + "stream-ticket/", key="k")
    IdempotencyKey.objects.update(created_at=F("created_at") - timedelta(hours=13))
    ticket = game.host.post(game.path + "stream-ticket/", key="k")
    assert guest().send("GET", game.path + "stream/", params=ticket).status_code == 200


def test_an_overlong_key_is_refused():
    assert refusal(guest().send("POST", "games/", {"size": 3}, key="k" * 256)) == (400, "invalid_request")
