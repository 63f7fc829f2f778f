import pytest

from games.competition.draw.chance import Chance
from games.competition.draw.cycles import cyclic_games
from games.competition.draw.fields import field_games
from games.competition.draw.seating import count_repeats


@pytest.mark.parametrize("tables", [3, 4, 5, 7, 8, 9, 16, 25, 27, 32, 49])
def test_a_field_gives_as_many_games_as_tables_without_a_repeat(tables):
    games = field_games([min(tables, 6)] * tables)[:tables]
    assert len(games) == tables
    assert count_repeats(table for game in games for table in game) == 0


@pytest.mark.parametrize("sizes", [[4] * 6, [4] * 10, [5] * 4])
def test_no_field_fits_other_numbers_of_tables_or_tables_too_large(sizes):
    assert field_games(sizes) == []


def test_circles_solve_kirkmans_schoolgirl_problem():
    games = cyclic_games([3] * 5, 7, Chance(0), steps=100_000)
    assert len(games) == 7
    assert count_repeats(table for game in games for table in game) == 0


def test_circles_give_up_on_a_meeting_that_does_not_exist():
    assert cyclic_games([3] * 4, 5, Chance(0), steps=30_000) == []


@pytest.mark.parametrize(("tables", "games"), [(120, 10), (250, 4)])
def test_circles_never_search_deeper_than_python_allows(tables, games):
    found = cyclic_games([4] * tables, games, Chance(0), steps=1500)
    assert count_repeats(table for game in found for table in game) == 0
