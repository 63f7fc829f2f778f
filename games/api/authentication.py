"""Who is calling. `request.user` is a player's `Caller`, a `ClubKey`, or anonymous."""

from typing import Any

from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from games.models import ClubKey
from games.models.clubs.keys import KEY_PREFIX
from games.queries.accounts.callers import (
    Caller,
    caller_with_ticket,
    caller_with_token,
    digest_of,
    not_authenticated,
)


def bearer_token(request: Request) -> str:
    header: str = request._request.META.get("HTTP_AUTHORIZATION", "")
    scheme, _space, token = header.partition(" ")
    if header and scheme.lower() != "bearer":
        raise not_authenticated()
    return token.strip()


class PlayerToken(BaseAuthentication):
    """A view may define `caller_with_token`, to load what it needs in the statement that checks the token."""

    def authenticate(self, request: Request) -> tuple[Caller, str] | None:
        if not (token := bearer_token(request)):
            return None
        return getattr(_view_of(request), "caller_with_token", caller_with_token)(token), token


class ClubKeyToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[ClubKey, str] | None:
        if not (token := bearer_token(request)).startswith(KEY_PREFIX):
            return None
        if key := ClubKey.objects.filter(digest=digest_of(token), revoked_at=None).first():
            return key, token
        raise not_authenticated()


class StreamTicket(BaseAuthentication):
    """For a browser's EventSource, which can send no header."""

    def authenticate(self, request: Request) -> tuple[Caller, str] | None:
        if not (ticket := request.query_params.get("ticket")):
            return None
        return caller_with_ticket(ticket, _view_of(request).kwargs.get("id")), ticket


def _view_of(request: Request) -> Any:
    return (request.parser_context or {})["view"]
