"""How a service refuses a request, having written nothing. Each door shows it in its own way."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _


class Refusal(Exception):
    """`code` is for programs and never changes; `detail` is for people, in their language."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class FieldError(NamedTuple):
    field: str
    detail: str


class InvalidInput(Refusal):
    def __init__(self, errors: Sequence[FieldError]) -> None:
        named = (f"{error.field}: {error.detail}" if error.field else error.detail for error in errors)
        super().__init__("invalid_request", " ".join(named))
        self.errors = list(errors)


def invalid(field: str, detail: str) -> InvalidInput:
    return InvalidInput([FieldError(field, detail)])


class RateLimited(Refusal):
    def __init__(self, retry_after: int, detail: str | None = None) -> None:
        wait = _("Too many attempts. Try again in %(seconds)d seconds.") % {"seconds": retry_after}
        super().__init__("rate_limited", detail or wait)
        self.retry_after = retry_after


def first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0]
