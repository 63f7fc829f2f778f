from datetime import date

from games.rules.seating import TABLE_SIZES, Colour, youngest_seats

ADULT, CHILD = date(1980, 5, 1), date(2017, 3, 9)


def test_a_table_seats_three_to_six():
    assert list(TABLE_SIZES) == [3, 4, 5, 6]


def test_there_are_six_colours():
    assert list(Colour) == ["white", "blue", "yellow", "black", "red", "green"]


def test_the_youngest_is_the_one_born_last():
    assert youngest_seats({0: ADULT, 2: CHILD, 3: ADULT}) == [2]


def test_twins_are_both_youngest():
    assert youngest_seats({0: CHILD, 1: ADULT, 2: CHILD}) == [0, 2]


def test_nobody_is_youngest_unless_every_birth_date_is_known():
    assert youngest_seats({0: CHILD, 1: None}) == []
    assert youngest_seats({}) == []
