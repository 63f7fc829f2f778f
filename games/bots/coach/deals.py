"""Guesses at the hidden hands, and at how each person plays, which favour those that fit their moves."""

import numpy as np

from games.bots.arrays import Floats, Ints, shuffles, unseen_cards
from games.bots.coach import networks
from games.bots.coach.question import Question
from games.bots.coach.trials import LEVELS, PUPIL, UNTOLD, Deals
from games.bots.hard.policy import SPAN_OF_BET, Choice
from games.bots.hard.public_state import PublicState, moves_seen, softmax
from games.bots.levels import Level
from games.rules.cards import HAND_SIZE
from games.rules.sight import Sight

_MOST_CANDIDATES = 400  # hands tried for one opponent
_MOST_WEIGHINGS = 3000  # candidates times moves to explain
# Nobody moves quite as a likeness does, so this share of moves is taken to be made at random.
_WHIM = 0.04


def likely_deals(question: Question, count: int, rng: np.random.Generator) -> Deals:
    """A bot plays as its level does. A person plays as any level, the likelier as it explains their moves."""
    sight = question.sight
    unseen = np.array(unseen_cards(sight))
    history = _history(sight)
    own_seat = (sight.seat - sight.first) % sight.size
    others = [seat for seat in range(sight.size) if seat != own_seat]
    to_explain = sum(len(history[seat]) for seat in others)
    tries = int(question.effort * min(_MOST_CANDIDATES, _MOST_WEIGHINGS // max(to_explain, 1)))

    guesses = []
    manners, told = np.full((sight.size, count), PUPIL), np.full((sight.size, count), UNTOLD)
    for seat in others:
        level = question.levels.get((sight.first + seat) % sight.size)
        levels = (level,) if level in LEVELS else LEVELS
        played = [move for table, move in history[seat] if not table.is_betting]
        candidates = shuffles(list(range(len(unseen))), tries, rng).T[: HAND_SIZE - len(played)]
        weights = _likelihoods(levels, history[seat], unseen[candidates])
        drawn_level, drawn_hand = np.divmod(_drawn_evenly(weights.ravel(), count, rng), tries)
        guesses.append(candidates[:, drawn_hand])
        if level in LEVELS:
            manners[seat] = told[seat] = LEVELS.index(level)
        else:
            manners[seat] = drawn_level

    hands = np.zeros((HAND_SIZE - len(sight.tricks), sight.size, count), dtype=np.int64)
    hands[:, own_seat] = np.array(sight.hand)[:, None]
    cards = unseen[_made_distinct(np.concatenate(guesses), len(unseen), rng)]
    for seat, guess in zip(others, guesses, strict=True):
        hands[: len(guess), seat], cards = np.sort(cards[: len(guess)], axis=0), cards[len(guess) :]
    return Deals.with_rolls(hands, manners, told, rng)


def _history(sight: Sight) -> list[list[tuple[PublicState, int]]]:
    """By seat, each move of this round and the public state in which it was made."""
    history: list[list[tuple[PublicState, int]]] = [[] for _ in range(sight.size)]
    table = PublicState.before_the_bets(sight)
    for move in moves_seen(sight):
        history[table.seats[table.mover, 0]].append((table.repeated(1), move))
        table.advance(np.array([move]))
    return history


def _likelihoods(levels: tuple[Level, ...], moves: list[tuple[PublicState, int]], hands: Ints) -> Floats:
    """By [level, hand that one player may still hold], the chance of making the moves that they made."""
    count = hands.shape[1]
    likelihoods = np.ones((len(levels), count), dtype=np.float32)
    for table, move in reversed(moves):
        if not table.is_betting:
            hands = np.vstack([hands, np.full(count, move)])
        if len(hands) == 1:
            continue
        choice = Choice.at(table.repeated(count), np.sort(hands, axis=0))
        for by_hand, level in zip(likelihoods, levels, strict=True):
            chances = softmax(networks.likeness(level).weigh(choice).scores)
            made = (
                chances[SPAN_OF_BET[move]] if table.is_betting else (chances * (choice.moves == move)).sum(0)
            )
            by_hand *= (1 - _WHIM) * made + _WHIM / len(chances)
    return likelihoods


def _drawn_evenly(weights: Floats, count: int, rng: np.random.Generator) -> Ints:
    """Indexes in a random order, each as nearly as can be in proportion to its weight."""
    running = weights.cumsum(dtype=np.float64)
    marks = (rng.permutation(count) + rng.random()) / count * running[-1]
    indexes: Ints = np.searchsorted(running, marks)
    return indexes


def _made_distinct(places: Ints, unseen: int, rng: np.random.Generator) -> Ints:
    """Hands guessed apart may claim one card. Push such claims onto its neighbours, which play much alike.

    Weighing whole deals instead would need no such mending, but hardly any random deal fits five players.
    """
    order = (places + rng.random(places.shape)).argsort(axis=0)
    rank = np.arange(len(places))[:, None]
    # The places are distinct if the count of unclaimed cards below each place never falls.
    gaps = np.take_along_axis(places, order, axis=0) - rank
    pushed_up, pushed_down = np.maximum.accumulate(gaps), np.minimum.accumulate(gaps[::-1])[::-1]
    gaps = (pushed_up + pushed_down + rng.integers(2, size=places.shape[1])) // 2
    distinct = np.empty_like(places)
    np.put_along_axis(distinct, order, gaps.clip(0, unseen - len(places)) + rank, axis=0)
    return distinct
