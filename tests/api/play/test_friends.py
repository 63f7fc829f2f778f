"""Opponents, invitations, and people sent away from a table."""

import pytest

from games.models import Invitation
from tests.support.api import OnlineGame, guest, refusal
from tests.support.social import awaited_by, invitations_of, listed, played


@pytest.fixture
def pair():
    ann, ben = guest("Ann"), guest("Ben")
    played(ann, ben)
    return ann, ben


def test_opponents_are_the_people_of_dealt_games_latest_first(pair):
    (ann, ben), cy, gone = pair, guest("Cy"), guest()
    played(ann, ben, gone)
    last = played(ann, cy)
    OnlineGame([ann, guest("Only waited")])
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
    game = OnlineGame([ann], invite=[ben.id, ben.id])
    assert (invitations_of(ben), invitations_of(ann)) == ({game.id}, set())
    assert game.id not in listed(ben, "mine=true")
    assert (game.view(ben)["you"], game.view(ben)["code"]) == (None, None)
    assert ben.post(game.path + "join/")["you"]["seat"] == 1
    assert invitations_of(ben) == set()
    ben.post(game.path + "leave/")
    assert refusal(ben.send("GET", game.path)) == (404, "not_found")


def test_only_past_opponents_can_be_invited_and_only_by_the_host(pair):
    (ann, ben), stranger = pair, guest()
    game = OnlineGame([ann, stranger])
    for other in (guest().id, ann.id, "nobody"):
        answers = [
            ann.send("POST", "games/", {"size": 3, "invite": [ben.id, other]}),
            ann.send("POST", game.path + "invitations/", {"player": other}),
        ]
        assert [answer.json()["errors"][0]["field"] for answer in answers] == ["invite", "player"]
    assert refusal(stranger.send("POST", game.path + "invitations/", {"player": ben.id})) == (
        403,
        "not_host",
    )
    assert (listed(ann, "status=waiting"), invitations_of(ben)) == ({game.id}, set())


def test_declining_can_be_sent_twice_and_the_host_can_ask_again(pair):
    ann, ben = pair
    game = OnlineGame([ann], invite=[ben.id])
    version = game.view()["version"]
    assert [ben.send("POST", game.path + "decline/").status_code for _ in range(2)] == [204, 204]
    assert (game.view()["version"], invitations_of(ben)) == (version + 1, set())
    assert refusal(ben.send("POST", game.path + "join/")) == (404, "not_found")
    assert refusal(guest().send("POST", game.path + "decline/")) == (404, "not_found")
    ann.post(game.path + "invitations/", {"player": ben.id})
    assert invitations_of(ben) == {game.id}


@pytest.mark.parametrize("end", ["start/", "leave/"])
def test_an_invitation_lapses_once_its_table_stops_waiting(pair, end):
    ann, ben = pair
    game = OnlineGame([ann], bots=["easy"] * 2, size=4, invite=[ben.id])
    ann.post(game.path + end)
    assert (invitations_of(ben), Invitation.objects.get().is_open) == (set(), False)
    assert refusal(ben.send("GET", game.path)) == (404, "not_found")


def test_a_rematch_invites_the_other_players_who_are_still_there():
    ann, ben, gone = guest(), guest(), guest()
    ended = played(ann, ben, gone, auto_last_card=True)
    gone.send("DELETE", "me/")
    rematch = ann.post(ended.path + "rematch/")
    assert (invitations_of(ben), Invitation.objects.count()) == ({rematch["id"]}, 1)
    assert ben.post(f"games/{rematch['id']}/join/")["auto_last_card"] is True


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_someone_removed_stays_out_until_the_host_invites_them_back(visibility):
    game = OnlineGame(2, visibility=visibility)
    removed, invite = game.people[1], (game.path + "invitations/", {"player": game.people[1].id})
    game.host.send("DELETE", game.path + "seats/1/")
    for call in ((game.path + "join/", None), ("games/join/", {"code": game.code})):
        assert refusal(removed.send("POST", *call)) == (404, "not_found")
    assert listed(removed, "open=true") == set()
    game.host.post(*invite)
    removed.post(game.path + "decline/")
    game.host.post(*invite)
    assert removed.post(game.path + "join/")["you"]["seat"] == 1


def test_someone_removed_from_a_rematch_cannot_come_back_by_it():
    ann, ben, cy = guest(), guest(), guest()
    ended = played(ann, ben, cy)
    path = f"games/{ann.post(ended.path + 'rematch/')['id']}/"
    ben.post(ended.path + "rematch/")
    ann.send("DELETE", path + "seats/1/")
    assert ben.get(ended.path + "rematch/")["has_room"] is False
    assert refusal(ben.send("POST", ended.path + "rematch/")) == (404, "not_found")


def test_the_host_alone_sees_who_is_invited_and_whose_answer_is_to_come():
    ann, ben, cy = guest(), guest(), guest()
    played(ann, ben, cy)
    game = OnlineGame([ann], size=4, invite=[ben.id, cy.id])
    assert awaited_by(ann, game) == {ben.id: True, cy.id: True}
    ben.post(game.path + "decline/"), cy.post(game.path + "join/")
    assert (awaited_by(ann, game), awaited_by(cy, game)) == ({ben.id: False}, {})
    cy.post(game.path + "leave/")
    answer = ann.post(game.path + "invitations/", {"player": ben.id})
    assert awaited_by(ann, game) == {ben.id: True, cy.id: False}
    assert answer["you"] == game.view()["you"]


def test_a_guests_new_name_or_erasure_reaches_the_host_as_a_new_version(pair):
    ann, ben = pair
    game = OnlineGame([ann], invite=[ben.id])
    ben.post(game.path + "decline/")
    views = [game.view()]
    for method, body in (("PATCH", {"name": "Benoît"}), ("DELETE", None)):
        ben.send(method, "me/", body)
        views.append(game.view())
    names = [[each["player"]["name"] for each in view["you"]["invitations"]] for view in views]
    assert (names, len({view["version"] for view in views})) == ([["Ben"], ["Benoît"], []], 3)
