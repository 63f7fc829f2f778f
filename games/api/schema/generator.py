"""How drf-spectacular is to describe our endpoints."""

from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from games.api import problems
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


class EndpointSchema(AutoSchema):
    def get_auth(self) -> list[Any]:
        security: dict[str, list[Any]] = {"required": [{"token": []}], "optional": [{"token": []}, {}]}
        return security.get(getattr(self.view, "token_use", ""), [{}])

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        bodies = super()._get_response_bodies(direction)
        problem = OpenApiResponse(Problem, "A refusal, which changed nothing. `code` says why.")
        bodies["default"] = self._get_response_for_code(problem, "default", [problems.CONTENT_TYPE])  # type: ignore[no-untyped-call]
        return bodies


def tidy(result: Node, **_context: object) -> Node:
    schemas = result["components"]["schemas"]
    # Any event is also an OtherEvent, so "exactly one of" would never hold.
    for name in ("Event", "StreamData"):
        schemas[name] = {"anyOf": schemas[name]["oneOf"]}
    for name, schema in schemas.items():
        if name.endswith("Request"):
            schema["additionalProperties"] = False
            schema.pop("description", None)
    _inline_nullables(result, schemas)
    return result


def _inline_nullables(node: object, schemas: Node) -> None:
    """Some generators drop a union with null, so write `type: [object, null]` with the fields in place."""
    if isinstance(node, list):
        for item in node:
            _inline_nullables(item, schemas)
    elif isinstance(node, dict):
        for value in node.values():
            _inline_nullables(value, schemas)
        if {"type": "null"} in node.get("oneOf", ()):
            name = node.pop("oneOf")[0]["$ref"].rpartition("/")[2]
            node.update(schemas[name] | node, title=name, type=["object", "null"])
