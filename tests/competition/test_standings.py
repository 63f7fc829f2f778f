from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.competition.scoring import Counting, Formula, Scoring, TieBreak, to_show
from games.competition.standings import PlayedGame, Tally

PLAYERS = "abcdefgh"
SCALE = {size: [Fraction(2 * (size - place), 3) for place in range(size)] for size in range(3, 7)}
quick = settings(derandomize=True, deadline=None, max_examples=60)
hearts = st.lists(st.sampled_from([0, 2, 3, 5, 9]), min_size=3, max_size=6)
games = st.builds(
    lambda order, won: PlayedGame(order[: len(won)], won, len(won)), st.permutations(PLAYERS), hearts
)
formulas = st.builds(
    Formula,
    st.sampled_from(Scoring),
    st.just(SCALE),
    st.sampled_from(Counting),
    st.integers(1, 3),
    st.integers(1, 3),
)


def game(players, *won, rounds=None):
    return PlayedGame(players, won, rounds or len(won))


def standings(played, ranked=PLAYERS, adjustments=(), formula=None, **choices):
    tally = Tally(formula or Formula(**choices))
    for one in played:
        tally.add_game(one)
    for player, points in adjustments:
        tally.adjust(player, Fraction(points))
    return tally.standings(ranked)


def order(lines):
    return [(line.rank, line.player) for line in lines]


@quick
@given(hearts)
def test_a_games_places_points_sum_to_fifty_a_player(won):
    assert sum(Formula().game_points(won, len(won))) == 50 * len(won)


@quick
@given(st.lists(games, max_size=8), formulas, st.data())
def test_standings_do_not_depend_on_the_order_of_entry(played, formula, data):
    shuffled = data.draw(st.permutations(played))
    assert standings(shuffled, formula=formula) == standings(played, formula=formula)


def test_places_counts_opponents_beaten_and_half_of_those_tied():
    assert Formula().game_points([12, 9, 9, 4, 12], 5) == [87.5, 37.5, 37.5, 0, 87.5]


def test_hearts_scoring_divides_by_the_rounds_played():
    assert Formula(Scoring.HEARTS).game_points([7, 0, 2], 2) == [Fraction(7, 2), 0, 1]


def test_tied_players_share_the_mean_of_their_places_custom_points():
    formula = Formula(Scoring.CUSTOM, {4: [Fraction(points) for points in (10, 6, 3, 1)]})
    assert formula.game_points([5, 9, 5, 5], 4) == [Fraction(10, 3), 10, Fraction(10, 3), Fraction(10, 3)]


@quick
@given(st.integers(1, 30))
def test_thirds_tie_exactly_with_sixths(times):
    a_third = [game("awxy", 2, 0, 5, 9)] * times
    a_sixth = [game("bwxy", 0, 0, 5, 9)] * 2 * times
    assert order(standings(a_third + a_sixth, "ab", tie_breaks=())) == [(1, "a"), (1, "b")]


def test_players_still_tied_share_a_rank_in_the_order_of_their_names():
    assert order(standings([game("dcba", 9, 5, 5, 0)])) == [(1, "d"), (2, "b"), (2, "c"), (4, "a")]


@pytest.mark.parametrize(
    ("tie_breaks", "expected"),
    [
        (tuple(TieBreak), [(1, "a"), (2, "b")]),
        ((TieBreak.HEARTS_PER_ROUND, TieBreak.WINS), [(1, "b"), (2, "a")]),
        ((), [(1, "a"), (1, "b")]),
    ],
)
def test_tie_breaks_can_be_reordered_or_dropped(tie_breaks, expected):
    played = [game("axy", 3, 2, 0), game("axy", 0, 2, 3), game("bxy", 9, 12, 0), game("bxy", 9, 12, 0)]
    assert order(standings(played, "ab", tie_breaks=tie_breaks)) == expected


def test_a_shared_first_place_is_a_win():
    assert [line.wins for line in standings([game("abc", 5, 5, 0)])] == [1, 1, 0]


def test_best_n_drops_points_but_not_games_wins_or_hearts():
    played = [game("axy", 2, 5, 0), game("axy", 9, 5, 0), game("axy", 8, 5, 0)]
    (line,) = standings(played, "a", counting=Counting.BEST, best_games=2)
    assert line[2:6] == (200, 3, 2, 19)


def test_those_short_of_the_minimum_are_last_and_unranked():
    played = [game("abc", 9, 5, 0), game("dbc", 0, 9, 5)]
    lines = standings(played, counting=Counting.MEAN, min_games=2)
    assert order(lines) == [(1, "b"), (2, "c"), (None, "a"), (None, "d")]
    assert lines[0].points == 75


def test_adjustments_come_after_the_mean_and_need_no_game():
    played = [game("axy", 9, 5, 0), game("axy", 0, 5, 9)]
    lines = standings(played, "ab", [("a", -10), ("b", 3)], counting=Counting.MEAN)
    assert [(line.rank, line.points) for line in lines] == [(1, 40), (None, 3)]


def test_a_visitor_is_an_opponent_but_takes_no_rank():
    lines = standings([game("vab", 9, 5, 0)], "ab")
    assert [(line.rank, line.points) for line in lines] == [(1, 50), (2, 0)]


@pytest.mark.parametrize(
    ("value", "shown"), [("17/8", "2.13"), ("-17/8", "-2.13"), ("-1/1000", "0.00"), ("2/3", "0.67")]
)
def test_halves_round_away_from_zero(value, shown):
    assert to_show(Fraction(value)).as_tuple() == Decimal(shown).as_tuple()


@quick
@given(st.lists(games, max_size=8), formulas)
def test_standings_read_after_every_game_are_those_of_a_single_reading(played, formula):
    tally, adjustments = Tally(formula), []
    for count, one in enumerate(played, 1):
        tally.add_game(one)
        assert tally.standings(PLAYERS) == standings(played[:count], PLAYERS, adjustments, formula)
        adjustments.append((one.players[0], Fraction(1, 3)))
        tally.adjust(*adjustments[-1])
        assert tally.standings(PLAYERS) == standings(played[:count], PLAYERS, adjustments, formula)
