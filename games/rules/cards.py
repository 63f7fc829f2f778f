"""The deck: fifty numbered cards, each showing some goat heads."""

from collections.abc import Sequence

Card = int
Heads = tuple[int, ...]  # for each card, card 1 first

CARDS = range(1, 51)
HAND_SIZE = 8
HEAD_COUNTS = (1, 2, 3, 5)


def _assumed_heads(card: Card) -> int:
    if card % 10 == 0:
        return 5
    if card % 5 == 0:
        return 3
    return 2 if card % 11 == 0 else 1


# The rulebook shows four cards only; the rest is a ruling, which an operator can correct.
DEFAULT_HEADS: Heads = tuple(_assumed_heads(card) for card in CARDS)


def is_deck(heads: Sequence[int]) -> bool:
    return len(heads) == len(CARDS) and all(count in HEAD_COUNTS for count in heads)
