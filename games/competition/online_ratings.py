"""The online rating: the clubs' model, anchored by bots whose skills never change."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean

from games.competition.forfeits import merits
from games.competition.ratings import MU, Skill, update

PROVISIONAL_GAMES = 10
FIRST_VALUE, POINTS_A_UNIT = 1000, 20
# By level. `easy` is set at a newcomer's skill, and `python -m benchmarks.ratings bots` measures the others.
BOT_SKILLS = {"easy": MU, "normal": 40.4, "hard": 48.4}
# One filler is a little weaker than the people and one a little stronger, so levels change seat by seat.
_FILLER_SHIFTS = (0, -3, 3)


def value_of(skill: Skill) -> int:
    return round(FIRST_VALUE + (skill.mean - MU) * POINTS_A_UNIT)


def skill_of_bot(level: str) -> Skill:
    return Skill(BOT_SKILLS[level], variance=0)


def filler_levels(people: Sequence[Skill], seats: int) -> list[str]:
    """The levels of the bots that fill a table's empty seats."""
    usual = fmean(skill.mean for skill in people)
    return [_nearest_level(usual + shift) for shift in _FILLER_SHIFTS[:seats]]


def _nearest_level(mean: float) -> str:
    return min(BOT_SKILLS, key=lambda level: abs(BOT_SKILLS[level] - mean))


def after_game(table: Sequence[Skill], hearts: Sequence[int], forfeits: Collection[int]) -> list[Skill]:
    """Each seat's skill once the game is over."""
    after = [replace(skill) for skill in table]
    update(after, merits(hearts, forfeits))
    return after


def after_leaving(table: Sequence[Skill], seat: int) -> Skill:
    """The skill of someone who left a game that was then abandoned: last, even if all the others left too."""
    # The others are placed one by one, the strongest first. Being last behind a tie costs far less, so
    # someone who was losing would gain by leaving.
    weakest_first = sorted(range(len(table)), key=lambda each: table[each].mean)
    return after_game(table, [weakest_first.index(each) for each in range(len(table))], [seat])[seat]
