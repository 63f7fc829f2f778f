from collections import Counter

import pytest

from games.competition.draw.meeting import draw_meeting
from games.competition.draw.seating import count_repeats, pairings, table_sizes


def draw(players, size, games, seed=0, **past):
    """The tables of all the games, each game having been checked to seat everyone once."""
    drawn = draw_meeting(players=players, games=games, size=size, seed=seed, **past)
    assert len(drawn) == games
    for game in drawn:
        assert sorted(player for table in game for player in table) == list(range(players))
        assert [len(table) for table in game] == table_sizes(players, size)
    return [table for game in drawn for table in game]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "case", [(12, 3, 4), (16, 4, 5), (20, 4, 5), (23, 4, 5), (25, 5, 6), (32, 4, 7), (120, 4, 10)], ids=str
)
def test_the_promised_meetings_have_no_repeat(case, seed):
    assert count_repeats(draw(*case, seed)) == 0


@pytest.mark.parametrize(
    "case", [(15, 3, 7), (19, 4, 5), (24, 4, 7), (24, 5, 6), (30, 5, 6), (32, 4, 9), (42, 6, 7)], ids=str
)
def test_other_tight_meetings_have_no_repeat_either(case):
    assert count_repeats(draw(*case)) == 0


def test_every_number_from_3_to_200_is_seated():
    for players in range(3, 201):
        tables = draw(players, 3 + players % 4, 2)
        assert players < 36 or count_repeats(tables) == 0


@pytest.mark.parametrize(("case", "fewest"), [((5, 4, 3), 20), ((8, 4, 4), 24), ((17, 4, 4), 6)])
def test_repeats_that_cannot_be_avoided_are_as_few_as_can_be(case, fewest):
    """Any two games share 4 pairs of 8 players, or 1 of 17; and no pair is to meet in a third."""
    assert count_repeats(draw(*case)) == fewest


def test_a_seed_gives_the_same_tables_on_every_machine():
    assert draw(11, 4, 2, seed=7) == [
        [7, 1, 3, 9],
        [10, 4, 2, 5],
        [8, 6, 0],
        [9, 1, 0, 10],
        [8, 2, 4, 3],
        [7, 6, 5],
    ]


def test_other_seeds_give_other_tables():
    assert len({str(draw(16, 4, 5, seed)) for seed in (-1, 0, 1, 2**70)}) == 4


@pytest.mark.parametrize(("players", "games", "odd_size"), [(15, 5, 3), (23, 5, 3), (29, 4, 5), (22, 4, 3)])
def test_odd_sized_tables_are_shared_out(players, games, odd_size):
    tables = draw(players, 4, games)
    turns = Counter(player for table in tables if len(table) == odd_size for player in table)
    shares = [turns[player] for player in range(players)]
    assert max(shares) - min(shares) <= 1


def test_whoever_has_had_the_odd_table_tomeeting_is_spared_it():
    played = draw(23, 4, 3)
    tables = played + draw(23, 4, 2, seed=1, played=played)
    assert max(Counter(player for table in tables if len(table) == 3 for player in table).values()) == 1


@pytest.mark.parametrize(("before", "after"), [(16, 16), (23, 24), (24, 22)])
def test_a_redraw_avoids_the_pairings_of_the_games_played(before, after):
    played = draw(before, 4, 5)[: 2 * len(table_sizes(before, 4))]
    known = [[player if player < after else None for player in table] for table in played]
    assert count_repeats(played + draw(after, 4, 3, seed=1, played=known)) == 0


def test_the_seasons_pairings_are_avoided():
    season = draw(32, 4, 3)
    assert count_repeats(season + draw(32, 4, 3, seed=1, season=season)) == 0


def test_a_repeat_tomeeting_is_worse_than_any_number_of_old_pairings():
    assert count_repeats(draw(16, 4, 5, season=[[0, 1, 2, 3]] * 500)) == 0


def test_a_pattern_too_tight_for_swaps_is_still_fitted_to_the_season():
    season = [[0, 7, 9, 12, 18], [1, 2, 3, 4, 19]]
    assert not pairings(season).keys() & pairings(draw(20, 4, 5, season=season)).keys()


@pytest.mark.parametrize("case", [(2, 4, 1), (1001, 4, 1), (8, 4, 0), (8, 7, 1)])
def test_an_impossible_draw_is_refused(case):
    with pytest.raises(ValueError, match="No draw seats"):
        draw(*case)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("case", "most"), [((17, 4, 4), 2), ((12, 4, 4), 2), ((8, 4, 3), 2)], ids=str)
def test_the_pair_that_meets_most_meets_as_little_as_can_be(case, most, seed):
    assert max(pairings(draw(*case, seed)).values()) == most


def teammates_together(tables, teams):
    sides = (({teams[player] for player in pair}, times) for pair, times in pairings(tables).items())
    return sum(times for side, times in sides if len(side) == 1 and side != {None})


@pytest.mark.parametrize(("players", "games", "team_size"), [(16, 4, 4), (24, 4, 3), (48, 5, 12), (23, 3, 2)])
def test_teammates_sit_apart_and_nobody_meets_twice(players, games, team_size):
    teams = [player // team_size for player in range(players)]
    tables = draw(players, 4, games, teams=teams)
    assert (teammates_together(tables, teams), count_repeats(tables)) == (0, 0)


def test_teammates_sit_apart_even_at_the_price_of_repeats():
    teams = ["Durand"] * 4 + [None] * 12
    tables = draw(16, 4, 5, teams=teams)
    assert teammates_together(tables, teams) == 0
    assert max(pairings(tables).values()) == 2


def test_a_team_with_more_players_than_there_are_tables_is_spread_evenly():
    teams = ["Durand"] * 5 + [None] * 7
    assert teammates_together(draw(12, 4, 3, teams=teams), teams) == 2 * 3


def test_players_without_a_teammate_are_drawn_as_if_there_were_no_teams():
    assert draw(11, 4, 2, teams=["Durand", *[None] * 10]) == draw(11, 4, 2)


def test_teams_are_given_for_all_players_or_for_none():
    with pytest.raises(ValueError, match="2 items for 8 players"):
        draw(8, 4, 1, teams=["Durand", "Durand"])
