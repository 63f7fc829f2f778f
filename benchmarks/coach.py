"""The coach against its targets. Run as `python -m benchmarks.coach PART`; it exits 1 if one is missed.

follow   hints are followed against `hard` bots: chances against what happens, wins, and CPU
lessons  how often a lesson stands when its turn is weighed again on other deals
moves    a person's move on a real server, alone and beside tables that ask for hints
"""

import argparse
import asyncio
import sys
import time
from collections.abc import Callable, Sequence
from statistics import fmean, median
from typing import NamedTuple
from unittest.mock import patch

from games.bots import arena  # isort: skip  # first, so that numpy loads with one thread

import numpy as np
import uvloop

from benchmarks.client import Connection
from benchmarks.players import Foursome, new_guest, percentile_ms
from games.bots.choose import move_of
from games.bots.coach.advice import Advice, advise, key_of
from games.bots.coach.review import Choice, judge, lessons
from games.rules.bets import Bet, BetRequest
from games.rules.cards import DEFAULT_HEADS
from games.rules.game import GameState, Move, apply_move, start_game
from games.rules.seating import TABLE_SIZES
from games.rules.sight import Sight, sight_of
from tests.support.servers import Server, throwaway_postgres

CHANCE_GAP = 0.04
HINT_SECONDS = 0.150
REVIEW_SECONDS = 6
SLOWDOWN = 2
ASKING_GAMES = 20
QUARTERS = 4


class Hint(NamedTuple):
    round: int
    chance: float
    seconds: float  # of CPU


def play(size: int, seed: str, seat: int, choose: Callable[[GameState], Move]) -> GameState:
    """A game in which `hard` makes every move but that seat's choices."""
    state, rng = start_game(size=size, first=0, seed=seed, heads=DEFAULT_HEADS), np.random.default_rng(0)
    while (mover := state.seat_to_move) is not None:
        if mover == seat and len(state.round.hand(seat)) > 1:
            move = choose(state)
        else:
            move = move_of(arena.ENTRANTS["hard"], sight_of(state, mover), rng)
        state = apply_move(state, mover, move).state
    return state


def followed_game(size: int, seed: str, seat: int) -> tuple[GameState, list[Hint]]:
    hints = []

    def follow_the_hint(state: GameState) -> Move:
        started = time.process_time()
        best = advise(sight_of(state, seat))[0]
        hints.append(Hint(state.round.number, best.chance, time.process_time() - started))
        return BetRequest.of(best.move) if isinstance(best.move, Bet) else best.move

    return play(size, seed, seat, follow_the_hint), hints


def margin(samples: Sequence[float]) -> float:
    return float(1.96 * np.std(samples, ddof=1) / np.sqrt(len(samples)))


def report_chances(rounds: list[tuple[list[float], bool]]) -> bool:
    """The hints of one round share its outcome, so the margins count rounds as the samples."""
    gaps = []
    for quarter in range(QUARTERS):
        said = [
            ([chance for chance in chances if min(int(chance * QUARTERS), QUARTERS - 1) == quarter], made)
            for chances, made in rounds
        ]
        count = sum(len(chances) for chances, _made in said) or 1
        mean = sum(sum(chances) for chances, _made in said) / count
        gap = sum(made * len(chances) for chances, made in said) / count - mean
        spread = np.linalg.norm([(made - gap) * len(chances) - sum(chances) for chances, made in said])
        found = f"said {mean:.1%}, came true {mean + gap:.1%} ± {1.96 * spread / count:.1%}"
        print(f"  quarter {quarter + 1}: {count} hints, {found}")
        gaps.append(abs(gap))
    return max(gaps) <= CHANCE_GAP


