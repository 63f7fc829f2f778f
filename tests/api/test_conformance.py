"""The check that every other test's answers go through can fail."""

import json

import httpx
import pytest

from tests.support.api import Caller
from tests.support.conformance import OutsideTheSchema

SESSION = {"token": "t", "player": {"id": "1", "name": "Léa"}}
PROBLEM = {"title": "Not Found", "status": 404, "code": "not_found", "detail": "Nothing."}
EVENT = {"seq": 1, "type": "seat_freed", "at": "2026-03-05T20:00:00Z", "seat": 1}


def receive(method, route, answer):
    with httpx.Client(transport=httpx.MockTransport(lambda request: answer)) as http:
        return http.request(method, f"http://127.0.0.1/api/v1/{route}")


@pytest.mark.parametrize(
    ("route", "status", "body", "fault"),
    [
        ("auth/guest/", 201, SESSION | {"extra": 1}, "'extra' was unexpected"),
        ("auth/guest", 201, SESSION | {"player": {"id": "1", "name": "L", "age": 9}}, "'age' was unexpected"),
        ("auth/guest/", 201, {"token": "t"}, '"player" is a required'),
        ("auth/guest/", 201, SESSION | {"token": None}, "null is not of type"),
        ("auth/guest/", 202, SESSION, "this status"),
        ("auth/guest/", 404, PROBLEM, "the media type 'application/json'"),
        ("auth/logout/", 204, SESSION, "no body"),
        ("nowhere/", 200, SESSION, "this status"),
    ],
)
def test_an_answer_outside_the_schema_fails_its_test(route, status, body, fault):
    receive("POST", "auth/guest/", httpx.Response(201, json=SESSION))
    with pytest.raises(OutsideTheSchema, match=fault):
        receive("POST", route, httpx.Response(status, json=body))


@pytest.mark.parametrize("change", [{"extra": 1}, {"type": "goat_sneezed"}, {"at": "tonight"}])
def test_so_does_a_message_of_a_stream(change):
    def read(event):
        text = f"id: 1\ndata: {json.dumps(event)}\n\n"
        answer = httpx.Response(200, text=text, headers={"Content-Type": "text/event-stream"})
        return list(receive("GET", "games/1/stream/", answer).iter_lines())

    assert len(read(EVENT)) == 3
    with pytest.raises(OutsideTheSchema):
        read(EVENT | change)


def test_so_does_an_answer_in_this_process(monkeypatch, client):
    monkeypatch.setattr("games.api.reference.current_heads", lambda: ["many"])
    for call in (lambda: Caller().get("rules/"), lambda: client.get("/api/v1/rules/")):
        with pytest.raises(OutsideTheSchema, match="many"):
            call()
