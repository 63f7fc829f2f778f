from itertools import permutations

from games.rules.cards import DEFAULT_HEADS
from games.rules.tricks import Play, score_trick


def trick_of(*cards, heads=DEFAULT_HEADS):
    return score_trick(1, 1, tuple(Play(seat, card) for seat, card in enumerate(cards)), heads)


def test_the_rulebooks_trick_is_won_by_the_47_for_15_goats():
    trick = trick_of(40, 5, 47, 18)
    assert (trick.winner, trick.heads, trick.lowest, trick.goats) == (2, 10, 5, 15)


def test_the_highest_card_wins_wherever_it_is_played():
    for cards in permutations([3, 27, 28]):
        assert trick_of(*cards).winner == cards.index(28)


def test_the_winner_is_a_seat_and_not_a_place_in_the_trick():
    assert score_trick(1, 1, (Play(2, 49), Play(0, 7), Play(1, 8)), DEFAULT_HEADS).winner == 2


def test_heads_are_counted_by_the_games_own_deck():
    assert trick_of(1, 2, 50, heads=(5, 3) + (1,) * 47 + (2,)).goats == 5 + 3 + 2 + 1


def test_the_poorest_trick_is_worth_four():
    assert trick_of(1, 2, 3).goats == 4
