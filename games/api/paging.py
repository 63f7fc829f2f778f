"""Lists by cursor, with an ETag and compression."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from datetime import UTC, datetime
from hashlib import blake2s
from typing import Any, TypeVar
from uuid import UUID

import orjson
from django.conf import settings
from django.http import HttpResponse, HttpResponseNotModified
from django.middleware.gzip import GZipMiddleware
from django.utils.http import parse_etags
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.api.fields import Input, Text
from games.errors import invalid
from games.queries.common.paging import Place

DEFAULT_LIMIT = 50
MAX_LIMIT = 100

Position = TypeVar("Position")


class Limit(serializers.IntegerField):
    def __init__(self) -> None:
        super().__init__(min_value=1, default=DEFAULT_LIMIT, help_text=f"Cut to {MAX_LIMIT}.")

    def to_internal_value(self, data: Any) -> int:
        return min(super().to_internal_value(data), MAX_LIMIT)


IF_NONE_MATCH = OpenApiParameter(
    "If-None-Match", str, OpenApiParameter.HEADER, description="An earlier `ETag`."
)


class PageQuery(Input):
    limit = Limit()
    cursor = Text(required=False, help_text="Comes in `next`.")


def cursor_at(*position: object) -> str:
    return urlsafe_b64encode(orjson.dumps([str(part) for part in position])).decode().rstrip("=")


def read_cursor(cursor: str | None, position: Callable[..., Position]) -> Position | None:
    """Decode a cursor. `position` gets the parts given to `cursor_at`, and raises ValueError on a bad one."""
    if cursor is None:
        return None
    try:
        return position(*map(str, orjson.loads(urlsafe_b64decode(cursor + "=="))))
    except (ValueError, TypeError, OverflowError):
        raise invalid("cursor", _("This cursor isn't one of ours. Follow “next” as it is.")) from None


def page_response(request: Request, results: object, **next_page: str | int | None) -> Response:
    """One page of a list. `next_page` is the next page's parameter, such as `cursor=`, or None at the end."""
    ((parameter, value),) = next_page.items()
    following = None
    if value is not None:
        site = settings.KILLBIQUE_PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
        following = replace_query_param(site + request.get_full_path(), parameter, value)
    return unless_known(request, Response({"results": results, "next": following}))


def unless_known(request: Request, response: Response) -> Response:
    """Answer 304 if the caller has this very page, or else the page, compressed if they accept that."""

    def tagged(rendered: HttpResponse) -> HttpResponse:
        # A weak ETag, since it stands for the compressed page too.
        etag = f'W/"{blake2s(rendered.content, digest_size=12).hexdigest()}"'
        answer = HttpResponseNotModified() if is_known(request, etag) else rendered
        answer["ETag"], answer["Vary"] = etag, "Accept-Encoding"
        GZipMiddleware(lambda _request: answer).process_response(request, answer)
        return answer

    response.add_post_render_callback(tagged)
    return response


def is_known(request: Request, etag: str) -> bool:
    """Whether If-None-Match has this ETag, weak or not: a proxy that compresses marks it as weak."""
    known = {tag.removeprefix("W/") for tag in parse_etags(request.META.get("HTTP_IF_NONE_MATCH", ""))}
    return not known.isdisjoint({etag.removeprefix("W/"), "*"})


def newest_first_place(created_at: str, row_id: str) -> Place:
    return Place(datetime.fromisoformat(created_at).astimezone(UTC), UUID(row_id))
