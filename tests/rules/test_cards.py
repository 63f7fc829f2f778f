import pytest

from games.rules.cards import CARDS, DEFAULT_HEADS, is_deck


def cards_showing(heads):
    return [card for card in CARDS if DEFAULT_HEADS[card - 1] == heads]


def test_the_cards_run_from_1_to_50():
    assert list(CARDS) == list(range(1, 51))


def test_the_default_deck_has_the_heads_of_our_ruling():
    assert cards_showing(5) == [10, 20, 30, 40, 50]
    assert cards_showing(3) == [5, 15, 25, 35, 45]
    assert cards_showing(2) == [11, 22, 33, 44]
    assert len(cards_showing(1)) == 36
    assert sum(DEFAULT_HEADS) == 84


@pytest.mark.parametrize("heads", [DEFAULT_HEADS, [1] * 50, [5] * 50])
def test_a_deck_is_fifty_cards_of_1_2_3_or_5_heads(heads):
    assert is_deck(heads)


@pytest.mark.parametrize("heads", [[], [1] * 49, [1] * 51, *([1] * 49 + [odd] for odd in (0, 4, 6, -1, "1"))])
def test_nothing_else_is_a_deck(heads):
    assert not is_deck(heads)
