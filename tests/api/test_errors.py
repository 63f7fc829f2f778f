"""Every refusal has its code, speaks both languages and changes nothing."""

import json
from types import SimpleNamespace

import pytest

from games.models import Bar, Event, Game, Player, Seat
from tests.support.api import PASSWORD, Caller, OnlineGame, account, guest, refusal

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def world(settings):
    settings.KILLBIQUE_MAX_UNFINISHED_GAMES = 3
    ann, ben, cy = people = [account("ann"), guest("Ben"), guest("Cy")]
    betting, playing = OnlineGame(people, visibility="public").start(), OnlineGame(people).start()
    ann.post(betting.path + "bets/", {"edge": "left", "low": 41, "high": 60})
    playing.play(3)
    waiting = OnlineGame([ann, ben])
    cy.post(betting.path + "join/", key="used")
    barred = guest("Eve")
    Bar.objects.create(player_id=barred.id)
    return SimpleNamespace(**locals(), nobody=Caller(), outsider=guest("Dot"))


def not_held(world):
    return next(card for card in range(1, 51) if card not in world.playing.view()["you"]["hand"])


# status, code, then who calls, and how
CASES = [
    (400, "invalid_request", lambda w: (w.ann, "POST", w.playing.path + "plays/", {"card": 51})),
    (400, "invalid_request", lambda w: (w.ann, "POST", w.playing.path + "leave/", {"why": "bored"})),
    (400, "invalid_bet", lambda w: (w.ben, "POST", w.betting.path + "bets/", {"low": 2, "high": 11})),
    (400, "invalid_bet", lambda w: (w.ben, "POST", w.betting.path + "bets/", {"low": 61, "hearts": 4})),
    (401, "not_authenticated", lambda w: (w.nobody, "GET", w.betting.path, None)),
    (401, "not_authenticated", lambda w: (Caller(token="wrong"), "GET", "games/no-such-id/", None)),
    (
        401,
        "bad_credentials",
        lambda w: (w.nobody, "POST", "auth/login/", {"username": "ann", "password": "x"}),
    ),
    (403, "not_seated", lambda w: (w.outsider, "POST", w.betting.path + "bets/", {"low": 61})),
    (403, "not_host", lambda w: (w.ben, "POST", w.waiting.path + "start/", None)),
    (403, "not_host", lambda w: (w.ben, "POST", w.waiting.path + "bots/", {"level": "easy"})),
    (403, "not_host", lambda w: (w.ben, "DELETE", w.waiting.path + "seats/0/", None)),
    (403, "not_member", lambda w: (w.cy, "POST", "games/", {"size": 3, "league": w.waiting.id})),
    (404, "not_found", lambda w: (w.outsider, "GET", w.playing.path, None)),
    (404, "not_found", lambda w: (w.outsider, "POST", w.waiting.path + "join/", None)),
    (404, "not_found", lambda w: (w.outsider, "POST", "games/join/", {"code": "AAAA-AAAA"})),
    (404, "not_found", lambda w: (w.ann, "GET", "games/no-such-id/", None)),
    (404, "not_found", lambda w: (w.ann, "DELETE", w.waiting.path + "seats/2/", None)),
    (400, "invalid_request", lambda w: (w.ann, "POST", w.waiting.path + "invitations/", {"player": "x"})),
    (400, "invalid_request", lambda w: (w.ann, "PUT", f"me/blocks/{w.ann.id}/", None)),
    (403, "barred", lambda w: (w.barred, "POST", "games/seek/", {"size": 3})),
    (404, "not_found", lambda w: (w.ann, "PUT", "me/blocks/nobody/", None)),
    (404, "not_found", lambda w: (w.nobody, "GET", "nowhere/", None)),
    (405, "method_not_allowed", lambda w: (w.ann, "PUT", w.playing.path, None)),
    (409, "stale_turn", lambda w: (w.ben, "POST", w.betting.path + "bets/", {"low": 61, "turn": 1})),
    (409, "stale_turn", lambda w: (w.ben, "POST", w.betting.path + "bets/", {"low": 61, "turn": 3})),
    (409, "wrong_phase", lambda w: (w.ben, "POST", w.betting.path + "plays/", {"card": 1})),
    (409, "wrong_phase", lambda w: (w.ann, "POST", w.playing.path + "bets/", {"low": 61})),
    (409, "wrong_phase", lambda w: (w.ann, "POST", w.waiting.path + "bets/", {"low": 61})),
    (409, "wrong_phase", lambda w: (w.ann, "POST", w.playing.path + "start/", None)),
    (409, "wrong_phase", lambda w: (w.ann, "POST", w.playing.path + "rematch/", None)),
    (409, "wrong_phase", lambda w: (w.ann, "GET", w.playing.path + "replay/", None)),
    (409, "not_your_turn", lambda w: (w.cy, "POST", w.betting.path + "bets/", {"low": 61, "turn": 2})),
    (
        409,
        "bet_overlaps",
        lambda w: (w.ben, "POST", w.betting.path + "bets/", {"edge": "left", "low": 36, "high": 50}),
    ),
    (409, "card_not_in_hand", lambda w: (w.ann, "POST", w.playing.path + "plays/", {"card": not_held(w)})),
    (409, "game_full", lambda w: (w.outsider, "POST", w.betting.path + "join/", None)),
    (
        409,
        "colour_taken",
        lambda w: (w.cy, "POST", "games/join/", {"code": w.waiting.code, "colour": "white"}),
    ),
    (409, "too_few_players", lambda w: (w.ann, "POST", w.waiting.path + "start/", None)),
    (409, "too_soon", lambda w: (w.ben, "POST", w.playing.path + "hurry/", {"turn": 4})),
    (
        409,
        "username_taken",
        lambda w: (w.ben, "POST", "auth/register/", {"username": "ANN", "password": PASSWORD}),
    ),
    (409, "too_many_games", lambda w: (w.ann, "POST", "games/", {"size": 3})),
    (413, "too_large", lambda w: (w.ann, "POST", w.playing.path + "plays/", {"card": "x" * 65536})),
    (
        415,
        "unsupported_media_type",
        lambda w: (w.ann, "POST", w.playing.path + "plays/", None, {"data": {"card": 1}}),
    ),
    (
        422,
        "idempotency_key_reused",
        lambda w: (w.cy, "POST", w.betting.path + "leave/", None, {"key": "used"}),
    ),
]


