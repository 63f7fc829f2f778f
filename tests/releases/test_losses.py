"""The comparisons fail when something is lost, and only then."""

from copy import deepcopy

import pytest

from tests.releases import losses, offer
from tests.support.api import Caller

GAMES = "/api/v1/games/"
FLAG = {"required": False, "takes_a_value": True, "choices": ["csv", "xlsx"]}


@pytest.mark.parametrize(
    ("new", "lost"),
    [
        ({"rows": [{"n": 1, "more": 2}], "next": None}, []),
        ({"rows": [{"n": 2}]}, [".rows[0].n was 1, and is 2"]),
        ({"rows": [{"n": True}]}, [".rows[0].n was 1, and is True"]),
        ({"rows": [{}]}, [".rows[0].n is gone"]),
        ({"rows": []}, [".rows was [{'n': 1}], and is []"]),
    ],
)
def test_an_answer_may_only_gain_fields(new, lost):
    assert list(losses.in_answer({"rows": [{"n": 1}]}, new)) == lost


@pytest.mark.parametrize(
    ("new", "lost"),
    [
        ({"export": {"--as": FLAG | {"choices": None}, "--new": FLAG}, "other": {}}, []),
        ({}, ["export is gone"]),
        ({"export": {}}, ["export --as is gone"]),
        ({"export": {"--as": FLAG | {"choices": ["csv"]}}}, ["export --as takes fewer values"]),
        ({"export": {"--as": FLAG, "--new": FLAG | {"required": True}}}, ["export --new became required"]),
    ],
)
def test_a_command_may_only_gain_optional_flags(new, lost):
    assert list(losses.in_commands({"export": {"--as": FLAG}}, new)) == lost


def test_the_listings_that_record_a_release_find_what_is_there():
    assert {"not_your_turn", "invalid_request", "stale_sheet"} <= offer.error_codes()
    assert {"/leagues/*/race/", "/api/v1/games/*/seats/*/"} <= set(offer.routes())


@pytest.mark.parametrize(
    ("shape", "edit", "lost"),
    [
        (None, lambda paths: paths[GAMES].pop("post"), f"POST {GAMES} is gone"),
        (None, lambda paths: paths[GAMES]["post"]["responses"].pop("201"), "201 is gone"),
        (None, lambda paths: paths[GAMES]["get"]["parameters"].clear(), "mine is gone"),
        ("Play", lambda play: play["properties"].pop("seat"), "seat is gone"),
        ("Score", lambda score: score["required"].remove("goats"), "goats became optional"),
        (
            "Seat",
            lambda seat: seat["properties"]["away"].update(type=["boolean", "null"]),
            "changed its type",
        ),
        ("Seat", lambda seat: seat["properties"]["colour"]["enum"].remove("red"), "colour lost red"),
        ("Event", lambda event: event["anyOf"].pop(0), "SeatTakenEvent is gone"),
        ("NewGameRequest", lambda game: game["required"].append("bots"), "bots became required"),
    ],
)
def test_a_loss_in_the_schema_shows(shape, edit, lost):
    old = Caller().get("schema/")
    new = deepcopy(old)
    assert list(losses.InSchema(old, new)) == []
    edit(new["components"]["schemas"][shape] if shape else new["paths"])
    assert any(loss.endswith(lost) for loss in losses.InSchema(old, new))
