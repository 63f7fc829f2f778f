"""Run as `python -m benchmarks.coach PART`; it exits 1 if a target is missed.

follow   hints are followed at each kind of table: chances against what happens, hearts, and CPU
lessons  how often a lesson stands when its turn is weighed again on other deals
moves    a person's move on a real server, alone and beside tables that ask for hints
"""

import argparse
import sys

from benchmarks.coach.follow import follow
from benchmarks.coach.lessons import check_lessons
from benchmarks.coach.moves import moves
from benchmarks.coach.playing import TABLES
from games.rules.seating import TABLE_SIZES


def main() -> None:
    parts = {"follow": follow, "lessons": check_lessons, "moves": moves}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--rounds", type=int, default=700, help="to follow, for each table and kind of bet")
    parser.add_argument("--games", type=int, default=25, help="to review, for each level")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--sizes", type=int, nargs="+", choices=TABLE_SIZES, default=(4, 3, 4, 5, 4, 6))
    parser.add_argument("--seed", type=int, default=2031)
    parser.add_argument("--seconds", type=float, default=8, help="for each kind of load, three times over")
    options = parser.parse_args()
    sys.exit(not parts[options.part](options))


if __name__ == "__main__":
    main()
