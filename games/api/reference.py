"""What anyone may ask for: the rules, the API's description, and QR codes."""

import io
from functools import cache
from typing import Any

import segno
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiYamlRenderer
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import OpenEndpoint
from games.api.fields import Input, Text
from games.api.schema import shapes
from games.errors import invalid
from games.queries.play.deck import current_heads
from games.queries.play.visibility import bet_json
from games.rules.bets import ALL_BETS
from games.rules.seating import Colour


class Rules(OpenEndpoint):
    @extend_schema("getRules", responses=shapes.Rules)
    def get(self, request: Request) -> HttpResponse:
        """The deck that new games get, and every bet of an empty board."""
        bets = [bet_json(bet) for bet in ALL_BETS]
        return Response({"heads": current_heads(), "bets": bets, "colours": list(Colour)})


class QrQuery(Input):
    text = Text(300)


class Qr(OpenEndpoint):
    thread_pool = "pages"

    @extend_schema("getQrCode", [QrQuery], responses={(200, "image/svg+xml"): OpenApiTypes.STR})
    def get(self, request: Request) -> HttpResponse:
        """A QR code of some text, such as an invitation link."""
        image = io.BytesIO()
        text = self.query(QrQuery)["text"]
        if not text.isascii():  # other text can take four times the bytes, and the work
            raise invalid("text", _("Only ASCII is taken. Percent-encode the rest, as in a link."))
        segno.make_qr(text, error="m").save(image, kind="svg", scale=4, light="white", omitsize=True)
        return HttpResponse(image.getvalue(), content_type="image/svg+xml")


@extend_schema(exclude=True)
class Schema(OpenEndpoint):
    thread_pool = "pages"

    def get(self, request: Request) -> HttpResponse:
        if "yaml" in request.query_params.get("format", request.META.get("HTTP_ACCEPT", "")):
            return HttpResponse(_rendered_schema(OpenApiYamlRenderer), content_type="application/yaml")
        return HttpResponse(_rendered_schema(OpenApiJsonRenderer), content_type="application/json")


@extend_schema(exclude=True)
class Docs(OpenEndpoint):
    def get(self, request: Request) -> HttpResponse:
        response = render(request._request, "api/docs.html")
        response["Content-Security-Policy"] = (
            "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
            "frame-ancestors 'none'"
        )
        return response


@cache
def _rendered_schema(renderer: type[Any]) -> bytes:
    with translation.override("en"):
        schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
        return bytes(renderer().render(schema, renderer_context={}))
