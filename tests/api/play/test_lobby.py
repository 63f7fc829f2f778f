import pytest

from games.rules.cards import DEFAULT_HEADS
from games.services.play.deck import correct_deck
from tests.support.api import Caller, OnlineGame, guest, refusal


def names(view):
    return [seat["player"]["name"] if seat["player"] else seat["bot"] for seat in view["seats"]]


def test_a_new_table_is_private_with_no_clock_and_its_host_in_seat_0():
    answer = guest().send("POST", "games/", {"size": 4})
    expected = {
        "version": 1,
        "status": "waiting",
        "visibility": "private",
        "host": 0,
        "auto_start": False,
        "turn_seconds": None,
        "bot_pause_ms": 700,
        "round": None,
        "turn": None,
        "you": {
            "seat": 0,
            "hand": [],
            "legal_bets": [],
            "legal_cards": [],
            "missed_turns": 0,
            "invitations": [],
        },
        "scores": [],
        "result": None,
        "rematch": None,
    }
    assert answer.status_code == 201
    assert {field: answer.json()[field] for field in expected} == expected


def test_a_public_table_has_a_clock():
    me = guest()
    assert me.post("games/", {"size": 3, "visibility": "public"})["turn_seconds"] == 60
    refused = me.send("POST", "games/", {"size": 3, "visibility": "public", "turn_seconds": None})
    assert refused.json()["errors"][0]["field"] == "turn_seconds"


def test_bots_need_room():
    refused = guest().send("POST", "games/", {"size": 3, "bots": ["easy"] * 3})
    assert refused.json()["errors"][0]["field"] == "bots"


def test_a_table_full_of_bots_starts_at_once_if_asked_to():
    view = guest().post("games/", {"size": 3, "bots": ["easy", "hard"], "auto_start": True, "colour": "red"})
    assert (view["status"], names(view)) == ("playing", ["Léa", "easy", "hard"])
    assert [seat["colour"] for seat in view["seats"]] == ["red", "white", "blue"]


def test_case_spaces_and_hyphens_in_a_code_do_not_matter():
    game = OnlineGame(1)
    typed = f" {game.code[:4].lower()} - {game.code[4:]} "
    assert guest().post("games/join/", {"code": typed, "colour": "green"})["seats"][1]["colour"] == "green"


def test_joining_again_is_harmless_even_at_a_full_table():
    game = OnlineGame()
    before = game.view()
    assert game.host.post(game.path + "join/") == game.host.post("games/join/", {"code": game.code}) == before
    assert refusal(guest().send("POST", "games/join/", {"code": game.code})) == (409, "game_full")


def test_a_watcher_sees_a_public_game_without_its_code_or_a_hand():
    game = OnlineGame(visibility="public").start()
    assert game.view(guest()) == game.view() | {"you": None, "code": None}


@pytest.mark.parametrize("route", ["", "events/", "scoresheet/", "replay/", "stream/"])
def test_a_private_game_is_hidden_from_an_outsider(route):
    assert refusal(guest().send("GET", OnlineGame(1).path + route)) == (404, "not_found")


def test_later_seats_close_up_after_a_removal():
    game = OnlineGame(4)
    assert names(game.host.send("DELETE", game.path + "seats/1/").json()) == [
        "Player 0",
        "Player 2",
        "Player 3",
    ]
    assert game.view(game.people[3])["you"]["seat"] == 2
    assert game.people[1].send("GET", game.path).status_code == 404


def test_the_host_leaves_rather_than_removing_their_own_seat():
    game = OnlineGame(2)
    assert refusal(game.host.send("DELETE", game.path + "seats/0/")) == (400, "invalid_request")


def test_when_the_host_leaves_the_next_person_hosts_not_a_bot():
    game = OnlineGame(2, bots=["easy"])
    assert game.host.send("POST", game.path + "leave/").status_code == 204
    view = game.people[1].post(game.path + "bots/", {"level": "normal"})
    assert (view["host"], names(view)) == (1, ["easy", "Player 1", "normal"])


