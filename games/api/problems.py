"""Errors as application/problem+json (RFC 9457)."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import orjson
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import exceptions

from games.api.fields import field_errors
from games.errors import InvalidInput, RateLimited, Refusal, first_line, invalid
from games.queries.accounts.callers import not_authenticated
from games.services.common.failures import is_an_outage, is_out_of_space
from games.services.common.refused_writes import REFUSALS
from games.services.play.refusals import GameFull

CONTENT_TYPE = "application/problem+json"
RETRY_AFTER_SECONDS = 1

CODES_BY_STATUS = {
    400: ["invalid_request", "invalid_bet"],
    401: ["not_authenticated", "bad_credentials"],
    403: ["not_seated", "not_host", "not_member", "barred", "not_organiser", "hints_off"],
    404: ["not_found"],
    405: ["method_not_allowed"],
    408: ["request_timeout"],
    413: ["too_large"],
    415: ["unsupported_media_type"],
    422: ["idempotency_key_reused"],
    429: ["rate_limited"],
    500: ["server_error"],
    503: ["unavailable"],
}
_STATUSES = {code: status for status, codes in CODES_BY_STATUS.items() for code in codes}

logger = logging.getLogger("killbique")


def status_of(refusal: Refusal) -> HTTPStatus:
    """The refusal's HTTP status. A code that isn't listed is a 409."""
    return HTTPStatus(_STATUSES.get(refusal.code, HTTPStatus.CONFLICT))


def no_such_route() -> Refusal:
    return Refusal("not_found", _("There is nothing at this address."))


def server_error() -> Refusal:
    return Refusal("server_error", _("The server failed. Its log has the cause, under this X-Request-Id."))


def outage(error: Exception) -> Refusal:
    if is_out_of_space(error):
        return Refusal(
            "unavailable",
            _("The server's disk is full. Make room on it, or tell whoever runs it, then try again."),
        )
    if isinstance(error.__cause__ or error, REFUSALS):
        return Refusal(
            "unavailable", _("The database refuses writes: its disk has failed, or it is read-only.")
        )
    return Refusal("unavailable", _("The database isn't answering. Try again in a moment."))


def problem_response(error: Exception, context: Mapping[str, Any] | None = None) -> HttpResponse:
    """DRF's EXCEPTION_HANDLER, which the gate and the middleware also call."""
    if isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied()
    if isinstance(error, exceptions.APIException):
        refusal, status = _from_drf(error, context), HTTPStatus(error.status_code)
        status = HTTPStatus.UNAUTHORIZED if refusal.code == "not_authenticated" else status
    else:
        status = status_of(refusal := as_refusal(error))
    body: dict[str, object] = {
        "title": status.phrase,
        "status": status.value,
        "code": refusal.code,
        "detail": refusal.detail,
    }
    if isinstance(refusal, InvalidInput):
        body["errors"] = [field_error._asdict() for field_error in refusal.errors]
    if isinstance(refusal, GameFull):
        body["game_status"] = refusal.game_status
    response = HttpResponse(orjson.dumps(body), status=status, content_type=CONTENT_TYPE)
    response["Content-Language"] = get_language()
    if isinstance(refusal, RateLimited):
        response["Retry-After"] = refusal.retry_after
    elif status == HTTPStatus.SERVICE_UNAVAILABLE:
        response["Retry-After"] = RETRY_AFTER_SECONDS
    elif status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _from_drf(error: exceptions.APIException, context: Mapping[str, Any] | None) -> Refusal:
    match error:
        case exceptions.NotAuthenticated() | exceptions.AuthenticationFailed():
            return not_authenticated()
        case exceptions.MethodNotAllowed() if context:
            methods = ", ".join(context["view"].allowed_methods)
            return Refusal(
                "method_not_allowed", _("This address takes only %(methods)s.") % {"methods": methods}
            )
        case exceptions.UnsupportedMediaType():
            return Refusal("unsupported_media_type", _("Send JSON, with “Content-Type: application/json”."))
        case exceptions.Throttled():
            return RateLimited(getattr(error, "wait", None) or RETRY_AFTER_SECONDS)
        case exceptions.ValidationError() | exceptions.ParseError():
            by_field = error.detail if isinstance(error.detail, dict) else {"": error.detail}
            return InvalidInput(
                [found for name, detail in by_field.items() for found in field_errors(name, detail)]
            )
    return Refusal(getattr(error.detail, "code", None) or error.default_code, str(error.detail))


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Http404):
        return no_such_route()
    if isinstance(error, SuspiciousOperation):
        return invalid("", _("The request's Host header or query string can't be accepted."))
    if is_an_outage(error):
        logger.warning("The database is away, or a disk is full: %s", first_line(error))
        return outage(error)
    logger.error("A request failed", exc_info=error)
    return server_error()
