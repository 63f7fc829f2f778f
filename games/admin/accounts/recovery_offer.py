"""Home's offer of a recovery code to someone who has just chosen a password, and needn't type it again."""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

LIFE = timedelta(minutes=15)  # short, since a laptop may be left open in a hall
_KEY = "recovery_offer_until"


def make(request: HttpRequest) -> None:
    request.session[_KEY] = (timezone.now() + LIFE).timestamp()


def stands(request: HttpRequest) -> bool:
    return bool(timezone.now().timestamp() < request.session.get(_KEY, 0))


def take(request: HttpRequest) -> bool:
    stood = stands(request)
    request.session.pop(_KEY, None)
    return stood
