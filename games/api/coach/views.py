"""A hint on the caller's turn, and the review of their game."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.coach import shapes
from games.api.handover import Wait, hand_over
from games.api.play.base import GameEndpoint
from games.api.problems import RETRY_AFTER_SECONDS, problem_response
from games.bots.coach.advice import Option
from games.bots.coach.review import Decision, lessons
from games.queries.common.json_values import Json
from games.rules.bets import Bet
from games.rules.cards import Card
from games.services.play.coaching import StillThinking, coach_is_busy, hint_for, review_for

# Under the 10 seconds after which clients give a request up, so that they hear that the coach is busy.
HINT_SECONDS = 8
# Long enough for most reviews, so that few are polled for: each worker that a poll reaches starts over.
REVIEW_SECONDS = 3

_WORKING = OpenApiResponse(description="It is being worked out. Ask again after `Retry-After` seconds.")


class Hint(GameEndpoint):
    @extend_schema("getHint", responses=shapes.Hint)
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """The caller's moves on their turn, weighed from what their own seat can see."""
        try:
            turn, advice = hint_for(game=self.game(), player_id=self.player_id)
        except StillThinking as thinking:
            return hand_over(problem_response(coach_is_busy()), Wait(thinking.until, HINT_SECONDS))
        return Response({"turn": turn, "options": [_option(option) for option in advice]})


class Review(GameEndpoint):
    thread_pool = "pages"

    @extend_schema("getReview", responses={200: shapes.Review, 202: _WORKING})
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Each choice that the caller made in an ended game, judged by what they could see then."""
        try:
            decisions = review_for(game=self.game(), player_id=self.player_id)
        except StillThinking as thinking:
            working = Response(status=202, headers={"Retry-After": str(RETRY_AFTER_SECONDS)})
            return hand_over(working, Wait(thinking.until, REVIEW_SECONDS))
        return Response({"decisions": list(map(_decision, decisions)), "lessons": lessons(decisions)})


def _option(option: Option) -> Json:
    return {
        "move": _move(option.move),
        "chance": option.chance,
        "hearts": option.hearts,
        "pays": option.pays,
        "short": option.short,
        "over": option.over,
        "takes_trick": option.takes_trick,
    }


def _move(move: Bet | Card) -> Json:
    if isinstance(move, Bet):
        return {"edge": move.edge.value, "low": move.low, "high": move.high}
    return {"card": move}


def _decision(decision: Decision) -> Json:
    options = {"played": _option(decision.played), "best": _option(decision.best)}
    return {"turn": decision.turn, "round": decision.round, **options, "loss": decision.loss}
