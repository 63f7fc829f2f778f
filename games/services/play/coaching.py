"""Who may ask the coach what. Of the game, it is given only a seat's sight and the bots' levels."""

from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from games.bots.coach.advice import Advice
from games.bots.coach.question import Question
from games.bots.coach.review import Decision, judge
from games.errors import Refusal
from games.models.play.snapshot import GameSnapshot
from games.queries.play.choices import choices_of, question_at
from games.queries.play.snapshots import require_seat
from games.rules.errors import NotYourTurn
from games.services.play.coach_process import Answer, Purpose, QueueFull, coach
from games.services.play.refusals import out_of_phase, refused_move


class StillThinking(Exception):
    """The coach hasn't finished. Ask again once `until` is done."""

    def __init__(self, until: Answer) -> None:
        self.until = until


def coach_is_busy() -> Refusal:
    return Refusal("unavailable", _("The coach is busy. Try again in a moment."))


def hint_for(*, game: GameSnapshot, player_id: UUID) -> tuple[int, Advice]:
    """The turn's number, and the advice for it."""
    seat, state = require_seat(game, player_id), game.in_play
    if game.league_id:
        raise Refusal("hints_off", _("There are no hints in a league's games."))
    if game.is_rated or game.daily:
        raise Refusal("hints_off", _("There are no hints in a rated game, or in the daily deal."))
    if len(game.people) > 1 and not game.hints:
        raise Refusal("hints_off", _("Hints are for a table with one person, or one opened with hints."))
    if state is None or state.seat_to_move is None:
        raise out_of_phase(game)
    if state.seat_to_move != seat:
        raise refused_move(NotYourTurn(state.seat_to_move), game, state)
    return state.turn, _advice_on([question_at(game, state, seat)], "hint")[0]


def review_for(*, game: GameSnapshot, player_id: UUID) -> list[Decision]:
    seat = require_seat(game, player_id)
    if not game.has_ended:
        raise Refusal("wrong_phase", _("The review opens once the game has ended."))
    choices = choices_of(game, seat)
    return list(map(judge, choices, _advice_on([choice.question for choice in choices], "review")))


def _advice_on(questions: Sequence[Question], purpose: Purpose) -> list[Advice]:
    try:
        answers = coach.ask(questions, purpose)
    except QueueFull:
        raise coach_is_busy() from None
    if waiting := [answer for answer in answers if not answer.done()]:
        raise StillThinking(waiting[-1])
    found = [advice for answer in answers if (advice := answer.result())]
    if len(found) < len(questions):
        raise Refusal("unavailable", _("The coach was interrupted. Try again in a moment."))
    return found
