"""Deals that anyone can recompute once the game's seed is shown."""

from hashlib import sha256

from games.rules.cards import CARDS, HAND_SIZE, Card

Hands = tuple[tuple[Card, ...], ...]  # by seat, each sorted


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def commitment(seed: str) -> str:
    return _digest(seed)


def deal(seed: str, round_number: int, size: int) -> Hands:
    deck = sorted(CARDS, key=lambda card: _digest(f"{seed}:{round_number}:{card}"))
    return tuple(tuple(sorted(deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE])) for seat in range(size))
