"""The final order of a game."""

from collections.abc import Sequence


def ranks(hearts: Sequence[int]) -> tuple[int, ...]:
    """Most hearts first. Ties share a rank, and the next is skipped: 1, 1, 3."""
    return tuple(1 + sum(other > own for other in hearts) for own in hearts)
