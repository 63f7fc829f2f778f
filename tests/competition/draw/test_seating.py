import pytest

from games.competition.draw.seating import count_repeats, fewest_repeats, seat_by_rank, table_sizes


@pytest.mark.parametrize(
    ("players", "preferred", "sizes"),
    [
        (3, 6, [3]),
        (5, 3, [5]),
        (6, 4, [3, 3]),
        (6, 5, [6]),
        (7, 6, [4, 3]),
        (9, 4, [5, 4]),
        (13, 4, [5, 4, 4]),
        (18, 4, [4, 4, 4, 3, 3]),
        (23, 4, [4, 4, 4, 4, 4, 3]),
    ],
)
def test_the_mean_size_is_the_nearest_to_the_preferred_one(players, preferred, sizes):
    assert table_sizes(players, preferred) == sizes


def test_a_tie_between_two_means_goes_to_more_tables():
    assert table_sizes(12, 5) == [4, 4, 4]


def test_every_number_sits_at_tables_of_three_to_six_that_differ_by_one_at_most():
    for players in range(3, 201):
        for preferred in range(3, 7):
            sizes = table_sizes(players, preferred)
            assert sum(sizes) == players
            assert 3 <= min(sizes) <= max(sizes) <= min(6, min(sizes) + 1)


def test_a_pair_that_meets_three_times_makes_two_repeats():
    assert count_repeats([[0, 1, 2], [1, 0, 3], [4, 0, 1], [2, 3, 4]]) == 2


def test_some_repeats_cannot_be_avoided():
    assert fewest_repeats([4, 4], games=4, fresh_pairs=28) == 48 - 28
    assert fewest_repeats([5, 4, 4, 4], games=3, fresh_pairs=136) == 2
    assert fewest_repeats([4, 4, 4, 4], games=5, fresh_pairs=120) == 0


def test_a_final_seats_the_leaders_together_and_puts_the_odd_table_last():
    assert seat_by_rank("abcdefghi", 4) == [list("abcd"), list("efghi")]
    assert seat_by_rank("abcdefg", 4) == [list("abcd"), list("efg")]
