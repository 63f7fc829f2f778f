from uuid import UUID

import pytest

from games.models import Play, Trick
from games.queries.play.snapshots import load_snapshot
from games.services.play.moves import make_move
from tests.support.api import OnlineGame

pytestmark = pytest.mark.django_db
BEFORE_THE_LAST_TRICK = 3 + 3 * 7


def test_last_cards_are_played_with_the_move_that_leads_to_them():
    game = OnlineGame(auto_last_card=True).start()
    game.play(BEFORE_THE_LAST_TRICK - 1)
    before = load_snapshot(UUID(game.id))
    seat = before.state.seat_to_move
    card = before.state.round.legal_cards(seat)[0]
    saved = make_move(game=before, player_id=before.seats[seat].player_id, move=card, turn=None)
    assert (saved, saved.state.round.number) == (load_snapshot(before.id), 2)
    assert (Play.objects.count(), Trick.objects.count()) == (24, 8)
    cards = game.events("card_played")
    assert [(each["by"], each.get("forced")) for each in cards[-4:]] == [("player", None)] + [
        ("player", True)
    ] * 3
    for sent in cards[-4:]:  # a client that sends one anyway is told that all is well
        game.by_seat[sent["seat"]].post(game.path + "plays/", {"card": sent["card"], "turn": sent["turn"]})
    assert game.play()["status"] == "finished"


def test_without_the_option_a_last_card_waits_for_its_player():
    view = OnlineGame().start().play(BEFORE_THE_LAST_TRICK)
    assert [seat["cards"] for seat in view["seats"]] == [1, 1, 1]


def test_a_last_card_follows_a_bots_and_an_absent_players_is_a_bots(time):
    game = OnlineGame(2, bots=["easy"], auto_last_card=True, bot_pause_ms=0).start()
    game.people[1].post(game.path + "leave/")
    while not (view := game.view())["scores"]:
        if view["turn"]["seat"] == 0:
            assert len(view["you"]["hand"]) > 1
            game.play(1)
        else:
            time.run(seconds=1)
    last = {each["seat"]: (each["by"], "forced" in each) for each in game.events("card_played")[21:24]}
    assert last == {0: ("player", True), 1: ("bot", False), 2: ("bot", False)}


def test_the_last_card_of_someone_who_comes_back_is_played_at_once():
    game = OnlineGame(auto_last_card=True).start()
    mover = game.play(BEFORE_THE_LAST_TRICK - 1)["turn"]["seat"]
    absent = game.by_seat[(mover + 1) % 3]
    absent.post(game.path + "leave/")
    waiting = game.play(1)
    assert waiting["seats"][waiting["turn"]["seat"]]["away"]
    view = absent.post(game.path + "join/")
    assert (view["round"]["number"], view, Play.objects.count()) == (2, game.view(absent), 24)
