"""Bots' games are reviewed, and each lesson is weighed again on other deals."""

import argparse
from statistics import fmean
from unittest.mock import patch

import numpy as np

from benchmarks.coach.playing import Game
from games.bots.choose import BOTS, move_of
from games.bots.coach.advice import Advice, advise
from games.bots.coach.question import Question
from games.bots.coach.review import Choice, judge, lessons
from games.bots.levels import Level
from games.rules.game import GameState, Move, apply_move


def on_other_deals(question: Question) -> Advice:
    with patch.object(Question, "key", question.key + 1):
        return advise(question)


def choices_made(level: Level, game: Game) -> list[Choice]:
    choices, rng = [], np.random.default_rng(0)

    def choose(question: Question, state: GameState) -> Move:
        move = move_of(BOTS[level], question.sight, rng)
        choices.append(Choice(state.turn, question, apply_move(state, game.seat, move).made))
        return move

    game.play(choose)
    return choices


def check_lessons(options: argparse.Namespace) -> bool:
    met = True
    for level in Level:
        said, again, games = [], [], options.games
        for game in range(games):
            choices = {
                each.turn: each for each in choices_made(level, Game("hard", 4, 0, options.seed, game))
            }
            decisions = {turn: judge(choice, advise(choice.question)) for turn, choice in choices.items()}
            for turn in lessons(decisions.values()):
                advice, first = on_other_deals(choices[turn].question), decisions[turn]
                better = judge(choices[turn]._replace(made=first.best.move), advice).played
                said.append(first.loss)
                again.append(better.hearts - judge(choices[turn], advice).played.hearts)
        stand = sum(loss > 0 for loss in again)
        losses = f"mean loss {fmean(said or [0]):.2f}, then {fmean(again or [0]):.2f}"
        print(f"{level}, {games} games of four: {len(said)} lessons, {stand} stand; {losses}", flush=True)
        met &= stand >= 0.95 * len(said)
    return met
