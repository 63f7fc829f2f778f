"""The final order of a game."""

from collections.abc import Sequence


def ranks(hearts: Sequence[int]) -> tuple[int, ...]:
    """Most hearts first. Ties share a rank, and the next is skipped: 1, 1, 3."""
    best_first = sorted(hearts, reverse=True)
    return tuple([best_first.index(own) + 1 for own in hearts])
