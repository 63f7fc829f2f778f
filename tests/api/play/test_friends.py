"""Opponents, invitations, and people sent away from a table."""

import pytest

from games.models import Invitation
from tests.support.api import Table, guest, refusal
from tests.support.company import invitations_of, listed, played


@pytest.fixture
def pair():
    ann, ben = guest("Ann"), guest("Ben")
    played(ann, ben)
    return ann, ben


def test_opponents_are_the_people_of_dealt_games_latest_first(pair):
    (ann, ben), cy, gone = pair, guest("Cy"), guest()
    played(ann, ben, gone)
    last = played(ann, cy)
    Table([ann, guest("Only waited")])
    gone.send("DELETE", "me/")
    first = ann.get("me/opponents/?limit=1")
    assert first["results"] == [
        {"player": {"id": cy.id, "name": "Cy"}, "games": 1, "last_played_at": last.view()["ended_at"]}
    ]
    second = ann.get(first["next"])
    assert [(each["player"]["id"], each["games"]) for each in second["results"]] == [(ben.id, 2)]
    assert second["next"] is None


def test_an_invited_opponent_finds_the_table_reads_it_and_sits(pair):
    ann, ben = pair
    table = Table([ann], invite=[ben.id, ben.id])
    assert (invitations_of(ben), invitations_of(ann)) == ({table.id}, set())
    assert table.id not in listed(ben, "mine=true")
    assert (table.view(ben)["you"], table.view(ben)["code"]) == (None, None)
    assert ben.post(table.path + "join/")["you"]["seat"] == 1
    assert invitations_of(ben) == set()
    ben.post(table.path + "leave/")
    assert refusal(ben.send("GET", table.path)) == (404, "not_found")


def test_only_past_opponents_can_be_invited_and_only_by_the_host(pair):
    (ann, ben), stranger = pair, guest()
    table = Table([ann, stranger])
    for other in (guest().id, ann.id, "nobody"):
        answers = [
            ann.send("POST", "games/", {"size": 3, "invite": [ben.id, other]}),
            ann.send("POST", table.path + "invitations/", {"player": other}),
        ]
        assert [answer.json()["errors"][0]["field"] for answer in answers] == ["invite", "player"]
    assert refusal(stranger.send("POST", table.path + "invitations/", {"player": ben.id})) == (
        403,
        "not_host",
    )
    assert (listed(ann, "status=waiting"), invitations_of(ben)) == ({table.id}, set())


def test_declining_can_be_sent_twice_and_the_host_can_ask_again(pair):
    ann, ben = pair
    table = Table([ann], invite=[ben.id])
    version = table.view()["version"]
    assert [ben.send("POST", table.path + "decline/").status_code for _ in range(2)] == [204, 204]
    assert (table.view()["version"], invitations_of(ben)) == (version + 1, set())
    assert refusal(ben.send("POST", table.path + "join/")) == (404, "not_found")
    assert refusal(guest().send("POST", table.path + "decline/")) == (404, "not_found")
    ann.post(table.path + "invitations/", {"player": ben.id})
    assert invitations_of(ben) == {table.id}


@pytest.mark.parametrize("end", ["start/", "leave/"])
def test_an_invitation_lapses_once_its_table_stops_waiting(pair, end):
    ann, ben = pair
    table = Table([ann], bots=["easy"] * 2, size=4, invite=[ben.id])
    ann.post(table.path + end)
    assert (invitations_of(ben), Invitation.objects.get().is_open) == (set(), False)
    assert refusal(ben.send("GET", table.path)) == (404, "not_found")


def test_a_rematch_invites_the_other_players_who_are_still_there():
    ann, ben, gone = guest(), guest(), guest()
    ended = played(ann, ben, gone, auto_last_card=True)
    gone.send("DELETE", "me/")
    rematch = ann.post(ended.path + "rematch/")
    assert (invitations_of(ben), Invitation.objects.count()) == ({rematch["id"]}, 1)
    assert ben.post(f"games/{rematch['id']}/join/")["auto_last_card"] is True


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_someone_removed_stays_out_until_the_host_invites_them_back(visibility):
    table = Table(2, visibility=visibility)
    removed, invite = table.people[1], (table.path + "invitations/", {"player": table.people[1].id})
    table.host.send("DELETE", table.path + "seats/1/")
    for call in ((table.path + "join/", None), ("games/join/", {"code": table.code})):
        assert refusal(removed.send("POST", *call)) == (404, "not_found")
    assert listed(removed, "open=true") == set()
    table.host.post(*invite)
    removed.post(table.path + "decline/")
    table.host.post(*invite)
    assert removed.post(table.path + "join/")["you"]["seat"] == 1


def test_someone_removed_from_a_rematch_cannot_come_back_by_it():
    ann, ben, cy = guest(), guest(), guest()
    ended = played(ann, ben, cy)
    path = f"games/{ann.post(ended.path + 'rematch/')['id']}/"
    ben.post(ended.path + "rematch/")
    ann.send("DELETE", path + "seats/1/")
    assert ben.get(ended.path + "rematch/")["has_room"] is False
    assert refusal(ben.send("POST", ended.path + "rematch/")) == (404, "not_found")
