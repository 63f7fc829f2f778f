"""Games and rounds for tests to look at."""

import random

from games.rules.bets import BetRequest
from games.rules.cards import CARDS, DEFAULT_HEADS, HEAD_COUNTS
from games.rules.game import apply_move, start_game


def random_heads(seed):
    return tuple(random.Random(seed).choices(HEAD_COUNTS, k=len(CARDS)))


def random_game(size, seed, heads=DEFAULT_HEADS):
    """Each (state, step) of a game played at random to its end."""
    rng = random.Random(f"{size} {seed}")
    state = start_game(size=size, first=rng.randrange(size), seed=f"game {seed}", heads=heads)
    while (seat := state.seat_to_move) is not None:
        bets = [BetRequest.of(bet) for bet in state.round.legal_bets(seat)]
        step = apply_move(state, seat, rng.choice(bets or state.round.legal_cards(seat)))
        yield state, step
        state = step.state


def with_unseen_cards_moved(state, seat, rng):
    """The same game as far as `seat` can tell: other hands, another seed and so other deals to come."""
    round_ = state.round
    hidden = {card for other in range(state.size) if other != seat for card in round_.hand(other)}
    unseen = sorted(hidden | set(CARDS).difference(*round_.dealt))
    rng.shuffle(unseen)
    moved = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
    dealt = tuple(tuple(sorted(moved.get(card, card) for card in hand)) for hand in round_.dealt)
    return state._replace(seed="another seed", round=round_._replace(dealt=dealt))
