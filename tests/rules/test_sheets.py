from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.bets import ALL_BETS
from games.rules.sheets import (
    BETS_BY_SPAN,
    BadSheet,
    Fault,
    Problem,
    from_bets,
    from_rounds,
    from_totals,
    seating_faults,
)


def faults(read, *grids):
    with pytest.raises(BadSheet) as refusal:
        read(*grids)
    return refusal.value.faults


def one_round(*cells):
    return [[cell] for cell in cells]


@pytest.mark.parametrize("size", [0, 2, 7])
def test_a_table_has_three_to_six_players(size):
    assert faults(from_totals, [0] * size) == [Fault(Problem.TABLE_SIZE, number=size)]
    assert faults(from_rounds, [[0]] * size) == [Fault(Problem.TABLE_SIZE, number=size)]


def test_the_players_of_a_sheet_are_all_different():
    assert seating_faults("abc") == []
    assert seating_faults("abca") == [Fault(Problem.PLAYER_TWICE, seat=3)]


def test_a_sheet_of_totals_counts_as_many_rounds_as_players():
    assert from_totals([0, 2, 20, 7]).rounds == 4


def test_a_total_is_never_one_negative_empty_or_above_five_a_round():
    assert faults(from_totals, [1, -2, None, 21]) == [
        Fault(Problem.TOTAL_IMPOSSIBLE, 0, number=1),
        Fault(Problem.TOTAL_IMPOSSIBLE, 1, number=-2),
        Fault(Problem.EMPTY, 2),
        Fault(Problem.TOTAL_TOO_HIGH, 3, number=20),
    ]


def test_a_round_pays_zero_or_two_to_five():
    assert from_rounds([[0, 2], [3, 4], [5, 5]]).totals == (2, 7, 10)
    assert [(fault.seat, fault.number) for fault in faults(from_rounds, one_round(1, 0, 6))] == [
        (0, 1),
        (2, 6),
    ]


def test_at_most_two_players_score_five_in_a_round():
    assert faults(from_rounds, one_round(5, 5, 0, 5)) == [Fault(Problem.TOO_MANY_FIVES, 3, 0)]


def test_only_a_round_empty_for_the_whole_table_is_unplayed():
    assert from_rounds([[2, None, 3]] * 3).rounds == 2
    assert faults(from_rounds, [[2, 3], [2, None], [2]]) == [
        Fault(Problem.EMPTY, 1, 1),
        Fault(Problem.EMPTY, 2, 1),
    ]
    assert faults(from_rounds, [[None]] * 3) == [Fault(Problem.NO_ROUND)]


def test_a_sheet_has_no_more_rounds_than_players():
    assert faults(from_rounds, [[0] * 4] * 3) == [Fault(Problem.TOO_MANY_ROUNDS, round=3, number=3)]


def test_hearts_follow_from_bets_and_goats():
    scores = from_bets(one_round((11, 25), (0, 0), (61, None), (1, 10)), one_round(25, 0, 80, 11))
    assert scores.totals == (3, 5, 5, 0)


def test_a_bet_needs_its_goats_and_a_place_on_the_board():
    assert [
        fault[:2] for fault in faults(from_bets, one_round((2, 9), None, (0, 0)), one_round(4, 4, None))
    ] == [
        (Problem.NO_SUCH_BET, 0),
        (Problem.NO_SUCH_BET, 1),
        (Problem.GOATS_IMPOSSIBLE, 2),
    ]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(list(BETS_BY_SPAN)), min_size=3, max_size=6))
def test_bets_are_accepted_exactly_when_some_choice_of_sides_fits(spans):
    layouts = product(*([bet for bet in ALL_BETS if (bet.low, bet.high) == span] for span in spans))
    fits = any(not any(a.overlaps(b) for i, a in enumerate(laid) for b in laid[:i]) for laid in layouts)
    grids = one_round(*spans), [[0]] * len(spans)
    if fits:
        assert from_bets(*grids).bets == tuple((span,) for span in spans)
    else:
        assert {fault.problem for fault in faults(from_bets, *grids)} == {Problem.BET_HAS_NO_ROOM}


def test_totals_of_three_are_accepted_exactly_when_three_rounds_can_give_them():
    rounds = [paid for paid in product((0, 2, 3, 4, 5), repeat=3) if paid.count(5) <= 2]
    reachable = {(0, 0, 0)}
    for _round in range(3):
        reachable = {
            tuple(map(sum, zip(so_far, paid, strict=True))) for so_far in reachable for paid in rounds
        }
    accepted = set()
    for totals in product(range(17), repeat=3):
        with suppress(BadSheet):
            accepted.add(from_totals(totals).totals)
    assert accepted == reachable
    assert ((15, 15, 12) in accepted, (15, 15, 13) in accepted) == (True, False)
