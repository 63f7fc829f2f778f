"""What the online rating means, by simulation with no server. Run as `python -m benchmarks.ratings WHAT`.

bots: the skills that best explain games between the three levels, for `BOT_SKILLS`.
order: bots of four strengths seek as people do. It exits 1 unless their ratings end in the right order.
fillers: `hard` plays only against the server's fillers, and its rating is shown as the games go by.
"""

import argparse
import sys
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

import numpy as np

from games.bots.arena import ENTRANTS, play_game
from games.competition.online_ratings import BOT_SKILLS, after_game, filler_levels, skill_of_bot, value_of
from games.competition.ratings import MU, Skill

SIZE = 4
STRENGTHS = ("random", "easy", "normal", "hard")
SEEKERS_OF_A_STRENGTH = 3
FITTING_VARIANCE, FITTING_PASSES = 0.1, 60  # small, so that each game moves a fitted skill little


def hearts_of(names: Sequence[str], rng: np.random.Generator) -> list[int]:
    """One game, whose seats are drawn at random."""
    order = rng.permutation(len(names))
    outcomes = play_game([ENTRANTS[names[index]] for index in order], f"ratings {rng.random()}", rng)
    return [round(outcomes[seat].hearts_a_round * len(names)) for seat in np.argsort(order)]


def measure_bots(games: int, rng: np.random.Generator) -> None:
    tables = [[str(level) for level in rng.choice(list(BOT_SKILLS), SIZE)] for _game in range(games)]
    played = [(table, hearts_of(table, rng)) for table in tables]
    means = dict.fromkeys(BOT_SKILLS, MU)
    for _pass in range(FITTING_PASSES):
        for table, hearts in played:
            before = [Skill(means[level], FITTING_VARIANCE) for level in table]
            for level, old, new in zip(table, before, after_game(before, hearts, ()), strict=True):
                means[level] += new.mean - old.mean
    print({level: round(mean - means["easy"] + MU, 1) for level, mean in means.items()})


def play_now(seekers: Sequence[tuple[str, Skill]], rng: np.random.Generator) -> list[Skill]:
    """The seekers' skills after one game, in which fillers take the other seats."""
    names, skills = [name for name, _skill in seekers], [skill for _name, skill in seekers]
    fillers = filler_levels(skills, SIZE - len(seekers))
    table = [*skills, *map(skill_of_bot, fillers)]
    return after_game(table, hearts_of([*names, *fillers], rng), ())[: len(seekers)]


def ends_in_order(games: int, rng: np.random.Generator) -> bool:
    seekers = [(name, Skill()) for name in STRENGTHS for _copy in range(SEEKERS_OF_A_STRENGTH)]
    for _game in range(games):
        waiting = list(rng.permutation(len(seekers)))
        while waiting:
            together = [waiting.pop() for _seat in range(min(int(rng.integers(SIZE)) + 1, len(waiting)))]
            for index, skill in zip(
                together, play_now([seekers[each] for each in together], rng), strict=True
            ):
                seekers[index] = seekers[index][0], skill
    values = [sorted(value_of(skill) for name, skill in seekers if name == each) for each in STRENGTHS]
    print(dict(zip(STRENGTHS, values, strict=True)))
    return all(max(weaker) < min(stronger) for weaker, stronger in pairwise(values))


def follow_a_lone_player(games: int, rng: np.random.Generator) -> None:
    skill, values = Skill(), []
    for _game in range(games):
        [skill] = play_now([("hard", skill)], rng)
        values.append(value_of(skill))
    quarter = games // 4
    print(
        "Mean rating by quarter:", [round(fmean(values[n * quarter : (n + 1) * quarter])) for n in range(4)]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=("bots", "order", "fillers"))
    parser.add_argument("--games", type=int, help="by default 50 for each seeker in `order`, and else 400")
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    if options.what == "order":
        sys.exit(0 if ends_in_order(options.games or 50, rng) else 1)
    {"bots": measure_bots, "fillers": follow_a_lone_player}[options.what](options.games or 400, rng)


if __name__ == "__main__":
    main()
