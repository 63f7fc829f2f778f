"""Random choices that are the same on every machine."""

import random
from collections.abc import Iterable


class Chance:
    """Random choices built on `random()` alone, the one method whose sequence Python keeps stable."""

    def __init__(self, seed: int) -> None:
        self._next = random.Random(str(seed)).random  # as numbers, 1 and -1 would be one seed

    def below(self, limit: int) -> int:
        return int(self._next() * limit)

    def shuffled(self, numbers: Iterable[int]) -> list[int]:
        return sorted(numbers, key=lambda _: self._next())
