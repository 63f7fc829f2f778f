"""In this process there is no gate to wait for the coach, so these tests ask again as a client would."""

import random

import pytest

from games.models import Bet, Game, Member, Play, Round
from games.rules.cards import CARDS
from games.services.play import coaching
from games.services.play.coach_process import CoachProcess
from tests.support.api import Caller, OnlineGame, guest, next_move, ok, refusal
from tests.support.clubs import make_league
from tests.support.waiting import wait_for


def patiently(person, route):
    def answered():
        answer = person.send("GET", route)
        return answer.status_code not in (202, 503) and answer

    return ok(wait_for(answered, route))


def abandon(game):
    for person in game.people:
        person.post(game.path + "leave/")


def test_a_person_alone_with_bots_gets_hints_that_can_be_played_as_they_are():
    game = OnlineGame(1, bots=["easy", "hard"], visibility="public").start()
    hint = patiently(game.host, game.path + "hint/")
    assert (hint["turn"], len(hint["options"])) == (1, 32)
    assert game.host.get(game.path + "hint/") == hint
    move = hint["options"][0]["move"]
    view = game.host.post(game.path + "bets/", move | {"turn": hint["turn"]})
    assert view["seats"][0]["bet"] == move | {"hearts": hint["options"][0]["pays"]}
    assert refusal(game.host.send("GET", game.path + "hint/")) == (409, "not_your_turn")


def test_the_coach_is_told_each_bots_level_and_nothing_of_a_person(monkeypatch):
    told, ask = [], coaching.coach.ask
    monkeypatch.setattr(coaching.coach, "ask", lambda asked, why: told.extend(asked) or ask(asked, why))
    game = OnlineGame(2, bots=["easy", "hard"], hints=True).start()
    patiently(game.host, game.path + "hint/")
    levels = {seat["seat"]: seat["bot"] for seat in game.view()["seats"] if seat["bot"]}
    game.play(1)
    abandon(game)
    patiently(game.host, game.path + "review/")
    assert sorted(levels.values()) == ["easy", "hard"]
    assert len(told) > 1
    assert all(question.levels == levels for question in told)


def test_people_get_hints_only_at_a_table_opened_with_them():
    without = OnlineGame().start()
    assert refusal(without.host.send("GET", without.path + "hint/")) == (403, "hints_off")
    game = OnlineGame(hints=True).start()
    hand = game.play(3) and game.view()["you"]["hand"]
    options = patiently(game.host, game.path + "hint/")["options"]
    assert sorted(option["move"]["card"] for option in options) == hand


def test_a_league_game_has_no_hints_but_has_its_review():
    league, people = make_league()[0], [guest(name) for name in ("Una", "Duo", "Trio")]
    for person in people:
        Member.objects.create(club=league.club, player_id=person.id, name=person.id, name_key=person.id)
    game = OnlineGame(people, league=str(league.pk))
    game.host.post(game.path + "start/", {})
    Game.objects.update(hints=True)
    assert {refusal(person.send("GET", game.path + "hint/")) for person in people} == {(403, "hints_off")}
    game.play(3)
    abandon(game)
    assert len(patiently(game.host, game.path + "review/")["decisions"]) == 1


def test_a_game_that_is_not_in_play_has_no_hint_and_one_that_is_has_no_review():
    game = OnlineGame(hints=True)
    for step, route in (
        (None, "hint/"),
        (None, "review/"),
        (OnlineGame.start, "review/"),
        (abandon, "hint/"),
    ):
        if step:
            step(game)
        assert refusal(game.host.send("GET", game.path + route)) == (409, "wrong_phase")


@pytest.mark.parametrize("route", ["hint/", "review/"])
def test_the_coach_is_for_those_who_sit_at_the_table(route):
    public, private = (
        OnlineGame(1, bots=["easy"] * 2, visibility=kind).start() for kind in ("public", "private")
    )
    assert refusal(guest().send("GET", public.path + route)) == (403, "not_seated")
    assert refusal(guest().send("GET", private.path + route)) == (404, "not_found")
    assert refusal(Caller().send("GET", public.path + route)) == (401, "not_authenticated")


