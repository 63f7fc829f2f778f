"""Swap the cards that a viewer can't see, and every byte that they can get stays the same."""

import random

import pytest

from games.models import Game, Play, Round
from tests.support.api import OnlineGame, guest


def reshuffle_all_but(seat, seed):
    round_ = Round.objects.latest("number")
    played = set(Play.objects.filter(round=round_).values_list("card", flat=True))
    known = played | set(() if seat is None else round_.hands[seat])
    unseen = [card for card in range(1, 51) if card not in known]
    random.Random(seed).shuffle(unseen)
    hands = [sorted(card if card in known else unseen.pop() for card in hand) for hand in round_.hands]
    assert hands != round_.hands
    Round.objects.filter(pk=round_.pk).update(hands=hands)
    Game.objects.update(seed=f"{seed:064x}")


def all_they_can_get(viewer, game):
    view = game.view(viewer)
    own = view["you"]["legal_cards"] if view["you"] else []
    reads = [
        "games/",
        "me/export/",
        *(game.path + part for part in ("", "events/?limit=100", "scoresheet/", "replay/")),
    ]
    plain = {"Accept-Encoding": "identity"}  # a compressed list is padded at random
    answers = [viewer.send("GET", route, headers=plain) for route in reads]
    for turn in (None, 5):
        cards = (card for card in range(1, 51) if card not in own)
        answers += [viewer.send("POST", game.path + "plays/", {"card": card, "turn": turn}) for card in cards]
    answers.append(viewer.send("POST", game.path + "bets/", {"low": 3, "high": 4}))
    assert game.view(viewer) == view
    return [(answer.status_code, answer.headers.raw, answer.content) for answer in answers]


@pytest.mark.parametrize("moves", [1, 11, 34])
def test_nothing_depends_on_unseen_cards(moves):
    game = OnlineGame(visibility="public").start()
    to_move = game.play(moves)["turn"]["seat"]
    waiting = (to_move + 1) % 3
    for seed, (seat, viewer) in enumerate(
        [*((seat, game.people[seat]) for seat in (to_move, waiting)), (None, guest())]
    ):
        before = all_they_can_get(viewer, game)
        reshuffle_all_but(seat, seed)
        assert all_they_can_get(viewer, game) == before


def test_the_comparison_would_notice_a_hand_that_changed():
    game = OnlineGame().start()
    before = all_they_can_get(game.host, game)
    reshuffle_all_but(None, 0)
    assert all_they_can_get(game.host, game) != before
