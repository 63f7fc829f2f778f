"""A beginner: guesses its bet from its high cards, plays toward it, and often slips."""

import numpy as np

from games.rules.bets import Bet
from games.rules.cards import CARDS, Card
from games.rules.sight import Sight

GOATS_A_TRICK = 18
SLIP_CHANCE = 0.3


def choose_bet(sight: Sight, rng: np.random.Generator) -> Bet:
    high_cards = [card for card in sight.hand if card > len(CARDS) * (1 - 1 / sight.size)]
    guess = GOATS_A_TRICK * len(high_cards)
    likely = [bet for bet in sight.legal_bets if bet.covers(guess)]
    if not likely:
        return min(sight.legal_bets, key=lambda bet: abs(bet.low - guess))
    return likely[rng.integers(len(likely))]


def choose_card(sight: Sight, rng: np.random.Generator) -> Card:
    if rng.random() < SLIP_CHANCE:
        return sight.hand[rng.integers(len(sight.hand))]
    bet = sight.bets[sight.seat]
    assert bet is not None
    return max(sight.hand) if sight.goats[sight.seat] < bet.low else min(sight.hand)
