from collections import defaultdict
from random import Random

import pytest
from openskill.models import PlackettLuce

from games.competition.ratings import Ratings
from games.competition.standings import PlayedGame
from games.rules.ranking import ranks


def one_sided(chance):
    """The same order every time, which drives skills furthest apart."""
    return PlayedGame("abcdef", [20, 15, 9, 5, 2, 0], 6)


def with_ties(chance):
    size = chance.randint(3, 6)
    return PlayedGame(chance.sample("abcdefghij", size), chance.choices([0, 2, 5, 9], k=size), size)


@pytest.mark.parametrize("make_game", [with_ties, one_sided])
def test_ratings_are_those_of_the_openskill_package(make_game):
    chance, model = Random(1), PlackettLuce()
    games = [make_game(chance) for _ in range(2000)]
    skills, ratings = defaultdict(model.rating), Ratings()
    for game in games:
        ratings.add_game(game)
        after = model.rate([[skills[player]] for player in game.players], ranks=list(ranks(game.hearts)))
        skills.update((player, skill) for player, (skill,) in zip(game.players, after, strict=True))
    assert ratings.by_player() == pytest.approx({player: skill.ordinal() for player, skill in skills.items()})
