"""A club rating: OpenSkill's Plackett-Luce model (Weng and Lin, 2011), with its default parameters.

Every game is replayed at each reading, and the openskill package took half of that time. So its update is
written out here for teams of one, and a test holds it to the package's results.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, sqrt

from games.competition.forfeits import merits
from games.competition.standings import PlayedGame

MU = 25.0
SIGMA = MU / 3
LUCK = (MU / 6) ** 2  # beta squared: how much one game's result strays from skill
DRIFT = (MU / 300) ** 2  # tau squared: doubt added before each game, so that a rating never freezes
LEAST_VARIANCE_KEPT = 0.0001  # kappa


@dataclass(slots=True)
class Skill:
    mean: float = MU
    variance: float = SIGMA**2


class Ratings:
    """Every player's rating. Add games in the order played."""

    def __init__(self) -> None:
        self._skills: defaultdict[str, Skill] = defaultdict(Skill)

    def add_game(self, game: PlayedGame) -> None:
        update([self._skills[player] for player in game.players], merits(game.hearts, game.forfeits))

    def by_player(self) -> dict[str, float]:
        """Each player's cautious estimate, mu - 3 sigma, so everyone starts at 0."""
        return {player: skill.mean - 3 * sqrt(skill.variance) for player, skill in self._skills.items()}


def update(table: Sequence[Skill], hearts: Sequence[int]) -> None:
    """Move each of a table's skills by one game's result."""
    spread = sqrt(sum([skill.variance + DRIFT + LUCK for skill in table]))
    places: dict[int, list[tuple[Skill, float]]] = {}
    field = 0.0  # the strength of those not yet placed
    for skill, own in zip(table, hearts, strict=True):
        strength = exp(skill.mean / spread)
        places.setdefault(own, []).append((skill, strength))
        field += strength
    # Each place, from the first, is a contest among those left, which one wins with chance strength / field.
    contests = squares = 0.0
    for own in sorted(places, reverse=True):
        contests += 1 / field
        squares += 1 / (field * field)
        for skill, strength in places[own]:
            variance, expected = skill.variance + DRIFT, strength * contests
            learnt = (sqrt(variance) / spread) ** 3 * (expected - strength * strength * squares)
            skill.mean += variance / spread * (1 / len(places[own]) - expected)
            skill.variance = variance * max(1 - learnt, LEAST_VARIANCE_KEPT)
            field -= strength
