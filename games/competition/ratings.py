"""A club rating: OpenSkill's Plackett-Luce model, with its default parameters."""

from collections import defaultdict
from collections.abc import Iterable

from openskill.models import PlackettLuce, PlackettLuceRating

from games.competition.standings import PlayedGame
from games.rules.ranking import ranks


def ratings(games: Iterable[PlayedGame]) -> dict[str, float]:
    """Replay games in the order played. A rating is the cautious estimate mu - 3 sigma, so it starts at 0."""
    model = PlackettLuce()
    skills: defaultdict[str, PlackettLuceRating] = defaultdict(model.rating)
    for game in games:
        after = model.rate([[skills[player]] for player in game.players], ranks=list(ranks(game.hearts)))
        for player, (skill,) in zip(game.players, after, strict=True):
            skills[player] = skill
    return {player: skill.ordinal() for player, skill in skills.items()}
