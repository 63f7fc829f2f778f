from hashlib import sha256

import pytest

from games.models import Round
from tests.support.api import OnlineGame, refusal


def test_a_bet_with_no_edge_takes_the_left_then_the_right():
    game = OnlineGame().start()
    for person in game.people[:2]:
        view = person.post(game.path + "bets/", {"low": 11, "high": 25})
    assert [seat["bet"] and seat["bet"]["edge"] for seat in view["seats"]] == ["left", "right", None]
    third = game.people[2].send("POST", game.path + "bets/", {"low": 11, "high": 25})
    assert refusal(third) == (409, "bet_overlaps")
    top = game.people[2].post(game.path + "bets/", {"low": 61})["seats"][2]["bet"]
    assert top == {"edge": "top", "low": 61, "high": None, "hearts": 5}


def test_the_view_after_one_trick_and_a_card():
    game = OnlineGame().start()
    Round.objects.update(
        hands=[[1, 2, 4, 6, 7, 8, 12, 47], [3, 9, 18, 22, 30, 40, 41, 44], [5, *range(31, 38)]]
    )
    game.play(3)
    for seat, card in [(0, 47), (1, 40), (2, 5), (0, 12)]:
        game.people[seat].post(game.path + "plays/", {"card": card})

    view = game.view(game.people[1])
    plays = [{"seat": 0, "card": 47}, {"seat": 1, "card": 40}, {"seat": 2, "card": 5}]
    assert (view["version"], view["turn"]["number"], view["turn"]["seat"]) == (13, 8, 1)
    assert view["round"] == {
        "number": 1,
        "first": 0,
        "phase": "playing",
        "trick": {"number": 2, "plays": [{"seat": 0, "card": 12}]},
        "last_trick": {
            "round": 1,
            "number": 1,
            "winner": 0,
            "heads": 9,
            "lowest": 5,
            "goats": 14,
            "plays": plays,
        },
    }
    hand = [3, 9, 18, 22, 30, 41, 44]
    assert view["you"] == {
        "seat": 1,
        "hand": hand,
        "legal_bets": [],
        "legal_cards": hand,
        "missed_turns": 0,
        "invitations": [],
    }
    assert [(seat["goats"], seat["tricks"], seat["cards"]) for seat in view["seats"]] == [
        (14, 1, 6),
        (0, 0, 7),
        (0, 0, 7),
    ]
    assert game.view()["you"]["legal_cards"] == []


def test_the_last_trick_stays_in_view_into_the_next_round():
    view = OnlineGame().start().play(27)
    assert (view["round"]["number"], view["round"]["phase"], view["round"]["trick"]) == (2, "betting", None)
    assert (view["round"]["last_trick"]["round"], view["round"]["last_trick"]["number"]) == (1, 8)


@pytest.mark.parametrize("size", [3, 6])
def test_a_whole_game_ends_in_a_sheet_and_a_replay_that_its_seed_proves(size):
    game = OnlineGame(size).start()
    commitment = game.view()["deal"]["commitment"]
    assert game.view()["deal"]["seed"] is None

    view = game.play()

    assert (view["status"], view["turn"], view["round"]["trick"]) == ("finished", None, None)
    totals = [sum(score["hearts"][seat] for score in view["scores"]) for seat in range(size)]
    assert view["result"]["hearts"] == totals == [seat["hearts"] for seat in view["seats"]]
    assert game.host.get(game.path + "scoresheet/") == {
        part: view[part] for part in ("seats", "scores", "result")
    }

    events = game.events()
    assert [event["seq"] for event in events] == list(range(1, view["version"] + 1))
    assert [event["turn"] for event in events if "turn" in event] == list(range(1, 9 * size * size + 1))
    assert [event["type"] for event in events[-4:]] == [
        "card_played",
        "trick_won",
        "round_scored",
        "game_finished",
    ]

    replay = game.host.get(game.path + "replay/")
    assert replay["seed"] == view["deal"]["seed"]
    assert sha256(replay["seed"].encode()).hexdigest() == commitment
    for number, (round_, score) in enumerate(zip(replay["rounds"], view["scores"], strict=True), start=1):
        digests = {
            sha256(f"{replay['seed']}:{number}:{card}".encode()).hexdigest(): card for card in range(1, 51)
        }
        deck = [digests[digest] for digest in sorted(digests)]
        assert round_["hands"] == [sorted(deck[8 * seat : 8 * seat + 8]) for seat in range(size)]
        plays = [play for trick in round_["tricks"] for play in trick["plays"]]
        played = [sorted(play["card"] for play in plays if play["seat"] == seat) for seat in range(size)]
        assert (played, round_["bets"]) == (round_["hands"], score["bets"])
    assert replay["rounds"][-1]["tricks"][-1] == view["round"]["last_trick"]


def test_an_abandoned_game_replays_as_far_as_it_went():
    game = OnlineGame().start()
    game.play(28)
    for person in game.people:
        person.post(game.path + "leave/")
    view, replay = game.view(), game.host.get(game.path + "replay/")
    assert (view["status"], view["turn"], view["result"], view["you"]["legal_bets"]) == (
        "abandoned",
        None,
        None,
        [],
    )
    assert [len(round_["tricks"]) for round_ in replay["rounds"]] == [8, 0]
    assert replay["rounds"][1]["bets"] == [seat["bet"] for seat in view["seats"]]
