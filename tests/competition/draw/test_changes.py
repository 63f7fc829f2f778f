from itertools import combinations_with_replacement

import pytest

from games.competition.draw.changes import seat_latecomer, take_off
from games.competition.draw.seating import seat_in_order

ROOMS = [sizes for count in (1, 2, 3) for sizes in combinations_with_replacement(range(3, 7), count)]


def changed(change, tables, player, **options):
    """Tables as words, a letter for each player."""
    return " ".join(map("".join, change(tables.split(" "), player, **{"size": 4, **options})))


def moved(before, after):
    place = {player: index for index, table in enumerate(before) for player in table}
    return sum(place.get(player, index) != index for index, table in enumerate(after) for player in table)


@pytest.mark.parametrize("sizes", ROOMS[1:], ids=str)
def test_a_leaver_moves_the_fewest_players_and_only_once(sizes):
    before = seat_in_order(range(sum(sizes)), sizes)
    after = take_off(before, 0, size=4)
    assert sorted(player for table in after for player in table) == list(range(1, sum(sizes)))
    assert len(after) == len(before)
    assert all(len(table) in (0, 3, 4, 5, 6) for table in after)
    assert moved(before, after) == (0 if sizes[0] > 3 else 1 if sizes[-1] > 3 else 2)
    assert take_off(after, 0, size=4) == after


@pytest.mark.parametrize("sizes", ROOMS, ids=str)
def test_a_latecomer_moves_the_fewest_players_and_only_once(sizes):
    before = seat_in_order(range(1, sum(sizes) + 1), sizes)
    after = seat_latecomer(before, 0, size=4)
    assert sorted(player for table in after for player in table) == list(range(sum(sizes) + 1))
    assert all(3 <= len(table) <= 6 for table in after)
    assert 0 in after[0 if sizes[0] < 6 else len(sizes)]
    assert moved(before, after) == (0 if sizes[0] < 6 else 2)
    assert seat_latecomer(after, 0, size=4) == after


def test_a_table_that_is_broken_up_keeps_its_index_and_stays_empty():
    assert changed(take_off, "abc def ghi", "d") == "abce  ghif"
    assert changed(seat_latecomer, "abce  ghif", "z") == "abcez  ghif"


def test_two_players_make_no_table():
    assert take_off([[], ["a", "b", "c"]], "a", size=4) == [[], []]
    assert seat_latecomer([[], []], "a", size=4) == [[], []]
    assert seat_latecomer([], "a", size=4) == []


def test_a_short_table_borrows_from_one_that_is_too_large():
    assert changed(take_off, "abc defgh ijkl", "a") == "bch defg ijkl"


def test_whoever_moves_avoids_teammates_and_then_repeats():
    assert changed(take_off, "abc defg", "a", teams={"b": 1, "g": 1}, met=["cf", "be"]) == "bcd efg"
    assert changed(take_off, "abc def ghi", "a", teams={"b": 1, "d": 1}) == " defc ghib"
    late = changed(seat_latecomer, "abc def ghi jklm", "z", teams={"a": 1, "z": 1}, met=["zd", "zg", "gz"])
    assert late == "abc defz ghi jklm"
