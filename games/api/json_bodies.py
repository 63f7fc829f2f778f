"""JSON in and out: the parser, the renderer, and the choice between renderers."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import IO, Any, NoReturn

import orjson
from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotAcceptable
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from games.errors import InvalidInput, Refusal, invalid


class JsonRenderer(BaseRenderer):
    """Renders with orjson, which is several times as quick as DRF's renderer on a game's view."""

    media_type, format, charset = "application/json", "json", None

    def render(
        self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None
    ) -> bytes:
        return b"" if data is None else orjson.dumps(data, default=str)


class NeverUnacceptable(DefaultContentNegotiation):
    """An `Accept` that no renderer meets gets the first renderer, and not a 406."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> Any:
        first, *others = renderers
        if others:
            with suppress(NotAcceptable):
                return super().select_renderer(request, [first, *others], format_suffix)
        return first, first.media_type


class JsonObjectParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        raw = stream.read(settings.KILLBIQUE_MAX_BODY_BYTES + 1)
        if len(raw) > settings.KILLBIQUE_MAX_BODY_BYTES:
            raise too_large(settings.KILLBIQUE_MAX_BODY_BYTES)
        return _json_object(raw)


def too_large(limit: int) -> Refusal:
    return Refusal("too_large", _("The request's body is over %(limit)d bytes.") % {"limit": limit})


def _json_object(raw: bytes) -> dict[str, Any]:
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
