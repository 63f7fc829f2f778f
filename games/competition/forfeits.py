"""A player who forfeits a game gets no hearts, no points and no win, and is placed below all who stayed.

It is still one of their games, with all its rounds, so that leaving never spares a mean a bad result.
"""

from collections.abc import Collection, Sequence
from fractions import Fraction

from games.rules.ranking import ranks

MOST_MOVES_BY_THE_SERVER = Fraction(1, 4)
_BELOW_ANY_HEARTS = -1


def has_forfeited(*, has_left: bool, moves: int, server_moves: int) -> bool:
    """Whether a player forfeited an online game. Neither count includes a round's forced last card."""
    return has_left or server_moves > moves * MOST_MOVES_BY_THE_SERVER


def merits(hearts: Sequence[int], forfeits: Collection[int]) -> Sequence[int]:
    """Each seat's sort key at its table, highest first. `forfeits` holds seats."""
    if not forfeits:
        return hearts
    return [_BELOW_ANY_HEARTS if seat in forfeits else own for seat, own in enumerate(hearts)]


def places(hearts: Sequence[int], forfeits: Collection[int]) -> tuple[int, ...]:
    return ranks(merits(hearts, forfeits))
