"""A game's choices, each judged by the hint that could have been asked for then."""

from collections.abc import Iterable
from typing import NamedTuple

from games.bots.coach.advice import Advice, Option
from games.bots.coach.question import Question
from games.rules.bets import Bet
from games.rules.cards import Card

MOST_LESSONS = 3
# A lesson's loss must exceed the sampling noise, plus the coach's own error, in hearts.
_STANDARD_ERRORS = 2.5
_MISJUDGEMENT = 0.4


class Choice(NamedTuple):
    turn: int
    question: Question
    made: Bet | Card


class Decision(NamedTuple):
    turn: int
    round: int
    played: Option
    best: Option

    @property
    def loss(self) -> float:
        return round(self.best.hearts - self.played.hearts, 2)


def judge(choice: Choice, advice: Advice) -> Decision:
    option = next(option for option in advice if _whatever_edge(option.move) == _whatever_edge(choice.made))
    return Decision(choice.turn, choice.question.sight.round, option._replace(move=choice.made), advice[0])


def lessons(decisions: Iterable[Decision]) -> list[int]:
    """The turns that lost most hearts, worst first, among those whose loss is too large to be luck."""
    clear = [each for each in decisions if each.loss > _MISJUDGEMENT + _STANDARD_ERRORS * each.played.luck]
    return [each.turn for each in sorted(clear, key=lambda each: -each.loss)[:MOST_LESSONS]]


def _whatever_edge(move: Bet | Card) -> tuple[int, int | None] | Card:
    return (move.low, move.high) if isinstance(move, Bet) else move
