"""Who sits at a table, and who goes first."""

from collections.abc import Mapping
from datetime import date
from enum import StrEnum

MIN_PLAYERS = 3
MAX_PLAYERS = 6
TABLE_SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)


class Colour(StrEnum):
    WHITE = "white"
    BLUE = "blue"
    YELLOW = "yellow"
    BLACK = "black"
    RED = "red"
    GREEN = "green"


def rounds_in_game(size: int) -> int:
    """As many rounds as players, so that everyone is first once."""
    return size


def youngest_seats(birth_dates: Mapping[int, date | None]) -> list[int]:
    """The seats born last, or none if anyone's birth date is unknown."""
    known = {seat: born for seat, born in birth_dates.items() if born is not None}
    if not known or len(known) < len(birth_dates):
        return []
    latest = max(known.values())
    return [seat for seat, born in known.items() if born == latest]
