from fractions import Fraction

import pytest

from games.competition.scoring import Formula
from games.competition.stages import (
    Cut,
    Stage,
    StageTable,
    cut_at,
    ranks_after,
    ranks_among,
    snake,
    tie_breaks_of,
)
from games.competition.standings import Line
from games.competition.teams import team_standings

BEFORE = {"a": 1, "b": 2, "c": 3, "d": 3, "e": 5, "f": 6, "g": 7, "h": 7, "new": None}


def after(*tables):
    return list(ranks_after(BEFORE, Stage("Final", [StageTable(*table) for table in tables])).items())


@pytest.mark.parametrize(
    ("players", "tables"),
    [
        (16, [[1, 8, 9, 16], [2, 7, 10, 15], [3, 6, 11, 14], [4, 5, 12, 13]]),
        (7, [[1, 4, 5], [2, 3, 6, 7]]),
        (5, [[1, 2, 3, 4, 5]]),
    ],
)
def test_seeds_are_dealt_as_a_snake(players, tables):
    assert snake(range(1, players + 1), 4) == tables


def test_a_stages_players_go_first_and_keep_their_order_until_every_sheet_is_in():
    ranks = after(("bef", [0, 5, 9]), (["c", "d", "new"], None))
    assert ranks == [
        ("b", 1),
        ("c", 2),
        ("d", 2),
        ("e", 4),
        ("f", 5),
        ("new", 6),
        ("a", 7),
        ("g", 8),
        ("h", 8),
    ]


def test_then_they_go_by_place_at_their_table_and_by_their_rank_before():
    ranks = after(("ade", [0, 5, 9]), ("bcf", [9, 5, 0]))
    assert ranks == [
        ("b", 1),
        ("e", 2),
        ("c", 3),
        ("d", 3),
        ("a", 5),
        ("f", 6),
        ("g", 7),
        ("h", 7),
        ("new", None),
    ]


def test_equal_hearts_go_to_the_better_rank_before_and_are_shared_if_that_was():
    assert after(("edcb", [9, 9, 9, 2]))[:4] == [("c", 1), ("d", 1), ("e", 3), ("b", 4)]


def test_a_visitor_is_an_opponent_with_no_rank():
    assert after((["visitor", "a", "b"], [9, 0, 5]), ("cde", [9, 5, 0]))[:3] == [("c", 1), ("b", 2), ("d", 3)]


def test_a_cut_passes_over_who_is_not_eligible_and_tells_of_a_tie():
    assert cut_at(4, BEFORE, "abcdefgh") == Cut(list("abcd"), [], 0)
    assert cut_at(3, BEFORE, "abcdefgh") == Cut(list("ab"), list("cd"), 1)
    assert cut_at(3, BEFORE, "abdefgh") == Cut(list("abd"), [], 0)


def test_a_category_is_ranked_again_from_one():
    assert list(ranks_among(BEFORE, {"h", "c", "d", "new"}).items()) == [
        ("c", 1),
        ("d", 1),
        ("h", 3),
        ("new", None),
    ]


def test_what_broke_a_tie_is_told():
    def line(player, rank, wins, per_round):
        return Line(player, rank, Fraction(50), 1, wins, 0, Fraction(per_round))

    lines = [line("a", 1, 2, 1), line("b", 2, 1, 2), line("c", 3, 1, 1)]
    assert tie_breaks_of(lines, [], Formula()) == {
        "a": "wins",
        "b": "hearts_per_round",
        "c": "hearts_per_round",
    }
    final = Stage("Final", [StageTable("abc", [2, 9, 9])])
    assert tie_breaks_of(lines, [final], Formula()) == {"a": "", "b": "earlier_rank", "c": "earlier_rank"}


def test_teams_add_their_best_members_exactly_and_share_ranks():
    third = Fraction(100, 3)
    teams = team_standings({"A": [third] * 4, "B": [Fraction(100)], "C": [Fraction(99)]}, 3)
    assert [(team.rank, team.team) for team in teams] == [(1, "A"), (1, "B"), (3, "C")]
