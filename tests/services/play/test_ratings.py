"""Online ratings, profiles and the leaderboard."""

from datetime import timedelta
from itertools import permutations

import pytest

from games.competition.online_ratings import after_game, after_leaving, skill_of_bot
from games.competition.ratings import Skill
from games.models import Bar, Play, Rating, Round, Seat
from games.services.housekeeping import keep_house
from tests.support.api import OnlineGame, account, guest, refusal
from tests.support.runner import play_out

pytestmark = pytest.mark.django_db
NEW = {"value": 1000, "provisional": True, "games": 0}


@pytest.fixture
def trio(time):
    return [guest(name) for name in ("Ana", "Ben", "Cyd")]


def sought(people):
    return [person.post("games/seek/", {"size": 3}) for person in people][-1]


def changes(person, game):
    return [seat["rating_change"] for seat in person.get(f"games/{game}/")["seats"]]


def test_a_sought_game_moves_each_rating_once_in_the_order_of_its_result(time, trio):
    ana = trio[0]
    assert (ana.get("me/")["rating"], ana.get("me/")["listed"]) == (NEW, False)
    game = sought(trio)["id"]
    assert refusal(ana.send("GET", f"games/{game}/hint/")) == (403, "hints_off")
    ended = play_out(time, game)
    moved, hearts = changes(ana, game), ended.state.result.hearts
    assert moved == [sitter.rating_change for sitter in ended.seats]
    assert all(
        (a > b) == (x > y)
        for a, x in zip(moved, hearts, strict=True)
        for b, y in zip(moved, hearts, strict=True)
    )
    ana.post(f"games/{game}/leave/")
    assert ana.get("me/")["rating"] == NEW | {"value": 1000 + moved[0], "games": 1}
    [entry] = ana.get("me/ratings/")["results"]
    assert (entry["game"], entry["value"], entry["change"]) == (game, 1000 + moved[0], moved[0])
    assert ana.get("me/export/")["ratings"] == [entry]
    assert ana.post(f"games/{game}/rematch/")["rated"] is False
    met = ana.get(f"players/{trio[1].id}/")["head_to_head"]
    lead = hearts[0] - hearts[1]
    assert met == {"games": 1, "ahead": lead > 0, "level": lead == 0, "behind": lead < 0}


def test_a_table_is_unrated_while_someone_chose_a_seat_or_a_bot(time, trio):
    ana, ben, cyd = trio
    path = f"games/{sought([ana])['id']}/"
    assert ben.post(f"{path}join/")["rated"] is False
    ben.post(f"{path}leave/")
    assert ana.get(path)["rated"] is True
    ana.post(f"{path}bots/", {"level": "easy"})
    view = sought([cyd])
    play_out(time, view["id"])
    assert (view["rated"], changes(ana, view["id"]), ana.get("me/")["rating"]) == (False, [None] * 3, NEW)


def test_a_leaver_is_last_whatever_the_bot_makes_and_an_erased_one_gets_no_rating(time, trio):
    ana, ben, cyd = trio
    game = sought(trio)["id"]
    ben.post(f"games/{game}/leave/")
    cyd.send("DELETE", "me/").raise_for_status()
    play_out(time, game)
    stayed, left, erased = changes(ana, game)
    assert (stayed > 0 > left, erased, Rating.objects.count()) == (True, None, 2)
    ben.send("DELETE", "me/").raise_for_status()
    assert (changes(ana, game), Seat.objects.exclude(rating=None).count()) == ([stayed, None, None], 1)
    assert refusal(ana.send("GET", f"players/{ben.id}/")) == (404, "not_found")


def test_a_forfeit_is_last_in_the_head_to_head_whatever_the_server_made_of_the_seat(time, trio):
    ana, ben, cyd = trio

    def outcomes(reader, other):
        met = reader.get(f"players/{other.id}/")["head_to_head"]
        return met["ahead"], met["level"], met["behind"]

    left = sought(trio)["id"]
    ben.post(f"games/{left}/leave/")
    play_out(time, left)
    silent = OnlineGame(trio).start().id
    play_out(time, silent)
    Round.objects.update(hearts=[0, 5, 2])
    assert (outcomes(ana, ben), outcomes(ben, ana), outcomes(ana, cyd)) == ((1, 0, 1), (1, 0, 1), (0, 0, 2))
    Play.objects.filter(round__game=silent, seat__in=[1, 2]).update(by="clock")
    assert (outcomes(ana, ben), outcomes(ben, cyd), outcomes(ana, cyd)) == ((2, 0, 0), (0, 1, 1), (1, 0, 1))


