"""The draw: repeats and time on known cases, against a greedy draw, and after a change of players.

Run as `python -m benchmarks.draw [--seeds N]`. It exits 1 if a required case has a repeat, seats teammates
together, or is slow.
"""

import argparse
import random
import sys
import time
from collections import Counter
from collections.abc import Sequence
from statistics import mean

from games.competition.draw.meeting import draw_meeting
from games.competition.draw.seating import Game, Table, count_repeats, pairings, table_sizes

Case = tuple[int, int, int]  # players, preferred size, games

LIMIT_SECONDS = 10
REQUIRED = [(12, 3, 4), (16, 4, 5), (20, 4, 5), (23, 4, 5), (25, 5, 6), (32, 4, 7), (120, 4, 10)]
OTHERS = [
    *[(9, 3, 4), (15, 3, 7), (18, 3, 8), (21, 3, 10), (15, 4, 5), (19, 4, 5), (21, 4, 5), (22, 4, 6)],
    *[(24, 4, 7), (27, 4, 7), (28, 4, 9), (32, 4, 9), (32, 4, 10), (36, 4, 10), (24, 5, 6), (30, 5, 6)],
    *[(35, 5, 7), (50, 5, 7), (36, 6, 3), (42, 6, 7), (60, 6, 6), (200, 6, 20), (200, 4, 30)],
]
GREEDY_TRIES = 100
WITH_TEAMS = [(480, 4, games, team) for games in (4, 10) for team in (3, 24, 120)]  # and the size of a team


def tables_of(games: Sequence[Game]) -> list[Table]:
    return [table for game in games for table in game]


def greedy(players: int, size: int, games: int, chance: random.Random) -> list[Table]:
    """Game by game, each player joins the table where they know the fewest people."""
    met: list[set[int]] = [set() for _ in range(players)]
    tables, sizes = [], table_sizes(players, size)
    for _ in range(games):
        game: Game = [[] for _ in sizes]
        for player in chance.sample(range(players), players):
            free = (table for table, seats in zip(game, sizes, strict=True) if len(table) < seats)
            table = min(free, key=lambda table: len(met[player].intersection(table)))
            table.append(player)
        for table in game:
            for player in table:
                met[player].update(table)
        tables += game
    return tables


def report(case: Case, seeds: int) -> bool:
    players, size, games = case
    repeats, seconds = [], []
    for seed in range(seeds):
        start = time.perf_counter()
        drawn = draw_meeting(players=players, games=games, size=size, seed=seed)
        seconds.append(time.perf_counter() - start)
        repeats.append(count_repeats(tables_of(drawn)))
    chance = random.Random(0)
    baseline = min(count_repeats(greedy(*case, chance)) for _ in range(GREEDY_TRIES))
    found = f"{min(repeats)} to {max(repeats)}"
    print(f"{players:7} {size:4} {games:5} {found:>12} {baseline:7} {max(seconds):9.2f}")
    return max(repeats) == 0 and max(seconds) < LIMIT_SECONDS


def report_teams(seeds: int) -> bool:
    print("\nWith teams: the worst of each figure, in CPU seconds")
    print("players size games team  teammates together  repeats  seconds")
    met = True
    for players, size, games, team in WITH_TEAMS:
        teams, found = [player // team for player in range(players)], []
        for seed in range(seeds):
            start = time.process_time()
            tables = tables_of(draw_meeting(players=players, games=games, size=size, seed=seed, teams=teams))
            seconds = time.process_time() - start
            together = sum(len(table) - len({teams[player] for player in table}) for table in tables)
            found.append((together, count_repeats(tables), seconds))
        together, repeats, seconds = map(max, zip(*found, strict=True))
        print(f"{players:7} {size:4} {games:5} {team:4} {together:19} {repeats:8} {seconds:8.2f}")
        met &= not together and not repeats and seconds < LIMIT_SECONDS
    return met


def report_every_number() -> None:
    slowest, with_repeats = 0.0, []
    for players in range(3, 201):
        start = time.perf_counter()
        drawn = draw_meeting(players=players, games=5, seed=0)
        slowest = max(slowest, time.perf_counter() - start)
        if count_repeats(tables_of(drawn)):
            with_repeats.append(players)
    print(f"\n3 to 200 players, 5 games at tables of 4: slowest {slowest:.2f} s; repeats for {with_repeats}")


def report_redraws(seeds: int) -> None:
    print("\nRedrawn after 2 games of 5, at tables of 4: the meeting's repeats, seed by seed")
    for before, after in ((16, 16), (16, 15), (19, 20), (23, 24), (24, 22), (31, 33)):
        repeats = []
        for seed in range(seeds):
            played = tables_of(draw_meeting(players=before, games=5, seed=seed)[:2])
            known = [[player if player < after else None for player in table] for table in played]
            rest = draw_meeting(players=after, games=3, seed=seed + seeds, played=known)
            repeats.append(count_repeats(played + tables_of(rest)))
        print(f"  {before} players, then {after}: {repeats}")


def report_season(seeds: int) -> None:
    print("\nThree meetings of 3 games: pairs who meet again, with the season in mind and without")
    for players in (24, 30, 40):
        again: dict[bool, list[int]] = {True: [], False: []}
        for seed, mindful in ((seed, mindful) for seed in range(seeds) for mindful in again):
            season: list[Table] = []
            for meeting in range(3):
                known = season if mindful else []
                season += tables_of(
                    draw_meeting(players=players, games=3, seed=3 * seed + meeting, season=known)
                )
            again[mindful].append(Counter(times > 1 for times in pairings(season).values())[True])
        print(f"  {players} players: {mean(again[True]):.1f} against {mean(again[False]):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    seeds = parser.parse_args().seeds
    print(f"Over {seeds} seeds; greedy is the best of {GREEDY_TRIES} draws made game by game.")
    print("players size games      repeats  greedy slowest s\nRequired:")
    met = [report(case, seeds) for case in REQUIRED]
    print("Others:")
    for case in OTHERS:
        report(case, seeds)
    met.append(report_teams(seeds))
    report_every_number()
    report_redraws(seeds)
    report_season(seeds)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
