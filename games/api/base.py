"""What every endpoint shares: tokens, JSON in and out, and errors."""

from collections.abc import Callable
from typing import Any, Literal
from uuid import UUID

import orjson
from django.http import HttpResponse
from django.utils.functional import cached_property  # takes no lock, unlike Python 3.11's own
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.views import APIView

from games.api.fields import Input
from games.api.parsing import json_body
from games.api.problems import problem_response
from games.errors import Refusal
from games.queries.accounts.callers import Caller, caller_with_token, not_authenticated

Pool = Literal["api", "passwords", "pages", "readers"]


def json_response(body: object, status: int = 200) -> HttpResponse:
    return HttpResponse(orjson.dumps(body), status=status, content_type="application/json")


def no_content(status: int = 204) -> HttpResponse:
    response = HttpResponse(status=status)
    del response["Content-Type"]
    return response


class Endpoint(APIView):
    """Handlers return `json_response(...)` and raise a Refusal. `Accept` is ignored."""

    token_use: Literal["required", "optional", "ignored"] = "required"
    # Hashing and long reads have threads of their own, so that they hold up no move.
    thread_pool: Pool = "api"
    http_method_names = ["get", "head", "post", "put", "patch", "delete"]
    caller: Caller | None = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        if request.method not in self.allowed_methods:
            detail = _("This address takes only %(methods)s.") % {"methods": ", ".join(self.allowed_methods)}
            raise Refusal("method_not_allowed", detail)
        if self.token_use == "required" or (self.token_use == "optional" and self.token):
            self.caller = self.authenticate()

    def authenticate(self) -> Caller:
        return caller_with_token(self.token)

    def handle_exception(self, exc: Exception) -> Any:
        return problem_response(exc)

    @cached_property
    def token(self) -> str:
        header: str = self.request._request.META.get("HTTP_AUTHORIZATION", "")
        scheme, _space, token = header.partition(" ")
        if header and scheme.lower() != "bearer":
            raise not_authenticated()
        return token.strip()

    @property
    def signed_in(self) -> Caller:
        if self.caller is None:
            raise not_authenticated()
        return self.caller

    @property
    def player_id(self) -> UUID:
        return self.signed_in.player_id

    @property
    def address(self) -> str:
        # Never X-Forwarded-For: the server has already put a trusted proxy's word here.
        return str(self.request.META.get("REMOTE_ADDR", ""))

    @cached_property
    def raw_body(self) -> dict[str, Any]:
        return json_body(self.request._request)

    def body(self, shape: type[Input] = Input) -> dict[str, Any]:
        return shape.read(self.raw_body)

    def query(self, shape: type[Input]) -> dict[str, Any]:
        return shape.read_query(self.request.query_params)


class IdConverter:
    """`<id:name>` in a route. A malformed id is one that nothing has, so the token is still checked first."""

    regex = "[^/]+"
    to_url: Callable[[object], str] = str

    def to_python(self, value: str) -> UUID:
        return read_id(value)


def read_id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        return UUID(int=0)
