import random

import numpy as np
import pytest

from games.bots.arrays import unseen_cards
from games.bots.coach.deals import likely_deals
from games.bots.coach.question import Question
from games.bots.coach.trials import LEVELS, PUPIL, UNTOLD
from games.bots.levels import Level
from games.rules.bets import Bet, BetRequest
from games.rules.cards import DEFAULT_HEADS
from games.rules.game import apply_move, start_game
from games.rules.seating import TABLE_SIZES
from games.rules.sight import sight_of
from tests.bots.positions import advice_on, last_to_play_in_the_seventh_trick, sight_after
from tests.rules.playing import random_game, random_heads, with_unseen_cards_moved

every_size = pytest.mark.parametrize("size", TABLE_SIZES)
MIDDLING = [(3, 9, 14, 21, 27, 33, 38, 46), (1, 2, 4, 5, 6, 7, 8, 10), (41, 42, 43, 44, 45, 47, 48, 49)]


def guessed(sight, count, levels=None):
    return likely_deals(Question(sight, levels or {}), count, np.random.default_rng(0))


def some_turns(size):
    """Through the last round of a game on an odd deck: bets, early and late cards, and the very last."""
    states = [state for state, _ in random_game(size, 1, random_heads(size))][-9 * size :]
    return [*states[size - 1 :: 2 * size + 1], states[-1]]


@every_size
def test_every_legal_move_is_weighed_once_and_the_best_comes_first(size):
    for state in some_turns(size):
        sight = sight_of(state, state.seat_to_move)
        advice = advice_on(sight)
        if sight.legal_bets:
            stretches = sorted((option.move.low, option.move.high) for option in advice)
            assert stretches == sorted({(bet.low, bet.high) for bet in sight.legal_bets})
        else:
            assert sorted(option.move for option in advice) == sorted(sight.legal_cards)
        hearts = [option.hearts for option in advice]
        assert hearts == sorted(hearts, reverse=True)
        for option in advice:
            move = BetRequest.of(option.move) if isinstance(option.move, Bet) else option.move
            bet = apply_move(state, sight.seat, move).state.round.bets[sight.seat]
            assert option.hearts == pytest.approx(option.chance * bet.hearts)
            assert min(option.chance, option.short, option.over) >= 0
            assert option.chance + option.short + option.over == pytest.approx(1)


@every_size
def test_swapping_unseen_cards_changes_no_hint(size):
    for state in some_turns(size)[:-1]:
        seat = state.seat_to_move
        other = with_unseen_cards_moved(state, seat, random.Random(0))
        assert other.round.dealt != state.round.dealt
        assert advice_on(sight_of(other, seat)) == advice_on(sight_of(state, seat))


@every_size
def test_a_guessed_deal_gives_each_seat_as_many_unseen_cards_as_it_holds(size):
    for state in some_turns(size):
        sight = sight_of(state, state.seat_to_move)
        for deal in guessed(sight, 20).hands.T:
            hands = [[card for card in hand if card] for hand in np.roll(deal, sight.first, axis=0).tolist()]
            assert tuple(map(len, hands)) == state.round.cards_left
            assert tuple(hands.pop(sight.seat)) == sight.hand
            hidden = [card for hand in hands for card in hand]
            assert len(hidden) == len(set(hidden) & set(unseen_cards(sight)))


def test_whoever_bet_on_the_top_is_guessed_to_hold_higher_cards_than_whoever_bet_on_nothing():
    sight = sight_after(MIDDLING, [(21, 40), (0, 0), (61, None)], [])
    _own, on_nothing, on_the_top = guessed(sight, 100).hands.mean(axis=(0, 2))
    assert on_the_top > on_nothing + 4  # about equal, if bets told nothing


def test_a_high_lead_is_the_best_card_of_an_easy_bot_but_not_of_a_hard_one():
    hands = [(2, 8, 13, 19, 24, 30, 36, 41), (5, 11, 17, 35, 42, 44, 46, 48), (1, 3, 4, 6, 7, 9, 10, 12)]
    sight = sight_after(hands, [(31, 50), (61, None), (0, 0)], [41])

    def holds_higher(level):
        return (guessed(sight, 200, {0: level, 2: level}).hands[:, 0].max(axis=0) > 41).mean()

    assert holds_higher(Level.EASY) + 0.2 < holds_higher(Level.HARD)


def test_a_person_is_guessed_to_play_like_the_level_that_explains_their_moves():
    sight = sight_after(MIDDLING, [(21, 40), (0, 0), (61, None)], [3, 1, 49, 48, 9, 2, 47])
    easy, hard = LEVELS.index(Level.EASY), LEVELS.index(Level.HARD)
    manners = guessed(sight, 200, {1: Level.HARD}).manners
    assert set(manners[1]) == {hard}
    assert (manners[2] == easy).mean() > 0.6  # it threw its best cards away, highest first


def test_each_level_stays_with_its_seat_whoever_is_first():
    state = start_game(size=4, first=2, seed="any", heads=DEFAULT_HEADS)
    deals = guessed(sight_of(state, 2), 30, {3: Level.EASY, 1: Level.HARD})
    easy, hard = LEVELS.index(Level.EASY), LEVELS.index(Level.HARD)
    assert deals.told[1:, 0].tolist() == [easy, UNTOLD, hard]
    assert list(map(set, deals.manners)) == [{PUPIL}, {easy}, set(range(len(LEVELS))), {hard}]


def test_the_levels_are_part_of_the_question():
    sight = sight_after(MIDDLING, [], [])
    easy, hard = ({1: level, 2: level} for level in (Level.EASY, Level.HARD))
    assert Question(sight, easy).key != Question(sight, hard).key
    assert advice_on(sight, easy) != advice_on(sight, hard)


@pytest.mark.parametrize(("hand", "bet"), [(range(1, 9), (0, 0)), (range(43, 51), (61, None))])
def test_a_hopeless_hand_is_told_the_bottom_and_an_unbeatable_one_the_top(hand, bet):
    best = advice_on(sight_after([hand, range(11, 19), range(21, 29)], [], []))[0]
    assert (best.move.low, best.move.high, best.takes_trick) == (*bet, None)
    assert best.chance > 0.9


def test_the_figures_say_why_a_card_loses_the_bet():
    duck, take = advice_on(last_to_play_in_the_seventh_trick((0, 0)))
    assert (duck.move, duck.takes_trick, take.move, take.takes_trick) == (1, 0, 29, 1)
    assert (take.chance, take.short, take.over) == (0, 0, 1)
    take, duck = advice_on(last_to_play_in_the_seventh_trick((11, 20)))
    assert (take.move, take.chance, take.hearts) == (29, 1, 4)
    assert duck.short > 0.3


def test_a_bet_that_is_lost_early_has_no_chance_left():
    sight = sight_after(MIDDLING, [(21, 40), (1, 10), (0, 0)], [3, 1, 49])
    assert {(option.chance, option.over) for option in advice_on(sight)} == {(0, 1)}


def test_there_is_no_advice_out_of_turn():
    state, _ = next(random_game(3, 0))
    with pytest.raises(ValueError, match="not seat"):
        advice_on(sight_of(state, (state.seat_to_move + 1) % 3))
