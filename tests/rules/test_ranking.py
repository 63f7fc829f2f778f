import pytest

from games.rules.ranking import ranks


def test_most_hearts_wins():
    assert ranks([4, 12, 0, 7]) == (3, 1, 4, 2)


@pytest.mark.parametrize(
    ("hearts", "expected"), [([9, 9, 2], (1, 1, 3)), ([5, 9, 5, 2], (2, 1, 2, 4)), ([0, 0, 0], (1, 1, 1))]
)
def test_a_tie_shares_a_rank_and_skips_the_next(hearts, expected):
    assert ranks(hearts) == expected
