"""All that the coach is told."""

from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from games.bots.hard.public_state import moves_seen
from games.bots.levels import Level
from games.rules.sight import Sight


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
