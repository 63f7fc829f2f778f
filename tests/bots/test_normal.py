import numpy as np
import pytest

from games.bots.arrays import BET_NUMBER, hearts_for, shuffles, unseen_cards
from games.bots.normal import goats_won, imagine_others
from games.rules.seating import TABLE_SIZES
from games.rules.sight import sight_of
from games.rules.tricks import Play, score_trick
from tests.rules.playing import random_game, random_heads


def sights(size):
    return [sight_of(state, state.seat_to_move) for state, _ in random_game(size, 3, random_heads(3))][::5]


def test_the_array_of_hearts_agrees_with_the_rules():
    for bet, number in BET_NUMBER.items():
        assert hearts_for(number, np.arange(200)).tolist() == [bet.hearts_for(goats) for goats in range(200)]


@pytest.mark.parametrize("size", TABLE_SIZES)
def test_a_playout_keeps_the_open_trick_and_uses_each_unseen_card_once_at_most(size):
    for sight in sights(size):
        on_the_table = [play.card for play in sight.open_trick]
        played = {play.card for trick in sight.tricks for play in trick.plays}
        assert set(unseen_cards(sight)) == set(range(1, 51)) - played - {*on_the_table, *sight.hand}

        cards = imagine_others(sight, 1, np.random.default_rng(0))[:, 0].T.ravel().tolist()
        assert len(set(cards)) == (size - 1) * len(sight.hand)
        assert cards[: len(on_the_table)] == on_the_table
        assert set(cards[len(on_the_table) :]) <= set(unseen_cards(sight))


@pytest.mark.parametrize("size", TABLE_SIZES)
def test_playouts_score_their_tricks_as_the_rules_do(size):
    rng = np.random.default_rng(0)
    for sight in sights(size):
        own, others = shuffles(list(sight.hand), 5, rng), imagine_others(sight, 5, rng)
        for sample, goats in enumerate(goats_won(own, others, sight.heads)):
            tricks = [
                score_trick(1, 1, tuple(Play(*play) for play in enumerate(cards)), sight.heads)
                for cards in zip(own[sample], *others[:, sample], strict=True)
            ]
            assert goats == sum(trick.goats for trick in tricks if trick.winner == 0)
