"""Hints are followed until each kind of bet has had its rounds, and their chances are checked."""

import argparse
import sys
import time
from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import count
from statistics import fmean
from typing import NamedTuple

import numpy as np

from benchmarks.coach.playing import Game
from benchmarks.players import percentile_ms
from games.bots.arrays import BET_NUMBER
from games.bots.coach.advice import advise
from games.bots.coach.forecast import possible_endings
from games.bots.coach.question import Question
from games.rules.bets import Bet, BetRequest
from games.rules.game import GameState, Move

CHANCE_GAP = 0.04
HINT_SECONDS = 0.150
REVIEW_SECONDS = 6
KINDS = BOTTOM, TOP, SIDE = "0", "61+", "side"
A_FALL = 0.4  # from the bet's chance to the first card's
QUARTERS = 4


class Followed(NamedTuple):
    """A round that was played by the hints."""

    kind: str
    chances: list[float]  # at the bet, and at each card until the bet was safe or lost
    hearts: int


class Played(NamedTuple):
    rounds: list[Followed]
    win_share: float
    seconds: list[float]  # of CPU, for each hint


def kind_of(bet: Bet) -> str:
    return TOP if bet.high is None else SIDE if bet.high else BOTTOM


def follow_the_hints(game: Game, wanted: Container[str], asks_every_turn: bool) -> Played:
    """Once a bet is safe or lost, the hint is `hard`'s move, so it is asked for only to time a review."""
    chances: defaultdict[int, list[float]] = defaultdict(list)
    seconds = []

    def choose(question: Question, _state: GameState) -> Move | None:
        sight = question.sight
        bet, goats = sight.bets[sight.seat], sight.goats[sight.seat]
        is_settled = bet and possible_endings(np.array(BET_NUMBER[bet]), np.array(goats)).sum() == 1
        if bet and (kind_of(bet) not in wanted or (is_settled and not asks_every_turn)):
            return None
        started = time.process_time()
        best = advise(question)[0]
        seconds.append(time.process_time() - started)
        if not is_settled:
            chances[sight.round].append(best.chance)
        return BetRequest.of(best.move) if isinstance(best.move, Bet) else best.move

    state, seat = game.play(choose), game.seat
    assert state.result
    rounds = [
        Followed(kind_of(each.bets[seat]), chances[each.round], each.hearts[seat]) for each in state.scores
    ]
    win_share = (state.result.ranks[seat] == 1) / state.result.ranks.count(1)
    return Played([each for each in rounds if each.kind in wanted], win_share, seconds)


def with_margin(samples: Sequence[float], style: str) -> str:
    margin = 1.96 * np.std(samples, ddof=1) / np.sqrt(len(samples))
    return f"{fmean(samples):{style}} ± {margin:{style.lstrip('+')}}"


def report_kind(kind: str, rounds: list[Followed]) -> bool:
    falls = fmean(each.chances[0] - each.chances[1] > A_FALL for each in rounds)
    print(
        f"  {kind}, {len(rounds)} rounds: {fmean(each.hearts > 0 for each in rounds):.1%} came true", end=""
    )
    gaps = [[(each.hearts > 0) - each.chances[moment] for each in rounds] for moment in (0, 1)]
    print(f", less the bet's chance {with_margin(gaps[0], '+.1%')}", end="")
    print(f", less the first card's {with_margin(gaps[1], '+.1%')}; {falls:.1%} fell by {A_FALL:.0%}")
    return all(abs(fmean(gap)) <= CHANCE_GAP for gap in gaps)


def report_quarters(rounds: list[Followed]) -> bool:
    """Every hint, by the chance that it gave. The hints of a round share its outcome, so it is one sample."""
    met = True
    for quarter in range(QUARTERS):
        gaps = [
            [
                (each.hearts > 0) - said
                for said in each.chances
                if min(int(said * QUARTERS), QUARTERS - 1) == quarter
            ]
            for each in rounds
        ]
        hints = sum(map(len, gaps)) or 1
        gap = sum(map(sum, gaps)) / hints
        margin = 1.96 * np.linalg.norm([sum(each) - gap * len(each) for each in gaps]) / hints
        print(f"  quarter {quarter + 1}, {hints} hints: came true less chance {gap:+.1%} ± {margin:.1%}")
        met &= abs(gap) <= CHANCE_GAP
    return met


def follow_at(table: str, options: argparse.Namespace) -> bool:
    by_kind: dict[str, list[Followed]] = {kind: [] for kind in KINDS}
    whole_games, seconds, reviews = [], [], []
    for number in count():
        if not (wanted := [kind for kind in KINDS if len(by_kind[kind]) < options.rounds]):
            break
        lap, place = divmod(number, len(options.sizes))
        size, is_whole = options.sizes[place], len(wanted) == len(KINDS)
        is_reviewed = is_whole and size == 4 and lap < 10
        played = follow_the_hints(Game(table, size, lap % size, options.seed, number), wanted, is_reviewed)
        for each in played.rounds:
            by_kind[each.kind].append(each)
        whole_games += [played] * is_whole
        reviews += [sum(played.seconds)] * is_reviewed
        seconds += played.seconds

    hearts = with_margin([each.hearts for game in whole_games for each in game.rounds], ".2f")
    wins = with_margin([game.win_share for game in whole_games], ".1%")
    print(f"{table}: {hearts} hearts a round and {wins} wins, in {len(whole_games)} whole games")
    met = [report_kind(kind, rounds) for kind, rounds in by_kind.items()]
    met.append(report_quarters([each for rounds in by_kind.values() for each in rounds]))
    print(f"  CPU for a hint: mean {fmean(seconds) * 1000:.0f} ms, p99 {percentile_ms(seconds, 99):.0f} ms")
    met.append(percentile_ms(seconds, 99) <= HINT_SECONDS * 1000)
    if reviews:
        print(f"  for a four-seat review, which is a game's hints: {max(reviews):.1f} s at most")
        met.append(max(reviews) <= REVIEW_SECONDS)
    sys.stdout.flush()
    return all(met)


def follow(options: argparse.Namespace) -> bool:
    met = [follow_at(table, options) for table in options.tables]
    return all(met)
