"""`hard` against a table of `hard-v1`: the arena's match, played in arrays so that small gaps can be told.

Run as `python -m benchmarks.hard`. It exits 1 under the target at four seats, or if weaker at any size.
"""

import argparse
import sys

from games.bots.arrays import Ints, heads_by_card  # isort: skip  # first, so that numpy loads with one thread

import numpy as np

from games.bots.hard.policy import WEIGHTS_V1, Policy
from games.bots.hard.public_state import PublicState
from games.bots.hard.selfplay import Rival, play_out
from games.rules.cards import CARDS, DEFAULT_HEADS, HAND_SIZE
from games.rules.seating import TABLE_SIZES, rounds_in_game

TARGET_AT_FOUR_SEATS = 0.30
GAMES_AT_ONCE = 500


def final_hearts(
    challenger: Policy, others: Policy, seats: Ints, size: int, rng: np.random.Generator
) -> Ints:
    """By [seat, game]. The challenger sits at `seats`, and each run of `size` games shares its deals."""
    count, rounds = len(seats), rounds_in_game(size)
    heads = np.tile(heads_by_card(DEFAULT_HEADS)[:, None], count)
    hearts = np.zeros((size, count), dtype=np.int64)
    for first in range(rounds):
        decks = rng.permuted(np.tile(np.array(CARDS)[:, None], count // size), axis=0)
        hands = np.sort(decks[: HAND_SIZE * size].reshape(HAND_SIZE, size, -1), axis=0).repeat(size, axis=2)
        tables = PublicState(heads, np.roll(hearts, -first, axis=0), np.full(count, rounds - 1 - first))
        rival = Rival(others, (tables.seats + first) % size != seats)
        for _decision in play_out(challenger, tables, hands, None, rival=rival):
            pass
        hearts[(tables.seats + first) % size, tables.columns] += tables.hearts_won()
    return hearts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6000, help="at each table size")
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    challenger, others, met = Policy.load(), Policy.load(WEIGHTS_V1), True
    for size in TABLE_SIZES:
        rng, seats = np.random.default_rng([options.seed, size]), np.tile(range(size), GAMES_AT_ONCE // size)
        by_deal = []
        for _batch in range(max(options.games // GAMES_AT_ONCE, 1)):
            hearts = final_hearts(challenger, others, seats, size, rng)
            first_place = hearts == hearts.max(axis=0)
            shares = first_place[seats, np.arange(len(seats))] / first_place.sum(axis=0)
            by_deal += shares.reshape(-1, size).mean(axis=1).tolist()
        won, margin = np.mean(by_deal), 1.96 * np.std(by_deal, ddof=1) / np.sqrt(len(by_deal))
        print(f"{size} seats, {len(by_deal) * size} games: won {won:.1%} ± {margin:.1%}, even {1 / size:.1%}")
        met &= bool(won + margin >= 1 / size and (size != 4 or won >= TARGET_AT_FOUR_SEATS))
    sys.exit(not met)


if __name__ == "__main__":
    main()
