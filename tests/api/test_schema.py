import jsonschema
import pytest

from tests.support.api import Caller, Table, account, guest


@pytest.fixture
def schema():
    return Caller().get("schema/")


def nodes(tree):
    if isinstance(tree, dict | list):
        yield from [tree] if isinstance(tree, dict) else []
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes(child)


def test_the_schema_describes_every_field_of_every_answer_and_event(schema):
    for node in nodes(schema["components"]):
        if "properties" in node and "type" in node:
            node["additionalProperties"] = False

    def check(name, answer):
        jsonschema.Draft202012Validator(schema | {"$ref": f"#/components/schemas/{name}"}).validate(answer)

    table = Table([account(), guest(), guest()], bots=["easy"], visibility="public")
    me = table.host
    check("View", table.view())
    table.by_seat = dict(enumerate(table.people))
    me.send("DELETE", table.path + "seats/1/")
    table.start()
    me.post(table.path + "leave/")
    me.send("PATCH", "me/", {"name": "Zoé"})
    for moves in (0, 4, 23, None):
        check("View", table.play(moves))
        check("View", table.view(guest()))
    check("View", me.post(table.path + "rematch/"))
    dropped = Table(1, visibility="public")
    dropped.host.post(dropped.path + "leave/")

    routes = {"Profile": "me/", "Export": "me/export/", "Rules": "rules/", "GamePage": "games/"}
    routes |= {"Scoresheet": table.path + "scoresheet/", "Replay": table.path + "replay/"}
    for name, route in (routes | {"EventPage": table.path + "events/?limit=9"}).items():
        check(name, me.get(route))
    check("Problem", me.send("POST", "games/", {}).json())

    events = {
        event["type"].title().replace("_", "") + "Event": event for event in table.events() + dropped.events()
    }
    described = {ref["$ref"].rpartition("/")[2] for ref in schema["components"]["schemas"]["Event"]["anyOf"]}
    assert set(events) == described - {"OtherEvent"}
    for name, event in events.items():
        check(name, event)


def test_no_union_holds_null_and_open_strings_stay_open(schema):
    assert schema["openapi"].startswith("3.1")
    unions = [node.get("oneOf", []) + node.get("anyOf", []) for node in nodes(schema)]
    assert not [union for union in unions if {"type": "null"} in union]
    shapes = schema["components"]["schemas"]
    assert shapes["View"]["properties"]["you"]["type"] == ["object", "null"]
    assert "enum" not in shapes["Problem"]["properties"]["code"]
    assert "enum" not in shapes["OtherEvent"]["properties"]["type"]


def test_the_docs_page_shows_the_routes_with_no_outside_host(server, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{server.url}/api/v1/docs/")
    page.get_by_text("/api/v1/games/{id}/plays/").wait_for()
    assert not [url for url in requested if not url.startswith((server.url, "data:", "blob:"))]


def test_a_qr_code_is_an_svg_that_does_not_quote_its_text():
    answer = Caller().send("GET", "qr/", params={"text": "<script>" + "x" * 292})
    assert (answer.headers["Content-Type"], "<svg" in answer.text, "script" in answer.text) == (
        "image/svg+xml",
        True,
        False,
    )
    assert Caller().send("GET", "qr/", params={"text": "🐐"}).status_code == 400
