"""A hint: every move that a seat could make, with the chance that its bet is then made."""

from typing import NamedTuple

import numpy as np

from games.bots.arrays import Floats
from games.bots.coach import networks
from games.bots.coach.deals import likely_deals
from games.bots.coach.forecast import MADE, OVER, SHORT
from games.bots.coach.lookahead import moves_ahead, try_moves
from games.bots.coach.question import Question
from games.bots.coach.trials import Deals, with_levels
from games.bots.hard.player import HARD
from games.bots.hard.policy import Choice
from games.bots.hard.public_state import PublicState
from games.rules.bets import ALL_BETS, Bet
from games.rules.cards import Card

# Effort is counted in choices played out, never by the clock, so that a question has one answer.
_CHOICES_PLAYED_OUT = 4000
_MOST_DEALS = 240
# Two corrections, in log-odds, which `benchmarks.coach follow` checks. The best of many noisy estimates is
# too high, so a move that the pupil wouldn't make loses up to this much.
_DOUBT = 0.2
# Following hints makes a bet more often than the pupil does in the trials: the gain, by choices left.
_GAIN_FROM_LATER_HINTS = (0, 0.11, 0.19, 0.25, 0.29, 0.33, 0.37, 0.38)


class Option(NamedTuple):
    move: Bet | Card
    pays: int  # the bet's hearts
    chance: float  # that the bet is made. With the next two fields, it adds up to 1
    short: float
    over: float
    takes_trick: float | None  # None for a bet
    luck: float  # the standard error, in hearts, of its distance from the best option

    @property
    def hearts(self) -> float:
        return round(self.chance * self.pays, 2)


Advice = tuple[Option, ...]


def advise(question: Question) -> Advice:
    """The seat's options, best first. Each stretch of the board comes once, on the left if free."""
    sight = question.sight
    if not (sight.legal_bets or sight.legal_cards):
        raise ValueError(f"It is not seat {sight.seat}'s turn.")
    table = PublicState.seen_from(sight)
    choice = Choice.at(table, np.array(sight.hand)[:, None])
    # `hard`'s order settles ties: once its own bet is safe or lost, it plays to spoil the others.
    order = np.argsort(-HARD.policy.weigh(choice).scores[:, 0], kind="stable")
    order = order[choice.is_allowed[order, 0]]
    moves = choice.moves[order, 0]

    count = min(_MOST_DEALS, int(question.effort * _CHOICES_PLAYED_OUT) // (len(moves) * moves_ahead(table)))
    deals = likely_deals(question, count, np.random.default_rng(question.key))
    outcomes = try_moves(table, moves, deals)
    endings = outcomes.endings.mean(axis=2, dtype=np.float64)
    chances = _corrected(endings[MADE], table, _pupils_favour(table, choice, deals)[order])

    options = []
    for index, move in enumerate(moves.tolist()):
        bet = sight.bets[sight.seat] or ALL_BETS[move]
        chance, short, over = round(float(chances[index]), 2), endings[SHORT, index], endings[OVER, index]
        short = round(float((1 - chance) * short / (short + over)), 2) if chance < 1 else 0.0
        over = abs(round(1 - chance - short, 2))
        takes = None if table.is_betting else round(float(outcomes.takes_trick[index].mean()), 2)
        options.append(Option(bet if table.is_betting else move, bet.hearts, chance, short, over, takes, 0))
    return _ranked(options, outcomes.endings[MADE])


def _pupils_favour(table: PublicState, choice: Choice, deals: Deals) -> Floats:
    """For each option, how likely the pupil is to take it, as a share of the likeliest."""
    position = with_levels(choice.position, deals.told[table.seats[:, 0], :1], table.mover)
    scores = networks.pupil().weigh(choice._replace(position=position)).scores[:, 0]
    favour: Floats = np.exp(scores - scores.max())
    return favour


def _corrected(chances: Floats, table: PublicState, favour: Floats) -> Floats:
    """Apply the two corrections. A chance of 0 or 1, which every deal agreed on, stays as it is."""
    choices_to_come = max(table.tricks_left - (1 if table.is_betting else 2), 0)
    made = chances * np.exp(_GAIN_FROM_LATER_HINTS[choices_to_come] - _DOUBT * (1 - favour))
    corrected: Floats = made / (made + 1 - chances)
    return corrected


def _ranked(options: list[Option], made: Floats) -> Advice:
    order = sorted(range(len(options)), key=lambda index: -options[index].hearts)
    hearts = made * np.array([[option.pays] for option in options])
    luck = (hearts - hearts[order[0]]).std(axis=1, ddof=1) / np.sqrt(made.shape[1])
    return tuple(options[index]._replace(luck=float(luck[index])) for index in order)