def test_a_review_has_the_figures_that_the_hints_gave(monkeypatch):
    game, hints, choose = OnlineGame(hints=True).start(), {}, random.Random(0).choice
    while (view := game.view())["round"]["number"] == 1 or not view["seats"][0]["bet"]:
        if view["turn"]["seat"]:
            game.play(1)
            continue
        route, body = next_move(view, choose)
        if len(view["you"]["hand"]) > 1:
            hints[body["turn"]] = patiently(game.host, game.path + "hint/")["options"], body
        game.host.post(game.path + route, body)
    abandon(game)

    monkeypatch.setattr(coaching, "coach", CoachProcess())  # as another worker, which gave none of them
    review = patiently(game.host, game.path + "review/")
    assert [(each["turn"], each["round"]) for each in review["decisions"]] == [
        (turn, 1 + index // 8) for index, turn in enumerate(hints)
    ]
    for decision in review["decisions"]:
        (options, sent), played = hints[decision["turn"]], decision["played"]
        assert played["move"].items() <= sent.items()
        assert played | {"move": None} in [option | {"move": None} for option in options]
        assert decision["best"] == options[0]
        assert 0 <= decision["loss"] == pytest.approx(options[0]["hearts"] - played["hearts"])
    assert len(review["lessons"]) <= 3
    assert set(review["lessons"]) <= {each["turn"] for each in review["decisions"] if each["loss"] > 0.4}


def test_swapping_unseen_cards_changes_no_hint_and_no_review(monkeypatch):
    game = OnlineGame(hints=True).start()
    game.play(3 + 3 * 2)
    while game.view()["turn"]["seat"]:
        game.play(1)

    def swap_unseen_cards():
        round_ = Round.objects.get(game=game.id)
        seen = {*round_.hands[0], *round_.plays.values_list("card", flat=True)}
        unseen = [card for card in CARDS if card not in seen]
        moved = dict(zip(unseen, unseen[7:] + unseen[:7], strict=True))
        round_.hands = [sorted(moved.get(card, card) for card in hand) for hand in round_.hands]
        round_.save()
        Game.objects.filter(id=game.id).update(seed=str(round_.hands[1][:3]))
        monkeypatch.setattr(coaching, "coach", CoachProcess())  # with no memory of the first answer

    hint, hand = patiently(game.host, game.path + "hint/"), game.view(game.by_seat[1])["you"]["hand"]
    swap_unseen_cards()
    assert game.view(game.by_seat[1])["you"]["hand"] != hand
    assert patiently(game.host, game.path + "hint/") == hint
    abandon(game)
    review = patiently(game.host, game.path + "review/")
    swap_unseen_cards()
    assert len(review["decisions"]) == 3
    assert patiently(game.host, game.path + "review/") == review


def test_neither_the_clocks_moves_nor_a_last_card_are_reviewed():
    game = OnlineGame().start()
    game.play()
    Bet.objects.update(by="clock")
    Play.objects.filter(trick__lt=7).update(by="clock")
    seventh_cards = Play.objects.filter(seat=0, trick=7).order_by("turn").values_list("turn", flat=True)
    decisions = patiently(game.host, game.path + "review/")["decisions"]
    assert [each["turn"] for each in decisions] == list(seventh_cards)
    assert [each["round"] for each in decisions] == [1, 2, 3]
    Play.objects.update(by="clock")
    assert game.host.get(game.path + "review/") == {"decisions": [], "lessons": []}


def test_past_its_queue_the_coach_refuses(monkeypatch):
    monkeypatch.setattr("games.services.play.coach_process.MOST_WAITING", {"hint": 0, "review": 1})
    game = OnlineGame().start()
    game.play(6)
    abandon(game)
    answer = game.host.send("GET", game.path + "review/", headers={"Accept-Language": "fr"})
    assert (refusal(answer), answer.headers["Retry-After"]) == ((503, "unavailable"), "1")
    assert answer.json()["detail"].startswith("Le coach est occupé")
