from collections import Counter

import pytest

from games.rules.bets import ALL_BETS, Bet, BetRequest, Edge, fit_bet, legal_bets
from games.rules.errors import BetOverlaps, NoSuchBet, WrongHearts

BOTTOM, TOP = Bet(Edge.BOTTOM, 0, 0), Bet(Edge.TOP, 61, None)


def left(low, high):
    return Bet(Edge.LEFT, low, high)


def right(low, high):
    return Bet(Edge.RIGHT, low, high)


def test_the_rulebooks_five_bets_fit_on_one_board():
    board = []
    for low, high in [(41, 60), (36, 50), (11, 20), (21, 30), (61, None)]:
        board.append(fit_bet(BetRequest(low, high), board))
    assert board[:2] == [left(41, 60), right(36, 50)]
    assert [bet.hearts for bet in board] == [2, 3, 4, 4, 5]


def test_an_empty_board_offers_62_bets():
    offered = legal_bets([None] * 4)
    assert len(set(offered)) == len(offered) == 62
    assert Counter(bet.edge for bet in offered) == {"left": 30, "right": 30, "bottom": 1, "top": 1}


@pytest.mark.parametrize(
    ("bet", "rows", "hearts"),
    [(left(1, 20), 4, 2), (right(46, 60), 3, 3), (left(6, 15), 2, 4), (BOTTOM, None, 5), (TOP, None, 5)],
)
def test_a_narrower_bet_pays_more(bet, rows, hearts):
    assert (bet.rows, bet.hearts) == (rows, hearts)


def test_a_pawn_earns_hearts_only_inside_its_bet():
    assert [left(11, 25).hearts_for(goats) for goats in (0, 10, 11, 25, 26)] == [0, 0, 3, 3, 0]


def test_the_bottom_pays_only_for_no_goats():
    assert [BOTTOM.hearts_for(goats) for goats in (0, 1, 4)] == [5, 0, 0]


def test_the_top_pays_for_61_or_more():
    assert [TOP.hearts_for(goats) for goats in (60, 61, 62, 300)] == [0, 5, 5, 5]


def test_a_side_tile_covers_whole_rows_within_1_to_60():
    for bet in set(ALL_BETS) - {BOTTOM, TOP}:
        assert bet.low in range(1, 52, 5)
        assert bet.high in range(10, 61, 5)


@pytest.mark.parametrize(
    "request_",
    [
        BetRequest(1, 5),
        BetRequest(1, 25),
        BetRequest(2, 11),
        BetRequest(20, 11),
        BetRequest(0, 10),
        BetRequest(56, 65),
        BetRequest(51, None),
        BetRequest(0, None),
        BetRequest(61, 61),
        BetRequest(0, 0, Edge.LEFT),
        BetRequest(61, None, Edge.BOTTOM),
        BetRequest(1, 10, Edge.TOP),
    ],
)
def test_a_tile_that_the_board_has_no_place_for_is_malformed(request_):
    with pytest.raises(NoSuchBet):
        fit_bet(request_, [])


def test_a_bet_may_state_its_hearts_but_only_the_right_ones():
    assert fit_bet(BetRequest(1, 10, hearts=4), []) == left(1, 10)
    with pytest.raises(WrongHearts) as refusal:
        fit_bet(BetRequest(1, 10, hearts=5), [])
    assert refusal.value.pays == 4


def test_tiles_on_one_edge_may_touch():
    assert {left(1, 10), left(21, 30)} <= set(legal_bets([left(11, 20)]))


@pytest.mark.parametrize("bet", [left(11, 25), left(6, 15), left(21, 30), left(16, 25), left(11, 30)])
def test_tiles_on_one_edge_may_not_overlap(bet):
    with pytest.raises(BetOverlaps) as refusal:
        fit_bet(BetRequest.of(bet), [None, TOP, left(11, 25)])
    assert refusal.value.seat_in_the_way == 2


def test_a_row_can_be_bet_from_both_sides_and_no_more():
    assert fit_bet(BetRequest(11, 20), [left(11, 20)]) == right(11, 20)
    with pytest.raises(BetOverlaps):
        fit_bet(BetRequest(16, 25), [left(11, 20), right(11, 20)])


@pytest.mark.parametrize("end", [BOTTOM, TOP])
def test_each_end_is_taken_once_and_blocks_nothing_else(end):
    assert set(ALL_BETS) - set(legal_bets([end])) == {end}


def test_five_tiles_never_leave_a_sixth_player_without_a_place():
    def fewest_tiles_to_fill(tiles, board):
        free = [bet for bet in legal_bets(board) if bet in tiles]
        if not free:
            return len(board)
        # Some tile must get in the way of the first free place.
        return min(fewest_tiles_to_fill(tiles, [*board, bet]) for bet in free if bet.overlaps(free[0]))

    by_edge = [{bet for bet in ALL_BETS if bet.edge is edge} for edge in Edge]
    assert sum(fewest_tiles_to_fill(tiles, []) for tiles in by_edge) > 5


def test_a_request_names_the_tile_that_it_would_lay():
    assert BetRequest(11, 20).names(right(11, 20))
    assert not BetRequest(11, 20, Edge.LEFT).names(right(11, 20))
    assert not BetRequest(11, 20, hearts=3).names(right(11, 20))
    assert not BetRequest(11, 25).names(right(11, 20))
