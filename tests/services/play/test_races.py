"""Real threads, each with its own connection to Postgres."""

from collections import Counter
from functools import partial

import pytest

from games.models import Bet, Game, Play, Round, Token
from tests.support.api import PASSWORD, Caller, OnlineGame, account, at_once, guest

pytestmark = pytest.mark.django_db(transaction=True)


def outcomes(answers):
    return Counter(answer.status_code if answer.is_success else answer.json()["code"] for answer in answers)


def posts(people, route, body=None, **options):
    return at_once([partial(person.send, "POST", route, body, **options) for person in people])


@pytest.mark.parametrize("earlier_moves", [0, 4, 26, 80], ids=["bet", "card", "end of round", "end of game"])
def test_the_same_move_sent_16_times_at_once_is_played_once(earlier_moves):
    game = OnlineGame().start()
    game.play(earlier_moves)
    person, route, body = game.pending_move()
    answers = posts([person] * 16, route, body)
    assert outcomes(answers) == {200: 16}
    assert {answer.text for answer in answers} == {person.send("GET", game.path).text}
    assert Bet.objects.count() + Play.objects.count() == earlier_moves + 1


def test_of_16_different_moves_for_one_turn_one_wins():
    game = OnlineGame().start()
    bets = game.view()["you"]["legal_bets"][:16]
    answers = at_once(
        [partial(game.host.send, "POST", game.path + "bets/", bet | {"turn": 1}) for bet in bets]
    )
    assert outcomes(answers) == {200: 1, "stale_turn": 15}
    (winner,) = (bet for bet, answer in zip(bets, answers, strict=True) if answer.is_success)
    assert [seat["bet"] for seat in game.view()["seats"]] == [winner, None, None]


def test_ten_joins_for_the_last_seat_seat_one():
    game = OnlineGame(2, auto_start=True)
    assert outcomes(posts([guest() for _ in range(10)], "games/join/", {"code": game.code})) == {
        200: 1,
        "game_full": 9,
    }
    assert (len(game.view()["seats"]), Round.objects.count()) == (3, 1)


def test_two_starts_deal_once():
    game = OnlineGame()
    assert outcomes(posts([game.host] * 2, game.path + "start/")) == {200: 1, "wrong_phase": 1}
    assert (Round.objects.count(), len(game.events("game_started"))) == (1, 1)


def test_one_key_sent_many_times_at_once_opens_one_table():
    assert outcomes(posts([guest()] * 8, "games/", {"size": 3}, key="k")) == {201: 8}
    assert Game.objects.count() == 1


def test_seekers_who_come_at_once_fill_tables_rather_than_open_one_each():
    answers = posts([guest() for _ in range(10)], "games/seek/", {"size": 3})
    assert sorted(Counter(answer.json()["id"] for answer in answers).values()) == [1, 3, 3, 3]


def test_one_username_goes_to_one_of_many():
    answers = posts([Caller()] * 6, "auth/register/", {"username": "lea", "password": PASSWORD})
    assert outcomes(answers) == {201: 1, "username_taken": 5}


def test_limits_hold_for_requests_made_at_once(settings):
    settings.KILLBIQUE_MAX_UNFINISHED_GAMES = 3
    assert outcomes(posts([guest()] * 10, "games/", {"size": 3})) == {201: 3, "too_many_games": 7}
    guesses = posts([Caller()] * 16, "auth/login/", {"username": "lea", "password": "wrong"})
    assert outcomes(guesses) == {"bad_credentials": 10, "rate_limited": 6}


def test_players_who_share_games_can_all_rename_at_once():
    people = [guest() for _ in range(4)]
    games = [OnlineGame(people[shift:] + people[:shift]).start() for shift in range(4)]
    answers = at_once([partial(person.send, "PATCH", "me/", {"name": "Renamed"}) for person in people])
    assert outcomes(answers) == {200: 4}
    assert [len(game.events("game_updated")) for game in games] == [4] * 4


def test_logins_during_an_erasure_leave_no_token():
    me, login = (
        account(),
        partial(Caller().send, "POST", "auth/login/", {"username": "lea", "password": PASSWORD}),
    )
    answers = at_once([partial(me.send, "DELETE", "me/"), *[login] * 8])
    assert set(outcomes(answers)) <= {204, 200, "bad_credentials"}
    assert not Token.objects.exists()