def everything_stored():
    return [list(model.objects.order_by("pk").values()) for model in (Game, Seat, Event, Player)]


def test_every_refusal_has_its_code_in_both_languages_and_changes_nothing(world):
    before = everything_stored()
    for status, code, call in CASES:
        who, method, route, body, *more = call(world)
        english, french = (
            who.send(method, route, body, headers={"Accept-Language": language}, **dict(*more))
            for language in ("en-GB", "de, fr-CA;q=0.8, en;q=0.5")
        )
        assert refusal(english) == refusal(french) == (status, code), (method, route, body)
        assert english.json()["detail"] != french.json()["detail"]
        assert french.headers["Content-Language"] == "fr"
        assert everything_stored() == before


def test_an_overlap_names_the_tile_in_the_way(world):
    answer = world.ben.send("POST", world.betting.path + "bets/", {"edge": "left", "low": 36, "high": 50})
    assert answer.json() == {
        "title": "Conflict",
        "status": 409,
        "code": "bet_overlaps",
        "detail": "White already covers 41-60 on the left.",
    }


def test_checks_run_in_the_documented_order(world):
    def code(who, game, body):
        return refusal(who.send("POST", game.path + "plays/", body))[1]

    assert code(world.nobody, world.playing, {"card": 0}) == "not_authenticated"
    assert code(world.outsider, world.playing, {"card": 0}) == "not_found"
    assert code(world.outsider, world.betting, {"card": 0}) == "not_seated"
    assert code(world.cy, world.betting, {"card": 0, "turn": 9}) == "invalid_request"
    assert code(world.cy, world.betting, {"card": 1, "turn": 9}) == "stale_turn"
    assert code(world.cy, world.betting, {"card": 1, "turn": 2}) == "wrong_phase"
    assert code(world.cy, world.playing, {"card": world.playing.view()["you"]["hand"][0]}) == "not_your_turn"


def test_a_hostile_value_in_any_field_is_a_400_that_names_it(world):
    bodies = {
        "auth/guest/": {"name": "A"},
        "auth/register/": {"username": "new", "password": PASSWORD, "name": "A"},
        "auth/login/": {"username": "ann", "password": PASSWORD},
        "auth/password/": {"current": PASSWORD, "new": PASSWORD},
        "auth/recovery-code/": {"password": PASSWORD},
        "auth/recover/": {"username": "ann", "code": "A", "password": PASSWORD},
        "me/": {"name": "A", "birth_date": "2010-01-01"},
        "games/": dict.fromkeys(["visibility", "colour", "bots", "bot_pause_ms", "turn_seconds", "league"])
        | {"size": 3, "auto_start": None, "invite": None},
        "games/join/": {"code": "A", "colour": "red"},
        "games/seek/": {"size": 3, "turn_seconds": 60},
        "complaints/": {"player": world.ben.id, "game": world.playing.id, "reason": "name"},
        world.waiting.path + "invitations/": {"player": world.cy.id},
        world.waiting.path + "join/": {"colour": "red"},
        world.waiting.path + "bots/": {"level": "easy"},
        world.waiting.path + "start/": {"first_seat": 0},
        world.playing.path + "hurry/": {"turn": 1},
        world.playing.path + "plays/": {"card": 1, "turn": 1},
        world.betting.path + "bets/": {"edge": "left", "low": 1, "high": 10, "hearts": 4, "turn": 1},
    }
    before = everything_stored()
    for route, body in bodies.items():
        sound = {name: value for name, value in body.items() if value is not None}
        for field in body:
            for value in (True, 12.5, 10**30, -(10**30), 1e308, "a\0b", "a\ud800b", ["\ud800"], {"a": 1}):
                if (field, value) == ("auto_start", True):
                    continue
                content = json.dumps(sound | {field: value})
                answer = world.ann.send(
                    "PATCH" if route == "me/" else "POST", route, content=content, headers=JSON
                )
                assert refusal(answer) == (400, "invalid_request"), (route, content)
                assert {error["field"] for error in answer.json()["errors"]} == {field}
    assert everything_stored() == before


def test_an_unknown_field_is_named_even_if_it_is_not_valid_text():
    answer = Caller().send("POST", "auth/guest/", content=rb'{"name": "A", "nmae\ud800": 1}', headers=JSON)
    assert answer.json()["errors"] == [{"field": r"nmae\ud800", "detail": "No such field."}]
