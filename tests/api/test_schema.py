import pytest

from tests.support.api import Caller, OnlineGame, account, guest


@pytest.fixture
def schema():
    return Caller().get("schema/")


def nodes(tree):
    if isinstance(tree, dict | list):
        yield from [tree] if isinstance(tree, dict) else []
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes(child)


def test_each_described_event_happens_and_a_game_is_read_at_each_stage(schema):
    """tests/support/conformance.py checks every answer on the way."""
    game = OnlineGame([account(), guest(), guest()], bots=["easy"], visibility="public")
    me = game.host
    game.by_seat = dict(enumerate(game.people))
    me.send("DELETE", game.path + "seats/1/")
    game.start()
    me.post(game.path + "leave/")
    me.send("PATCH", "me/", {"name": "Zoé"})
    for moves in (0, 4, 23, None):
        game.play(moves)
        game.view(guest())
    me.post(game.path + "rematch/")
    dropped = OnlineGame(1, visibility="public")
    dropped.host.post(dropped.path + "leave/")
    for route in ("me/export/", "games/", game.path + "scoresheet/", game.path + "replay/"):
        me.get(route)

    described = schema["components"]["schemas"]["EventByType"]["discriminator"]["mapping"]
    assert {event["type"] for event in game.events() + dropped.events()} == set(described)


def test_a_request_tells_its_defaults_in_words(schema):
    requests = {name: shape for name, shape in schema["components"]["schemas"].items() if "Request" in name}
    assert not [node for node in nodes(requests) if "default" in node]
    assert requests["NewGameRequest"]["properties"]["auto_start"]["description"].endswith(
        "Left out: `false`."
    )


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
