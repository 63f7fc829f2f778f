"""How a view gives the gate something slow to finish, which then holds no thread and no connection."""

from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

from django.http import HttpResponseBase

from games.services.play.streams import PlayerSubscription, Subscription

AnyResponse = TypeVar("AnyResponse", bound=HttpResponseBase)


class Wait(NamedTuple):
    """The gate holds the response back and calls the view again, when the work ends or the time is up."""

    until: Future[Any]
    seconds: float  # counted from when the request was first served


Handover = Wait | Subscription | PlayerSubscription  # a subscription's events follow the response's head


def hand_over(response: AnyResponse, handover: Handover) -> AnyResponse:
    vars(response)["handover"] = handover
    return response


def handover_of(response: HttpResponseBase) -> Handover | None:
    return getattr(response, "handover", None)
