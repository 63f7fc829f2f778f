"""What holds for every bot."""

import os
import pickle
import random
import subprocess
import sys

import pytest

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.rules.bets import BetRequest
from games.rules.cards import DEFAULT_HEADS
from games.rules.game import apply_move
from games.rules.seating import TABLE_SIZES
from games.rules.sight import sight_of
from tests.bots.positions import last_to_play_in_the_seventh_trick, sight_after
from tests.rules.playing import random_game, random_heads, with_unseen_cards_moved

every_level = pytest.mark.parametrize("level", Level)
every_size = pytest.mark.parametrize("size", TABLE_SIZES)
thinking_levels = pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])


@every_level
@every_size
def test_a_bot_makes_a_legal_move_in_any_position_with_any_deck(level, size):
    for state, _ in random_game(size, 1, random_heads(size)):
        seat = state.seat_to_move
        sight = sight_of(state, seat)
        move = choose_move(level, sight, state.turn)
        assert type(move) in (int, BetRequest)
        assert apply_move(state, seat, move).made in (*sight.legal_bets, *sight.legal_cards)


@every_level
@every_size
def test_a_bots_choice_for_one_seed_is_the_same_however_the_unseen_cards_lie(level, size):
    rng = random.Random(0)
    with_a_choice = [state for state, _ in random_game(size, 2) if len(state.round.tricks) < 7]
    for state in rng.sample(with_a_choice, 30):
        seat = state.seat_to_move
        other = with_unseen_cards_moved(state, seat, rng)
        assert other.round.dealt != state.round.dealt
        assert choose_move(level, sight_of(other, seat), 7) == choose_move(level, sight_of(state, seat), 7)


@every_level
def test_a_bot_refuses_to_move_out_of_turn(level):
    state, _ = next(random_game(3, 0))
    with pytest.raises(ValueError, match="not seat"):
        choose_move(level, sight_of(state, (state.seat_to_move + 1) % 3))


@thinking_levels
@pytest.mark.parametrize(("hand", "bet"), [(range(1, 9), (0, 0)), (range(43, 51), (61, None))])
def test_a_hopeless_hand_bets_the_bottom_and_an_unbeatable_one_the_top(level, hand, bet):
    move = choose_move(level, sight_after([hand, range(11, 19), range(21, 29)], [], []), 0)
    assert (move.low, move.high) == bet


@thinking_levels
@pytest.mark.parametrize("heads", [DEFAULT_HEADS, (5,) * 50])
def test_a_bot_takes_the_trick_that_lands_it_in_its_bet(level, heads):
    bet = (11, 20) if heads == DEFAULT_HEADS else (21, 30)
    assert choose_move(level, last_to_play_in_the_seventh_trick(bet, heads), 0) == 29


@thinking_levels
def test_a_bot_ducks_the_trick_that_would_lose_its_bet(level):
    assert choose_move(level, last_to_play_in_the_seventh_trick((0, 0)), 0) == 1


def test_a_child_process_without_django_makes_the_same_move():
    call = (choose_move, Level.HARD, last_to_play_in_the_seventh_trick((11, 20)), 3)
    child = (
        "import pickle, sys; choose, *arguments = pickle.load(sys.stdin.buffer);"
        "print(choose(*arguments), 'django' in sys.modules)"
    )
    answer = subprocess.check_output([sys.executable, "-c", child], input=pickle.dumps(call))
    assert answer.decode().split() == [str(choose_move(*call[1:])), "False"]


def test_numpy_starts_no_threads_for_the_bots():
    child = "import games.bots.choose, psutil; print(psutil.Process().num_threads())"
    environment = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    assert subprocess.check_output([sys.executable, "-c", child], env=environment).strip() == b"1"
