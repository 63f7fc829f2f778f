"""A member's `first_name` and `last_name`, beside their `name`."""

import pytest

from games.queries.clubs.names import public_names
from tests.support.club_api import Desk, send


@pytest.fixture
def call(db):
    desk = Desk(players=3)

    def members(method, body, member=None):
        path = f"clubs/{desk.league.club_id}/members/" + (f"{member['id']}/" if member else "")
        answer = send(desk.key, method, path, body).json()
        shown = {str(pk): name for pk, name in public_names(desk.league.club).items()}
        return answer | {"shown": shown.get(answer.get("id"))}

    return members


def names(member):
    return tuple(member[field] for field in ("name", "first_name", "last_name", "shown"))


@pytest.mark.parametrize(
    ("body", "stored"),
    [
        ({"name": "Yann Le Goff"}, ("Yann Le Goff", "Yann", "Le Goff", "Yann L.")),
        ({"name": "LE GOFF Yann"}, ("LE GOFF Yann", "Yann", "LE GOFF", "Yann L.")),
        ({"first_name": "Jean Luc", "last_name": "Roy"}, ("Jean Luc Roy", "Jean Luc", "Roy", "Jean R.")),
        ({"first_name": "Jean Luc"}, ("Jean Luc", "Jean Luc", "", "Jean")),
        ({"name": "Roy Luc", "last_name": "Roy"}, ("Roy Luc", "Luc", "Roy", "Luc R.")),
        ({"name": "Roy Luc", "first_name": "Luc"}, ("Roy Luc", "Luc", "Roy", "Luc R.")),
    ],
)
def test_a_member_is_added_by_either(call, body, stored):
    assert names(call("POST", body)) == stored


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "name"),
        ({"first_name": " ", "last_name": ""}, "name"),
        ({"first_name": "Luc", "last_name": "R\u202eoy"}, "last_name"),
        ({"name": "Luc Roy", "first_name": "Luc", "last_name": "Roux"}, "name"),
    ],
)
def test_a_fault_names_its_field(call, body, field):
    assert [error["field"] for error in call("POST", body)["errors"]] == [field]


def test_both_parts_confirm_the_order_and_the_name_keeps_the_clubs(call):
    call("POST", {"name": "DURAND Manon"})
    noe = call("POST", {"name": "Chevalier Noé"})
    assert names(call("PATCH", {"number": "7"}, noe)) == ("Chevalier Noé", "Chevalier", "Noé", "C. N.")
    swapped = call("PATCH", {"first_name": "Noé", "last_name": "Chevalier"}, noe)
    assert names(swapped) == ("Chevalier Noé", "Noé", "Chevalier", "Noé C.")
    assert names(call("PATCH", {"last_name": "Roy"}, noe)) == ("Roy Noé", "Noé", "Roy", "Noé R.")
    assert names(call("PATCH", {"name": "Roi Noé"}, noe)) == ("Roi Noé", "Noé", "Roi", "Noé R.")


def test_mending_one_part_confirms_nothing(call):
    paul = call("POST", {"name": "MERCIER PAUL"})
    assert call("PATCH", {"last_name": "POL"}, paul)["shown"] == "M. P."