def test_everyone_who_leaves_a_game_to_be_abandoned_is_last(trio):
    game = sought(trio)["id"]
    for person in trio:
        person.post(f"games/{game}/leave/")
    assert all(change < 0 for change in changes(trio[0], game))


@pytest.mark.parametrize("levels", [["easy"] * 3, ["easy", "hard", "normal"], ["hard", "easy"]])
def test_leaving_costs_as_much_as_the_worst_last_place(levels):
    table = [Skill(35), *map(skill_of_bot, levels)]
    last = [after_game(table, [0, *hearts], ())[0].mean for hearts in permutations(range(1, len(table)))]
    assert after_leaving(table, 0).mean == pytest.approx(min(last))


def test_someone_who_only_falls_silent_is_last_but_not_one_who_leaves_before_the_deal(time, trio):
    ana, ben, _cyd = trio
    ben.post(f"games/{ben.post('games/seek/', {})['id']}/leave/")
    game = ana.post("games/seek/", {})["id"]
    time.run(seconds=15)
    while not ana.get(f"games/{game}/")["seats"][0]["away"]:
        time.run(seconds=70)
    time.skip(days=31)
    keep_house()
    assert (ana.get("me/")["rating"]["value"] < 1000, ben.get("me/")["rating"]) == (True, NEW)


def test_a_game_that_expires_puts_nobody_back_on_the_leaderboard(time):
    gone = account("gone")
    Rating.objects.create(player_id=gone.id, games=10, played_at=time.now, is_listed=True)
    path = f"games/{gone.post('games/seek/', {})['id']}/"
    while not gone.get(path)["seats"][0]["away"]:
        time.run(seconds=20)
    assert len(gone.get("leaderboard/")["results"]) == 1
    time.skip(days=31)
    keep_house()
    assert (gone.get("me/")["rating"]["games"], gone.get("leaderboard/")["results"]) == (11, [])


def test_a_profile_is_for_oneself_past_opponents_and_the_listed_whatever_the_blocks(trio):
    ana, ben, _cyd = trio
    stranger = guest("www.example.com")
    OnlineGame(trio).start()
    before = ben.get(f"players/{ana.id}/")
    ana.send("PUT", f"me/blocks/{ben.id}/").raise_for_status()
    assert ben.get(f"players/{ana.id}/") == before == ana.get(f"players/{ana.id}/")
    assert refusal(ana.send("GET", f"players/{stranger.id}/")) == (404, "not_found")
    assert stranger.send("PATCH", "me/", {"listed": True}).json()["listed"] is True
    assert ana.get(f"players/{stranger.id}/")["player"]["name"].startswith("Cabri")


def test_the_leaderboard_holds_listed_accounts_that_are_settled_recent_and_not_barred(time):
    def rated(person, value=2000, **unlike):
        usual = {"games": 10, "played_at": time.now, "is_listed": True}
        Rating.objects.create(player_id=person.id, value=value, **usual | unlike)
        return person

    for name, value in (("second", 1200), ("first", 1300), ("equal", 1200), ("last", 900)):
        reader = rated(account(name), value)
    rated(guest())
    rated(account("shy"), is_listed=False)
    rated(account("new"), games=9)
    rated(account("gone"), played_at=time.now - timedelta(days=31))
    Bar.objects.create(player_id=rated(account("barred")).id)
    first = reader.get("leaderboard/?limit=2")
    second = reader.get(first["next"])
    shown = [(each["rank"], each["rating"]["value"]) for each in first["results"] + second["results"]]
    assert (shown, second["next"]) == ([(1, 1300), (2, 1200), (2, 1200), (4, 900)], None)
