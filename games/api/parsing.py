"""From a request's bytes to a JSON object."""

import json
from typing import Any, NoReturn

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.errors import InvalidInput, Refusal, invalid


def too_large(limit: int) -> Refusal:
    return Refusal("too_large", _("The request's body is over %(limit)d bytes.") % {"limit": limit})


def json_body(request: HttpRequest) -> dict[str, Any]:
    """No body at all reads as an empty object."""
    try:
        raw = request.body
    except RequestDataTooBig:
        raise too_large(settings.KILLBIQUE_MAX_BODY_BYTES) from None
    if len(raw) > settings.KILLBIQUE_MAX_BODY_BYTES:
        raise too_large(settings.KILLBIQUE_MAX_BODY_BYTES)
    if not raw:
        return {}
    if request.content_type != "application/json":
        raise Refusal("unsupported_media_type", _("Send JSON, with “Content-Type: application/json”."))

    try:
        # Not orjson: it refuses a lone surrogate outright, and so can't say which field holds it.
        body = _DECODER.decode(raw.decode("utf-8-sig"))
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        where = {"line": error.lineno, "column": error.colno}
        raise invalid(
            "", _("The body isn't valid JSON, at line %(line)d, column %(column)d.") % where
        ) from None
    except ValueError:
        raise invalid("", _("The body isn't valid JSON in UTF-8.")) from None
    if _is_deeper_than(body, settings.KILLBIQUE_MAX_JSON_DEPTH):
        raise _too_deep()
    if not isinstance(body, dict):
        raise invalid("", _("The body must be a JSON object."))
    return body


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(name)


_DECODER = json.JSONDecoder(parse_constant=_refuse_constant)


def _too_deep() -> InvalidInput:
    detail = _("The body is nested more than %(limit)d levels deep.")
    return invalid("", detail % {"limit": settings.KILLBIQUE_MAX_JSON_DEPTH})


def _is_deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper_than(child, levels - 1) for child in children)
