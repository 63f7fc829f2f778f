"""All that the coach is told."""

from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from games.bots.hard.public_state import moves_seen
from games.bots.levels import Level
from games.rules.sight import Sight

_MORE_AGAINST_HARD = 0.7


class Question(NamedTuple):
    sight: Sight
    levels: Mapping[int, Level]  # of the bots, by seat, which everyone at the table sees

    @property
    def key(self) -> int:
        """A digest of all that the advice depends on: its cache key and its random seed."""
        sight, levels = self.sight, sorted((seat, level.value) for seat, level in self.levels.items())
        hearts = [list(score.hearts) for score in sight.scores]
        facts = (
            sight.size,
            sight.first,
            sight.round,
            hearts,
            [*sight.heads],
            [*sight.hand],
            moves_seen(sight),
        )
        return int.from_bytes(sha256(repr((facts, levels)).encode()).digest()[:16])

    @property
    def effort(self) -> float:
        """What the coach's budgets are multiplied by. `hard` draws no lots, so it repays a closer reading."""
        return 1 + _MORE_AGAINST_HARD * [*self.levels.values()].count(Level.HARD) / (self.sight.size - 1)
