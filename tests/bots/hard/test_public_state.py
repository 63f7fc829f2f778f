import numpy as np
import pytest

from games.bots.hard.policy import Policy
from games.bots.hard.public_state import PublicState, win_chances
from games.bots.hard.selfplay import play_out
from games.bots.hard.training import random_round
from games.rules.bets import ALL_BETS, BetRequest
from games.rules.cards import is_deck
from games.rules.rounds import Phase, Round
from games.rules.seating import TABLE_SIZES
from games.rules.sight import sight_of
from tests.rules.playing import random_game, random_heads

every_size = pytest.mark.parametrize("size", TABLE_SIZES)


@every_size
def test_tables_follow_a_real_game_as_the_rules_do(size):
    for state, _ in random_game(size, 4, random_heads(4)):
        sight = sight_of(state, state.seat_to_move)
        tables = PublicState.seen_from(sight)
        seats = ((tables.seats[:, 0] + sight.first) % size).tolist()
        assert seats[tables.mover] == sight.seat
        assert tables.goats[:, 0].tolist() == [sight.goats[seat] for seat in seats]
        assert tables.hearts[:, 0].tolist() == [state.hearts[seat] for seat in seats]
        assert tables.is_betting == (sight.phase is Phase.BETTING)
        if tables.is_betting:
            assert [ALL_BETS[number] for number in np.flatnonzero(tables.free_bets())] == sight.legal_bets


@every_size
def test_the_rules_accept_every_move_of_self_play_and_give_the_same_score(size):
    rng = np.random.default_rng(0)
    tables, hands = random_round(size, 20, rng)
    decisions = list(play_out(Policy.load(), tables, hands.copy(), rng))
    for table in range(tables.count):
        heads = tuple(tables.heads[1:, table])
        assert is_deck(heads)
        round_ = Round.begin(1, 0, tuple(map(tuple, hands[:, :, table].T)))
        for seats, opinion, chosen in decisions:
            move = opinion.moves[chosen[table], table]
            if round_.phase is Phase.BETTING:
                round_, _ = round_.with_bet(seats[table], BetRequest.of(ALL_BETS[move]))
            else:
                round_ = round_.with_card(seats[table], move, heads)
        while (seat := round_.seat_to_move) is not None:
            (last_card,) = round_.hand(seat)
            round_ = round_.with_card(seat, last_card, heads)

        score = round_.score()
        assert tables.goats[:, table].tolist() == [score.goats[seat] for seat in tables.seats[:, table]]
        assert tables.hearts_won()[:, table].tolist() == [score.hearts[s] for s in tables.seats[:, table]]


def test_a_lead_is_surer_the_fewer_rounds_are_left():
    chances = win_chances(np.array([[9] * 3, [7] * 3, [2] * 3]), np.array([3, 1, 0]))
    assert 1 / 3 < chances[0, 0] < chances[0, 1] < 0.99 < chances[0, 2]
    assert chances.sum(axis=0) == pytest.approx(1)
