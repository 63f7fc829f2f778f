"""How drf-spectacular is to describe our endpoints."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.fields import ListField

from games.api import problems
from games.api.authentication import PlayerToken
from games.api.schema.shapes import Problem, View

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "maxLength": 255},
    OpenApiParameter.HEADER,
    description="For 24 hours, the same key and request change nothing more, and succeed as the first did.",
)
Node = dict[str, Any]
Handler = TypeVar("Handler", bound=Callable[..., Any])


def keyed(name: str, request: Any = None, responses: Any = View) -> Callable[[Handler], Handler]:
    """Describes an operation that honours an Idempotency-Key."""
    return extend_schema(name, [IDEMPOTENCY_KEY], request, responses)


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = PlayerToken
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> Node:
        return {"type": "http", "scheme": "bearer"}


class EndpointSchema(AutoSchema):
    def get_auth(self) -> list[Any]:
        security: list[Any] = super().get_auth()
        # Given `[{}]`, openapi-python-client asks for a token even to sign in.
        return [] if security == [{}] else security

    def _map_serializer_field(self, field: Any, direction: Any, bypass_extensions: bool = False) -> Any:
        schema = super()._map_serializer_field(field, direction, bypass_extensions)  # type: ignore[no-untyped-call]
        # drf-spectacular forgets that the objects in a list may be null.
        if isinstance(field, ListField) and field.child.allow_null and "$ref" in schema["items"]:
            schema["items"] = {"oneOf": [schema["items"], {"type": "null"}]}
        return schema

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        bodies = super()._get_response_bodies(direction)
        problem = OpenApiResponse(Problem, "A refusal, which changed nothing. `code` says why.")
        bodies["default"] = self._get_response_for_code(problem, "default", [problems.CONTENT_TYPE])  # type: ignore[no-untyped-call]
        return bodies


def tidy(result: Node, **_context: object) -> Node:
    schemas = result["components"]["schemas"]
    _describe_events(schemas)
    for name, schema in schemas.items():
        if name.endswith("Request"):
            schema["additionalProperties"] = False
            schema.pop("description", None)
            for field in schema.get("properties", {}).values():
                _put_default_in_words(field)
    _describe_unchanged_lists(result["paths"], schemas)
    _inline_nullables(result, schemas)
    return result


def _describe_unchanged_lists(paths: Node, schemas: Node) -> None:
    """Every list has an ETag, which `page_response` gives it."""
    for read in (operations["get"] for operations in paths.values() if "get" in operations):
        shape = (
            read["responses"].get("200", {}).get("content", {}).get("application/json", {}).get("schema", {})
        )
        if "$ref" in shape and {"results", "next"} <= schemas[_name_of(shape)].get("properties", {}).keys():
            header = {"in": "header", "name": "If-None-Match", "schema": {"type": "string"}}
            read.setdefault("parameters", []).append(header | {"description": "An earlier `ETag`."})
            read["responses"]["304"] = {"description": "No response body"}


def _describe_events(schemas: Node) -> None:
    """Describe events so that a generated client tells them apart by `type`, and still reads unknown ones."""
    shapes = schemas["Event"]["oneOf"]
    known = {
        event_type: shape["$ref"]
        for shape in shapes
        for event_type in schemas[_name_of(shape)]["properties"]["type"].get("enum", ())
    }
    schemas["OtherEvent"]["properties"]["type"]["not"] = {"enum": list(known)}
    # Routes answer with a plain union, since some generators refuse what a discriminator doesn't list.
    for name in ("Event", "StreamData"):
        schemas[name] = {"anyOf": schemas[name]["oneOf"]}
    # From this, openapi-typescript gives OtherEvent a literal `type`. A `string` would prevent narrowing.
    schemas["EventByType"] = {
        "description": "The shape of each known type of event. To read events, use Event.",
        "oneOf": shapes,
        "discriminator": {"propertyName": "type", "mapping": known},
    }


def _put_default_in_words(field: Node) -> None:
    """Move a field's `default` to its description, or openapi-typescript would make the field required."""
    if "default" in field:
        default = json.dumps(field.pop("default"))
        field["description"] = f"{field.get('description', '')} Left out: `{default}`.".lstrip()


def _name_of(reference: Node) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _inline_nullables(node: object, schemas: Node) -> None:
    """Some generators drop a union with null, so write `type: [object, null]` with the fields in place."""
    if isinstance(node, list):
        for item in node:
            _inline_nullables(item, schemas)
    elif isinstance(node, dict):
        for value in node.values():
            _inline_nullables(value, schemas)
        if {"type": "null"} in node.get("oneOf", ()):
            name = _name_of(node.pop("oneOf")[0])
            node.update(schemas[name] | node, title=name, type=["object", "null"])
