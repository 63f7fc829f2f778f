import pytest

from games.rules.bets import BetRequest
from games.rules.cards import DEFAULT_HEADS
from games.rules.errors import CardNotInHand, NotYourTurn, WrongPhase
from games.rules.rounds import Phase, Round

HANDS = (tuple(range(1, 9)), tuple(range(21, 29)), tuple(range(41, 49)))
BETS = {0: BetRequest(0, 0), 1: BetRequest(1, 10), 2: BetRequest(61, None)}
FRESH = Round.begin(1, 1, HANDS)


def after_bets(*seats):
    round_ = FRESH
    for seat in seats:
        round_, _ = round_.with_bet(seat, BETS[seat])
    return round_


def after_cards(*cards):
    round_ = after_bets(1, 2, 0)
    for card in cards:
        round_ = round_.with_card(round_.seat_to_move, card, DEFAULT_HEADS)
    return round_


def finished():
    return after_cards(21, 41, 1, *(card for low in range(2, 9) for card in (40 + low, low, 20 + low)))


def test_bets_go_in_seat_order_from_the_first_player():
    assert [after_bets(*seats).seat_to_move for seats in ([], [1], [1, 2])] == [1, 2, 0]


def test_a_bet_out_of_turn_is_refused():
    with pytest.raises(NotYourTurn) as refusal:
        after_bets(0)
    assert refusal.value.seat_to_move == 1


def test_bets_are_compulsory():
    round_ = after_bets(1, 2)
    assert round_.phase is Phase.BETTING
    with pytest.raises(WrongPhase):
        round_.with_card(0, 1, DEFAULT_HEADS)


def test_bets_are_final():
    with pytest.raises(NotYourTurn):
        after_bets(1, 1)
    with pytest.raises(WrongPhase):
        after_bets(1, 2, 0, 1)


def test_the_first_player_leads_and_play_goes_in_seat_order():
    assert [after_cards(*cards).seat_to_move for cards in ([], [21], [21, 41])] == [1, 2, 0]


def test_any_card_in_hand_may_be_played_but_only_in_turn():
    round_ = after_cards(28)
    assert [round_.legal_cards(seat) for seat in range(3)] == [(), (), HANDS[2]]
    with pytest.raises(NotYourTurn):
        round_.with_card(0, 1, DEFAULT_HEADS)


@pytest.mark.parametrize("card", [41, 2, 50, 0], ids=["played", "another's", "not dealt", "no card"])
def test_a_card_that_is_not_in_hand_is_refused(card):
    with pytest.raises(CardNotInHand) as refusal:
        after_cards(21, 41, 1, card)
    assert refusal.value.card == card


def test_the_winner_advances_and_leads_the_next_trick():
    round_ = after_cards(25, 44, 7)
    assert round_.goats == (0, 0, 3 + 2 + 1 + 7)
    assert round_.tricks_won == (0, 0, 1)
    assert round_.seat_to_move == 2


def test_a_pawn_past_61_keeps_its_true_total():
    assert finished().goats == (0, 0, 36 + 32)


def test_only_pawns_inside_their_bets_earn_hearts():
    assert finished().score().hearts == (5, 0, 5)


def test_a_round_ends_after_eight_tricks():
    round_ = finished()
    assert (len(round_.tricks), round_.is_over, round_.seat_to_move) == (8, True, None)
    with pytest.raises(WrongPhase):
        round_.with_card(2, 48, DEFAULT_HEADS)