def test_a_table_with_no_person_left_is_abandoned():
    game = OnlineGame(1, bots=["easy"], visibility="public")
    game.host.post(game.path + "leave/")
    assert game.view()["status"] == "abandoned"
    assert refusal(guest().send("POST", game.path + "join/")) == (409, "wrong_phase")


def test_starting_short_shrinks_the_table():
    game = OnlineGame(3, size=6)
    refused = game.host.send("POST", game.path + "start/", {"first_seat": 3})
    assert refused.json()["errors"][0]["field"] == "first_seat"
    view = game.host.post(game.path + "start/", {"first_seat": 2})
    assert (view["size"], view["round"]["first"], view["turn"]["seat"]) == (3, 2, 2)


@pytest.mark.parametrize(
    ("visibility", "eldest_born", "expected"),
    [("private", "1950-01-01", {2}), ("private", None, {0, 1, 2}), ("public", "1950-01-01", {0, 1, 2})],
)
def test_the_youngest_is_first_only_in_private_when_every_birth_date_is_known(
    visibility, eldest_born, expected, monkeypatch
):
    people = [guest(), guest()]
    for person, born in zip(people, [eldest_born, "2015-01-01"], strict=True):
        person.send("PATCH", "me/", {"birth_date": born})
    game = OnlineGame(people, bots=["easy"], visibility=visibility)
    drawn_among = set()
    monkeypatch.setattr("secrets.choice", lambda seats: drawn_among.update(seats) or max(seats))
    assert game.host.post(game.path + "start/")["round"]["first"] == 2
    assert drawn_among == expected


def test_a_game_keeps_the_deck_that_it_was_created_with():
    before = OnlineGame().start()
    correct_deck(heads=[5] * 50)
    after = OnlineGame().start()
    assert Caller().get("rules/")["heads"] == after.view()["heads"] == [5] * 50
    assert before.view()["heads"] == list(DEFAULT_HEADS)
    assert after.play(6)["round"]["last_trick"]["heads"] == 15


def test_the_list_holds_my_games_and_public_ones_as_short_views():
    me = guest()
    my_turn, their_turn = (OnlineGame([me, guest(), guest()]).start(first) for first in (0, 1))
    public, _private = OnlineGame(1, visibility="public"), OnlineGame(1)

    def listed(query):
        return [game["id"] for game in me.get(f"games/?{query}")["results"]]

    assert listed("") == [public.id, their_turn.id, my_turn.id]
    assert listed("mine=true") == [their_turn.id, my_turn.id]
    assert listed("my_turn=true") == [my_turn.id]
    assert listed("status=waiting") == [public.id]
    full = my_turn.view()
    del full["heads"], full["you"]["hand"]
    assert me.get("games/?my_turn=true")["results"] == [full]


def test_hints_are_shown_to_all_kept_by_a_rematch_and_only_for_private_tables():
    game = OnlineGame(hints=True).start()
    assert [game.view(person)["hints"] for person in game.people] == [True] * 3
    for person in game.people:
        person.post(game.path + "leave/")
    assert game.host.post(game.path + "rematch/")["hints"] is True
    assert OnlineGame(1).view()["hints"] is False
    refused = guest().send("POST", "games/", {"size": 3, "visibility": "public", "hints": True})
    assert refused.json()["errors"][0]["field"] == "hints"


def test_a_view_says_when_the_game_last_changed_and_when_it_ended():
    game = OnlineGame(1, visibility="public")
    game.host.post(game.path + "bots/", {"level": "easy"})
    last_event = lambda: game.host.get(game.path + "events/")["results"][-1]  # noqa: E731
    assert (game.view()["updated_at"], game.view()["ended_at"]) == (last_event()["at"], None)
    game.host.post(game.path + "leave/")
    assert game.view()["updated_at"] == game.view()["ended_at"] == last_event()["at"]