def follow(options: argparse.Namespace) -> bool:
    met, all_rounds = True, []
    for size in options.sizes:
        rounds, wins, gains, seconds, reviews = [], [], [], [], []
        for game in range(arena.deals_for(options.rounds // size, size) * size):
            deal, seat = divmod(game, size)
            state, hints = followed_game(size, f"coach {options.seed} {deal}", seat)
            assert state.result
            ranks, hearts = state.result.ranks, state.result.hearts
            wins.append((ranks[seat] == 1) / ranks.count(1))
            gains.append((hearts[seat] - (sum(hearts) - hearts[seat]) / (size - 1)) / len(state.scores))
            for score in state.scores:
                chances = [hint.chance for hint in hints if hint.round == score.round]
                rounds.append((chances, score.hearts[seat] > 0))
            seconds += [hint.seconds for hint in hints]
            reviews.append(sum(hint.seconds for hint in hints))
        won, gained = (np.reshape(each, (-1, size)).mean(axis=1).tolist() for each in (wins, gains))
        print(
            f"{size} seats, {len(wins)} games: won {fmean(won):.1%} ± {margin(won):.1%}, even {1 / size:.1%}"
        )
        print(f"  hearts a round over the bots': {fmean(gained):+.2f} ± {margin(gained):.2f}")
        print(
            f"  CPU for a hint: mean {fmean(seconds) * 1000:.0f} ms, p99 {percentile_ms(seconds, 99):.0f} ms"
        )
        print(
            f"  for a review, which is a game's hints: mean {fmean(reviews):.1f} s, most {max(reviews):.1f} s"
        )
        is_quick = fmean(seconds) <= HINT_SECONDS and (size != 4 or max(reviews) <= REVIEW_SECONDS)
        met &= report_chances(rounds) and is_quick and fmean(won) >= 1 / size
        all_rounds += rounds
        sys.stdout.flush()
    print("All sizes together:")
    return report_chances(all_rounds) and met


def on_other_deals(sight: Sight) -> Advice:
    with patch("games.bots.coach.advice.key_of", lambda sight: key_of(sight) + 1):
        return advise(sight)


def choices_made(level: str, size: int, seed: str) -> list[Choice]:
    choices, rng = [], np.random.default_rng(0)

    def choose(state: GameState) -> Move:
        move = move_of(arena.ENTRANTS[level], sight := sight_of(state, 0), rng)
        choices.append(Choice(state.turn, sight, apply_move(state, 0, move).made))
        return move

    play(size, seed, 0, choose)
    return choices


def check_lessons(options: argparse.Namespace) -> bool:
    met = True
    for level in ("easy", "normal", "hard"):
        said, again, games = [], [], options.rounds // 4
        for game in range(games):
            choices = {each.turn: each for each in choices_made(level, 4, f"lessons {options.seed} {game}")}
            decisions = {turn: judge(choice, advise(choice.sight)) for turn, choice in choices.items()}
            for turn in lessons(decisions.values()):
                advice, first = on_other_deals(choices[turn].sight), decisions[turn]
                better = judge(choices[turn]._replace(made=first.best.move), advice).played
                said.append(first.loss)
                again.append(better.hearts - judge(choices[turn], advice).played.hearts)
        stand = sum(loss > 0 for loss in again)
        losses = f"mean loss {fmean(said or [0]):.2f}, then {fmean(again or [0]):.2f}"
        print(f"{level}, {games} games of four: {len(said)} lessons, {stand} stand; {losses}", flush=True)
        met &= stand >= 0.95 * len(said)
    return met


async def ask_for_hints(guest: Connection, statuses: list[int]) -> None:
    """Alone with three bots, it asks for a hint on every turn and plays it at once."""
    while True:
        options = {"size": 4, "bots": ["hard"] * 3, "bot_pause_ms": 0, "auto_start": True}
        game = f"games/{(await guest.call('games/', options))['id']}/"
        while (view := await guest.call(game))["turn"]:
            if view["turn"]["seat"] != view["you"]["seat"]:
                await asyncio.sleep(0.1)
                continue
            statuses.append((await guest.send("GET", game + "hint/")).status)
            if statuses[-1] == 200:
                move = (await guest.call(game + "hint/"))["options"][0]["move"]
                await guest.call(game + ("plays/" if "card" in move else "bets/"), move)


async def time_moves(port: int, seconds: float) -> bool:
    foursome, guests = await Foursome.gather(port), [await new_guest(port) for _ in range(ASKING_GAMES)]
    alone: list[float] = []
    beside: list[float] = []
    statuses: list[int] = []

    async def move_for_a_while(latencies: list[float]) -> None:
        await asyncio.sleep(3)  # for the hints to start, or to drain
        until = time.perf_counter() + seconds
        while time.perf_counter() < until:
            latencies.append(await foursome.move())
            await asyncio.sleep(0.03)

    for _turn in range(3):  # in turn, since a machine's speed drifts
        await move_for_a_while(alone)
        guests = [await Connection.open(port, guest.token) for guest in guests]
        askers = [asyncio.create_task(ask_for_hints(guest, statuses)) for guest in guests]
        await move_for_a_while(beside)
        for asker, guest in zip(askers, guests, strict=True):
            if not asker.cancel():
                asker.result()
            guest.close()
    for name, latencies in (("alone", alone), (f"beside {ASKING_GAMES} tables", beside)):
        figures = f"median {median(latencies) * 1000:.1f} ms, p95 {percentile_ms(latencies, 95):.1f} ms"
        print(f"{name}: {len(latencies)} moves, {figures}")
    ratio = median(beside) / median(alone)
    print(f"ratio of medians {ratio:.2f}; {statuses.count(200)} hints given, {statuses.count(503)} refused")
    return ratio <= SLOWDOWN and 200 in statuses


def moves(options: argparse.Namespace) -> bool:
    with (
        throwaway_postgres(durable=True) as postgres,
        Server(postgres.new_database(), workers=None) as server,
    ):
        return uvloop.run(time_moves(server.port, options.seconds))


def main() -> None:
    parts = {"follow": follow, "lessons": check_lessons, "moves": moves}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--rounds", type=int, default=400, help="to play at each table size, or each level")
    parser.add_argument("--sizes", type=int, nargs="+", choices=TABLE_SIZES, default=TABLE_SIZES)
    parser.add_argument("--seed", type=int, default=2028)
    parser.add_argument("--seconds", type=float, default=8, help="for each kind of load, three times over")
    options = parser.parse_args()
    sys.exit(not parts[options.part](options))


if __name__ == "__main__":
    main()
