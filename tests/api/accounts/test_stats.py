import pytest

from games.models import Play, Round, Seat
from tests.support.api import OnlineGame


@pytest.fixture
def finished():
    game = OnlineGame(3).start()
    game.play()
    Round.objects.update(hearts=[2, 0, 0])  # blind play may earn nobody a heart
    return game, game.by_seat[0]


def kinds(person):
    stats = person.get("me/stats/")
    assert (stats["games"], stats["wins"]) == (1, 1)
    tallies = {kind: stats[kind] for kind in ("against_people", "against_bots", "while_away")}
    assert all(tally["games"] == tally["wins"] for tally in tallies.values())
    return [kind for kind, tally in tallies.items() if tally["wins"]]


def test_a_win_against_a_bot_is_told_from_one_against_people(finished):
    game, winner = finished
    assert kinds(winner) == ["against_people"]
    loser = next(person for person in game.people if person is not winner)
    Seat.objects.filter(player=loser.id).update(player=None, bot="easy")
    assert kinds(winner) == ["against_bots"]


def test_a_win_is_while_away_if_it_ends_so_or_the_server_played_most_cards(finished):
    winner = finished[1]
    seat = Seat.objects.filter(player=winner.id)
    seat.update(away=True)
    assert kinds(winner) == ["while_away"]
    seat.update(away=False)
    cards = Play.objects.filter(seat=seat.get().number)
    cards.filter(round__number=1).update(by="clock")
    assert kinds(winner) == ["against_people"]
    cards.filter(round__number=2).update(by="bot")
    assert kinds(winner) == ["while_away"]


@pytest.mark.parametrize(("hearts", "wins"), [([0, 0, 0], [0, 0, 0]), ([2, 2, 0], [1, 1, 0])])
def test_a_game_in_which_nobody_scored_is_no_win_but_a_shared_first_place_is(finished, hearts, wins):
    Round.objects.update(hearts=hearts)
    stats = [finished[0].by_seat[seat].get("me/stats/") for seat in range(3)]
    assert [(each["games"], each["wins"], each["against_people"]["wins"]) for each in stats] == [
        (1, won, won) for won in wins
    ]
