"""What every endpoint shares, beyond the DRF classes that the settings name."""

from collections.abc import Callable
from typing import Any, Literal
from uuid import UUID

from rest_framework.exceptions import MethodNotAllowed, UnsupportedMediaType
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from games.api.fields import Input
from games.errors import Refusal
from games.queries.accounts.callers import Caller, not_authenticated

Pool = Literal["api", "passwords", "pages", "readers"]


class Endpoint(APIView):
    """Handlers return a `Response`, or raise a `Refusal`."""

    # Password hashing and long reads have threads of their own, so that they hold up no move.
    thread_pool: Pool = "api"
    http_method_names = ["get", "head", "post", "put", "patch", "delete"]
    _unreadable: Exception | None = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Check the method first, so that a wrong method is refused before a missing token."""
        if request.method not in self.allowed_methods:
            raise MethodNotAllowed(request.method or "")
        super().initial(request, *args, **kwargs)

    @property
    def caller(self) -> Caller | None:
        user: object = self.request.user
        return user if isinstance(user, Caller) else None

    @property
    def signed_in(self) -> Caller:
        if (caller := self.caller) is None:
            raise not_authenticated()
        return caller

    @property
    def player_id(self) -> UUID:
        return self.signed_in.player_id

    @property
    def address(self) -> str:
        # Never X-Forwarded-For: the server has already put a trusted proxy's value in REMOTE_ADDR.
        return str(self.request.META.get("REMOTE_ADDR", ""))

    def raw_body(self) -> dict[str, Any]:
        """The parsed body. An unreadable one fails at every call, where `request.data` fails only once."""
        if self._unreadable is None:
            try:
                return self.request.data
            except (Refusal, UnsupportedMediaType) as error:
                self._unreadable = error
        raise self._unreadable

    def body(self, shape: type[Input] = Input) -> dict[str, Any]:
        return shape.read(self.raw_body())

    def query(self, shape: type[Input]) -> dict[str, Any]:
        return shape.read_query(self.request.query_params)


class OpenEndpoint(Endpoint):
    """For anyone. A token is ignored, so that a stale one can't stop a new sign-in."""

    authentication_classes = ()
    permission_classes = (AllowAny,)


class IdConverter:
    """`<id:name>` in a route. A malformed id matches no row, so the token is still checked first."""

    regex = "[^/]+"
    to_url: Callable[[object], str] = str

    def to_python(self, value: str) -> UUID:
        return read_id(value)


def read_id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        return UUID(int=0)
