"""What holds in every game, shown on seeded random games at each table size."""

import random

import pytest

from games.rules.bets import ALL_BETS, BetRequest
from games.rules.cards import CARDS, DEFAULT_HEADS
from games.rules.deal import deal
from games.rules.errors import IllegalMove, WrongPhase
from games.rules.game import apply_move, start_game
from games.rules.ranking import ranks
from games.rules.rounds import Phase
from games.rules.sight import sight_of
from tests.rules.playing import random_game, random_heads, with_unseen_cards_moved


@pytest.fixture(scope="module", params=[(size, seed) for size in (3, 4, 5, 6) for seed in range(3)], ids=str)
def game(request):
    size, seed = request.param
    return list(random_game(size, seed, random_heads(seed) if seed else DEFAULT_HEADS))


def final(game):
    return game[-1][1].state


def tricks_of(game, number):
    return [step.trick_won for _, step in game if step.trick_won and step.trick_won.round == number]


def openings(game):
    return [game[0][0].round, *(step.round_started for _, step in game if step.round_started)]


def is_accepted(state, seat, move):
    try:
        apply_move(state, seat, move)
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize(("size", "first"), [(2, 0), (7, 0), (4, 4), (4, -1)])
def test_a_game_takes_three_to_six_players_one_of_them_first(size, first):
    with pytest.raises(ValueError, match="No game has"):
        start_game(size=size, first=first, seed="seed", heads=DEFAULT_HEADS)


def test_there_are_as_many_rounds_as_players(game):
    assert [score.round for score in final(game).scores] == list(range(1, final(game).size + 1))
    assert tuple(step.round_scored for _, step in game if step.round_scored) == final(game).scores


def test_the_first_player_moves_one_seat_on_so_everyone_is_first_once(game):
    size, first = final(game).size, game[0][0].seat_to_move
    assert [round_.seat_to_move for round_ in openings(game)] == [*range(first, size), *range(first)]


def test_each_round_is_dealt_anew_with_an_empty_board_and_pawns_on_zero(game):
    for round_ in openings(game):
        assert round_.dealt == deal(final(game).seed, round_.number, round_.size)
        assert set(round_.bets) == {None}
        assert set(round_.goats) == {0}


def test_each_card_is_played_once_by_the_seat_it_was_dealt_to(game):
    for round_ in openings(game):
        plays = [play for trick in tricks_of(game, round_.number) for play in trick.plays]
        assert sorted(plays) == [(seat, card) for seat, hand in enumerate(round_.dealt) for card in hand]


def test_each_trick_goes_round_from_the_winner_of_the_one_before(game):
    for round_ in openings(game):
        leader = round_.first
        for trick in tricks_of(game, round_.number):
            assert [play.seat for play in trick.plays] == [*range(leader, round_.size), *range(leader)]
            leader = max(trick.plays, key=lambda play: play.card).seat


def test_goats_add_up(game):
    state = final(game)
    for score in state.scores:
        goats = [0] * state.size
        for trick in tricks_of(game, score.round):
            cards = {play.card: play.seat for play in trick.plays}
            goats[cards[max(cards)]] += min(cards) + sum(state.heads[card - 1] for card in cards)
        assert list(score.goats) == goats


def test_no_goats_means_no_trick(game):
    for _, step in game:
        round_ = step.state.round
        assert [goats == 0 for goats in round_.goats] == [won == 0 for won in round_.tricks_won]


def test_the_result_comes_last_and_ranks_the_hearts_of_all_rounds(game):
    state = final(game)
    hearts = [0] * state.size
    for score in state.scores:
        for seat, bet in enumerate(score.bets):
            hearts[seat] += bet.hearts_for(score.goats[seat])
    assert state.result == (tuple(hearts), ranks(hearts))
    assert all(before.result is None for before, _ in game)


def test_a_finished_game_takes_no_move(game):
    for move in (1, BetRequest(0, 0)):
        with pytest.raises(WrongPhase):
            apply_move(final(game), 0, move)


def test_turns_are_numbered_from_one_without_a_gap(game):
    assert [state.turn for state, _ in game] == list(range(1, 9 * final(game).size ** 2 + 1))


def test_the_count_of_cards_left_matches_each_hand(game):
    for state, _ in game:
        assert list(state.round.cards_left) == [len(state.round.hand(seat)) for seat in range(state.size)]


def test_the_last_trick_stays_in_view_into_the_next_round(game):
    for state, step in game:
        assert step.state.last_trick == (step.trick_won or state.last_trick)


def test_a_legal_bet_always_exists_and_legal_bets_are_exactly_those_accepted(game):
    for state in (state for state, _ in game if state.round.phase is Phase.BETTING):
        assert state.round.legal_bets(state.seat_to_move)
        for seat in range(state.size):
            accepted = [bet for bet in ALL_BETS if is_accepted(state, seat, BetRequest.of(bet))]
            assert state.round.legal_bets(seat) == accepted


def test_legal_cards_are_exactly_those_accepted(game):
    for state, _ in game[::7]:
        for seat in range(state.size):
            assert list(state.round.legal_cards(seat)) == [c for c in CARDS if is_accepted(state, seat, c)]


def test_a_seats_sight_is_the_same_however_the_unseen_cards_lie(game):
    rng = random.Random(0)
    for state, _ in game[::3]:
        seat = rng.randrange(state.size)
        sight = sight_of(state, seat)
        assert sight.hand == state.round.hand(seat)
        assert sight_of(with_unseen_cards_moved(state, seat, rng), seat) == sight
