from collections import Counter

import pytest

from games.bots.choose import choose_move
from games.bots.levels import Level
from tests.bots.positions import last_to_play_in_the_seventh_trick, sight_after


@pytest.mark.parametrize(("bet", "card"), [((11, 20), 29), ((0, 0), 1)])
def test_easy_mostly_plays_toward_its_bet_and_sometimes_slips(bet, card):
    sight = last_to_play_in_the_seventh_trick(bet)
    played = Counter(choose_move(Level.EASY, sight, seed) for seed in range(200))
    assert 150 < played[card] < 190


def test_easy_takes_the_nearest_bet_when_its_guess_is_taken():
    sight = sight_after([range(11, 19), range(1, 9), range(21, 29)], [(0, 0)], [])
    assert choose_move(Level.EASY, sight, 0).low == 1
