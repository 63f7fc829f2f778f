import random
from fractions import Fraction
from itertools import product

import pytest

from games.competition.forfeits import places
from games.competition.ratings import Ratings
from games.competition.scoring import Counting, Formula, Scoring
from games.competition.stages import Stage, StageTable, ranks_after
from games.competition.standings import PlayedGame, Tally

PLAYERS = "abcd"
SCALES = [[5, 3, 2, 1], [3, 1, -1, -3]]


def custom(scale, **more):
    return Formula(Scoring.CUSTOM, {4: list(map(Fraction, scale))}, **more)


def lines(formula, games):
    tally = Tally(formula)
    for game in games:
        tally.add_game(game)
    return {line.player: line for line in tally.standings(PLAYERS)}


@pytest.mark.parametrize(
    ("formula", "points"),
    [
        (Formula(), [0, 0, Fraction(200, 3), 100]),
        (Formula(Scoring.HEARTS), [0, 0, 0, 1]),
        (custom(SCALES[0]), [0, 0, 3, 5]),
        (custom(SCALES[1]), [-3, -3, 1, 3]),
    ],
)
def test_a_forfeit_gives_no_hearts_points_or_win_and_is_below_a_stayer_with_no_hearts(formula, points):
    game = PlayedGame(PLAYERS, [12, 4, 0, 4], 4, forfeits=(0, 1))
    found = [lines(formula, [game])[player] for player in PLAYERS]
    assert [line.points for line in found] == points
    assert [(line.games, line.wins, line.hearts) for line in found] == [(1, 0, 0)] * 3 + [(1, 1, 4)]
    assert places(game.hearts, game.forfeits) == (3, 3, 2, 1)


@pytest.mark.parametrize(("scoring", "counting", "scale"), list(product(Scoring, Counting, SCALES)))
def test_leaving_never_pays(scoring, counting, scale):
    formula = Formula(scoring, custom(scale).points_by_place, counting, best_games=2, min_games=2)
    chance = random.Random(7)

    def game(forfeits=()):
        return PlayedGame(PLAYERS, [chance.choice([0, 2, 5, 9]) for _ in PLAYERS], 4, forfeits)

    def worth(games):
        ratings, line = Ratings(), lines(formula, games)["a"]
        for each in games:
            ratings.add_game(each)
        return line.points, line.wins, line.hearts_per_round, round(ratings.by_player()["a"], 9)

    for _ in range(40):
        earlier, stayed = (
            [game() for _ in range(chance.randrange(4))],
            game(chance.choice([(), (1,), (1, 2)])),
        )
        left = stayed._replace(hearts=[20, *stayed.hearts[1:]], forfeits=(0, *stayed.forfeits))
        assert all(a <= b for a, b in zip(worth([*earlier, left]), worth([*earlier, stayed]), strict=True))


def test_a_stage_ranks_a_forfeit_below_all_who_stayed_at_any_table():
    before = {player: rank for rank, player in enumerate("abcdefg", 1)}
    tables = [StageTable("abc", [12, 9, 0], forfeits=(0, 1)), StageTable("def", [9, 5, 2])]
    assert list(ranks_after(before, Stage("Semi-finals", tables))) == list("cdefabg")
