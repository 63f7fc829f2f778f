"""A pytest plugin: each API answer that a test gets, by httpx or Django's client, must fit the schema."""

import gzip
import json
import os
import re
from functools import cache
from pathlib import Path

import httpx
import jsonschema_rs
import pytest
import yaml
from django.test import Client

SCHEMA_FILE = Path(__file__).parents[2] / "docs/openapi.yaml"
PREFIX = "/api/v1/"
UNDESCRIBED = {f"{PREFIX}schema/", f"{PREFIX}docs/"}
FROM_A_PROXY = {502, 504}
TESTS_THAT_DAMAGE_DATA = ["test_one_failing_game_never_stops_the_runner"]
STREAM = "text/event-stream"
SHAPES_BY_MESSAGE = {"": "Event", "state": "View", "ping": "Ping", "game": "ShortView", "gone": "Gone"}
NO_OPERATION = {
    "default": {"content": {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}}}
}


class OutsideTheSchema(AssertionError):
    def __init__(self, place, fault):
        super().__init__(f"{place}: {fault}. Describe it in games/api/, then run `make schema`.")


@cache
def _schema():
    """Stricter than the published one, which lets clients meet new fields and new types of event."""
    document = yaml.load(SCHEMA_FILE.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    _close_objects(document)
    document["components"]["schemas"]["OtherEvent"] = False
    return document


def _close_objects(node):
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            _close_objects(child)
        if isinstance(node, dict) and "properties" in node and "type" in node:
            node.setdefault("additionalProperties", False)


@cache
def _routes():
    """Those with fewer variable parts first, so that `games/join/` isn't taken for a game."""
    paths = sorted(_schema()["paths"].items(), key=lambda item: item[0].count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), operations) for path, operations in paths]


@cache
def _validator(shape_as_json):
    shape = json.loads(shape_as_json) | {"components": _schema()["components"]}
    return jsonschema_rs.Draft202012Validator(shape, validate_formats=True)


def _check_value(place, shape, text):
    for error in _validator(json.dumps(shape)).iter_errors(json.loads(text)):
        raise OutsideTheSchema(place, f"{error.message[:600]}, at {error.instance_path}")


def check_answer(method, path, status, content_type, body):
    """`body` is None when it hasn't been read."""
    path, media_type = path.rstrip("/") + "/", content_type.partition(";")[0]
    is_a_preflight = method == "OPTIONS" and status < 300 and not body
    if not path.startswith(PREFIX) or path in UNDESCRIBED or is_a_preflight or status in FROM_A_PROXY:
        return
    if status == 301:  # to HTTPS, by Django's middleware, before any view
        return
    if any(name in os.environ.get("PYTEST_CURRENT_TEST", "") for name in TESTS_THAT_DAMAGE_DATA):
        return
    place = f"{method} {path} {status}"
    operations = next((found for route, found in _routes() if route.fullmatch(path)), {})
    operation = operations.get("get" if method == "HEAD" else method.lower())
    answers = operation["responses"] if operation else NO_OPERATION
    described = answers.get(str(status)) or (status >= 400 and answers["default"])
    if not described:
        raise OutsideTheSchema(place, "this status isn't described")
    if "content" not in described:
        if body:
            raise OutsideTheSchema(place, "no body is described")
    elif media_type not in described["content"]:
        raise OutsideTheSchema(place, f"the media type {media_type!r} isn't described")
    elif media_type.endswith("json") and body is not None and method != "HEAD":
        _check_value(place, described["content"][media_type]["schema"], body)


def checked_lines(lines):
    """Passes on the lines of a stream, and checks the data of each message as it ends."""
    fields = {}
    for line in lines:
        name, _, value = line.partition(":")
        fields[name] = value.strip()
        if not line:
            if "data" in fields:
                shape = SHAPES_BY_MESSAGE.get(fields.get("event", ""))
                if not shape:
                    raise OutsideTheSchema("A stream", f"the message {fields['event']} isn't described")
                _check_value("A stream", {"$ref": f"#/components/schemas/{shape}"}, fields["data"])
            fields = {}
        yield line


@pytest.fixture(scope="session", autouse=True)
def _answers_fit_the_schema():
    send, django_request = httpx.Client.send, Client.request

    def checked_send(client, request, *, stream=False, **options):
        answer = send(client, request, stream=stream, **options)
        kind, body = answer.headers.get("Content-Type", ""), None if stream else answer.content
        if request.url.host != "testserver":  # those go through Django's client, and are checked there
            check_answer(request.method, answer.url.path, answer.status_code, kind, body)
        if kind.startswith(STREAM):
            read_lines = answer.iter_lines
            answer.iter_lines = lambda: checked_lines(read_lines())
        return answer

    def checked_request(client, **environ):
        answer = django_request(client, **environ)
        kind, body = answer.get("Content-Type", ""), None if answer.streaming else answer.content
        if answer.streaming and kind.endswith("json"):
            answer.streaming_content = [body := answer.getvalue()]
        if body and answer.get("Content-Encoding") == "gzip":
            body = gzip.decompress(body)
        check_answer(environ["REQUEST_METHOD"], environ["PATH_INFO"], answer.status_code, kind, body)
        return answer

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(httpx.Client, "send", checked_send)
        patch.setattr(Client, "request", checked_request)
        yield
