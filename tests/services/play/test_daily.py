"""The daily deal."""

from datetime import UTC, datetime

import pytest

from games.bots.daily import daily_move
from games.bots.levels import Level
from games.models import DailyDeal, DailyTry, Game
from games.rules.cards import DEFAULT_HEADS
from games.services.play import daily
from games.services.play.endings import abandon_game
from tests.support.api import at_once, guest, refusal
from tests.support.runner import play_out

pytestmark = pytest.mark.django_db


@pytest.fixture
def time(time):
    time.now = datetime(2030, 3, 1, 9, tzinfo=UTC)
    return time


def finish(time, person, **how):
    return play_out(time, person.post("daily/")["id"], **how)


def test_the_same_moves_give_the_same_game_and_hard_makes_par(time):
    ana, ben, cyd = guest(), guest(), guest()
    assert ana.get("daily/") == {
        "date": "2030-03-01",
        "game": None,
        "streak": 0,
        "players": 0,
        "result": None,
    }
    first, second = finish(time, ana), finish(time, ben)
    assert (first.state, first.id != second.id) == (second.state, True)
    finish(time, cyd, choose=lambda state, seat: daily_move(Level.HARD, state, seat))
    told, (own, par) = ana.get("daily/"), (first.state.hearts[0], DailyDeal.objects.get().par)
    assert (told["game"], told["players"], told["streak"]) == (str(first.id), 3, 1)
    assert (told["result"]["hearts"], told["result"]["rank"]) == (own, 2 if par > own else 1)
    assert [each["hearts"] for each in told["result"]["spread"] for _ in range(each["players"])] == sorted(
        [own, own, par]
    )
    assert cyd.get("daily/")["result"]["hearts"] == told["result"]["par"] == par
    assert (ana.post("daily/")["status"], ana.get("me/")["rating"]["games"]) == ("finished", 0)


def test_everyone_gets_the_days_hand_and_deck_and_there_is_one_try_with_no_help(time, monkeypatch):
    ana, ben = guest(), guest()
    view = ana.post("daily/")
    monkeypatch.setattr(daily, "current_heads", lambda: DEFAULT_HEADS[::-1])
    other, path = ben.post("daily/"), f"games/{view['id']}/"
    assert (other["heads"], other["round"]) == (view["heads"], view["round"])
    assert (other["you"]["hand"], view["daily"], view["turn_seconds"]) == (
        view["you"]["hand"],
        "2030-03-01",
        None,
    )
    assert refusal(ben.send("GET", path)) == (404, "not_found")
    while ana.get(path)["turn"]["seat"]:
        time.run(seconds=1)
    time.skip(minutes=3)
    turn = {"turn": ana.get(path)["turn"]["number"]}
    assert refusal(ana.send("GET", f"{path}hint/"))[1] == "hints_off"
    assert refusal(ana.send("POST", f"{path}hurry/", turn))[1] == "too_soon"
    ana.post(f"{path}leave/")
    time.run(hours=1)
    assert (ana.get(path)["status"], ana.get(path)["deal"]["seed"]) == ("playing", None)
    back = ana.post("daily/")
    assert (back["id"], back["turn"]["number"], back["seats"][0]["away"]) == (view["id"], turn["turn"], False)


def test_the_days_cards_are_shown_to_who_finished_and_not_to_someone_whose_game_was_ended(time):
    ana, ben = guest(), guest()
    finished, ended = finish(time, ana).id, ben.post("daily/")["id"]
    abandon_game(game_id=ended)
    seed = DailyDeal.objects.get().seed
    assert (
        ana.get(f"games/{finished}/")["deal"]["seed"] == ana.get(f"games/{finished}/replay/")["seed"] == seed
    )
    assert refusal(ben.send("GET", f"games/{ended}/replay/")) == (409, "wrong_phase")
    routes = (f"games/{ended}/", f"games/{ended}/events/", "games/?mine=true", "me/export/", "daily/")
    assert seed not in str([ben.post("daily/"), *map(ben.get, routes)])


def test_a_game_begun_before_midnight_counts_for_its_day_and_a_missed_day_ends_the_streak(time):
    ana = guest()
    game = ana.post("daily/")["id"]
    time.skip(days=1)
    play_out(time, game)
    assert ana.get("daily/") == {
        "date": "2030-03-02",
        "game": None,
        "streak": 1,
        "players": 0,
        "result": None,
    }
    assert ana.get("daily/?date=2030-03-01")["result"]["rank"] == 1
    finish(time, ana)
    assert (ana.get("daily/")["streak"], len({deal.seed for deal in DailyDeal.objects.all()})) == (2, 2)
    time.skip(days=2)
    assert ana.get("daily/")["streak"] == 0
    unfinished = ana.post("daily/")["id"]
    assert [each["hearts"] is None for each in ana.get("me/export/")["daily"]] == [True, False, False]
    ana.send("DELETE", "me/").raise_for_status()
    assert (DailyTry.objects.count(), Game.objects.get(id=unfinished).status) == (0, "abandoned")


@pytest.mark.django_db(transaction=True)
def test_the_days_first_callers_at_once_get_one_deal_and_one_game_each():
    people = [guest(), guest()] * 2
    views = at_once([lambda person=person: person.post("daily/") for person in people])
    assert (len({view["id"] for view in views}), len({view["deal"]["commitment"] for view in views})) == (
        2,
        1,
    )
