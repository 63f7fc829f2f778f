"""Flat Monte Carlo: play the round out at random, many times, and take what pays most on average.

When everyone plays at random it doesn't matter who leads, so a playout is only a shuffle of the
unseen cards into the tricks that remain.
"""

import numpy as np

from games.bots.arrays import BET_NUMBER, Ints, heads_by_card, hearts_for, shuffles, unseen_cards
from games.rules.bets import Bet
from games.rules.cards import Card, Heads
from games.rules.sight import Sight

BET_SAMPLES = 400
CARD_SAMPLES = 200


def choose_bet(sight: Sight, rng: np.random.Generator) -> Bet:
    own = shuffles(list(sight.hand), BET_SAMPLES, rng)
    goats = goats_won(own, imagine_others(sight, BET_SAMPLES, rng), sight.heads)
    numbers = np.array([BET_NUMBER[bet] for bet in sight.legal_bets])
    return sight.legal_bets[int(hearts_for(numbers[:, None], goats).sum(axis=1).argmax())]


def choose_card(sight: Sight, rng: np.random.Generator) -> Card:
    bet = sight.bets[sight.seat]
    assert bet is not None
    options = np.array(sight.hand)[:, None, None]
    orders = shuffles(list(sight.hand), CARD_SAMPLES, rng)
    # So that all options are tried on the same samples, each swaps with the sample's first card.
    own = np.where(orders == options, orders[:, :1], orders)
    own[..., :1] = options
    goats = sight.goats[sight.seat] + goats_won(own, imagine_others(sight, CARD_SAMPLES, rng), sight.heads)
    return sight.hand[int(hearts_for(BET_NUMBER[bet], goats).sum(axis=1).argmax())]


def imagine_others(sight: Sight, samples: int, rng: np.random.Generator) -> Ints:
    """The other seats' cards in the tricks that remain, by [opponent, sample, trick]."""
    tricks, opponents = len(sight.hand), sight.size - 1
    on_the_table = np.array([play.card for play in sight.open_trick], dtype=np.int64)
    cards = np.hstack([np.tile(on_the_table, (samples, 1)), shuffles(unseen_cards(sight), samples, rng)])
    by_trick = cards[:, : tricks * opponents].reshape(samples, tricks, opponents)
    return np.ascontiguousarray(by_trick.transpose(2, 0, 1))


def goats_won(own: Ints, others: Ints, heads: Heads) -> Ints:
    """What the cards `own`, by [..., sample, trick], win in all against `others`."""
    heads_on = heads_by_card(heads)
    # A card that wins is never the trick's lowest.
    worth = heads_on[own] + heads_on[others].sum(axis=0) + others.min(axis=0)
    goats: Ints = (worth * (own > others.max(axis=0))).sum(axis=-1)
    return goats
