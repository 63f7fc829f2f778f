"""Sights for bots to think about."""

from games.bots.coach.advice import advise
from games.bots.coach.question import Question
from games.rules.bets import BetRequest
from games.rules.cards import DEFAULT_HEADS
from games.rules.game import apply_move, start_game
from games.rules.rounds import Round
from games.rules.sight import sight_of


def sight_after(hands, bets, cards, heads=DEFAULT_HEADS):
    """What the seat to move sees after these bets, each (low, high), and cards. Seat 0 is first."""
    state = start_game(size=len(hands), first=0, seed="unused", heads=heads)
    state = state._replace(round=Round.begin(1, 0, tuple(tuple(sorted(hand)) for hand in hands)))
    for move in [*(BetRequest(*bet) for bet in bets), *cards]:
        state = apply_move(state, state.seat_to_move, move).state
    return sight_of(state, state.seat_to_move)


def last_to_play_in_the_seventh_trick(bet, heads=DEFAULT_HEADS):
    """Seat 2 has no goats, and holds 1 and 29. The 29 would take 8 and 9 now; the 1 can take nothing."""
    hands = [(8, *range(41, 48)), (9, *range(31, 38)), (*range(1, 8), 29)]
    six_tricks = [card for low in range(2, 8) for card in (40 + low, 30 + low, low)]
    return sight_after(hands, [(61, None), (51, 60), bet], [*six_tricks, 8, 9], heads)


def advice_on(sight, levels=None):
    return advise(Question(sight, levels or {}))
