"""Meetings without a repeat, from the lines of a plane over a finite field.

Players stand in rows as long as there are tables. A game takes the parallel lines of one slope, each
line being a table with one player from each row. Two players lie on one line only, so they meet once.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from games.competition.draw.seating import Game, seat_in_order

Operation = list[list[int]]


def field_games(sizes: Sequence[int]) -> list[Game]:
    """The plane's games. Empty unless the number of tables is a prime power, no less than their size."""
    order, rows, players = len(sizes), sizes[0], sum(sizes)
    field = _field(order) if rows <= order else None
    if field is None:
        return []
    plus, times = field

    def line(slope: int, start: int) -> list[int]:
        points = (row * order + plus[start][times[slope][row]] for row in range(rows))
        return [point for point in points if point < players]  # the last row may be short

    sloped = [[line(slope, start) for start in range(order)] for slope in range(order)]
    # Players of one row haven't met yet.
    return [*sloped, seat_in_order(range(players), sizes)]


def _field(order: int) -> tuple[Operation, Operation] | None:
    """The tables of addition and multiplication. An element's digits are a polynomial's coefficients."""
    prime = next(divisor for divisor in range(2, order + 1) if order % divisor == 0)
    degree = next(degree for degree in range(1, order + 1) if prime**degree >= order)
    if prime**degree != order:
        return None
    elements = list(product(range(prime), repeat=degree))
    number = {element: index for index, element in enumerate(elements)}
    plus = [
        [number[tuple((x + y) % prime for x, y in zip(a, b, strict=True))] for b in elements]
        for a in elements
    ]
    # Some modulus makes the powers of x run through every element but 0: their exponents then multiply.
    candidates = ([number[power] for power in _powers_of_x(modulus, prime)] for modulus in elements)
    powers = next(powers for powers in candidates if set(powers) == set(range(1, order)))
    log = {element: exponent for exponent, element in enumerate(powers)}
    times = [
        [powers[(log[a] + log[b]) % (order - 1)] if a and b else 0 for b in range(order)]
        for a in range(order)
    ]
    return plus, times


def _powers_of_x(modulus: tuple[int, ...], prime: int) -> Iterator[tuple[int, ...]]:
    power = (0,) * (len(modulus) - 1) + (1,)
    for _ in range(prime ** len(modulus) - 1):
        yield power
        carry, shifted = power[0], (*power[1:], 0)
        power = tuple((own + carry * wrapped) % prime for own, wrapped in zip(shifted, modulus, strict=True))
