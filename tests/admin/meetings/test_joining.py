"""Joining a club by its link."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from games.models import JoinRequest, Member
from games.services.clubs import joining
from games.services.housekeeping import keep_house
from tests.support.api import Caller, at_once, guest, refusal
from tests.support.club_api import Desk, send
from tests.support.forms import Page
from tests.support.league_games import go_online


class Door:
    """A club's link, and its organiser's answers."""

    def __init__(self, desk, **link):
        self.desk, self.path = desk, f"clubs/{desk.league.club_id}/"
        self.link = self.send("POST", "join-link/", link).json()

    def send(self, method, path, body=None):
        return send(self.desk.key, method, self.path + path, body)

    def ask(self, first_name="Ana", last_name="Le Nouveau", player=None):
        player = player or guest("Pseudo")
        names = {"first_name": first_name, "last_name": last_name}
        answer = player.send("POST", "me/join/", {"code": self.link["code"], **names})
        player.request = answer.json()
        return player

    def waiting(self):
        return self.send("GET", "requests/").json()["results"]

    def answer(self, player, how="approve", **body):
        return self.send("POST", f"requests/{player.request['id']}/{how}/", body)


@pytest.fixture
def door(desk):
    desk.ok("PATCH", "", {"kind": "tournament"})
    return Door(desk, league=str(desk.league.pk))


def statuses(player):
    return [request["status"] for request in player.get("me/")["requests"]]


def test_a_link_names_its_club_and_league_and_keeps_its_code_after_the_hash(desk, door):
    assert door.link["url"] == f"http://testserver/#/enrol/{door.link['code']}"
    preview = Caller().post("join/preview/", {"code": door.link["code"]})
    assert {part: shown["name"] for part, shown in preview.items()} == {
        "club": "Les Biquettes",
        "league": "Saison 2026",
    }


def test_a_new_link_or_its_end_stops_the_old_one_but_not_the_clubs_own(desk, door):
    def works(link):
        return Caller().send("POST", "join/preview/", {"code": link["code"]}).status_code == 200

    own, again = Door(desk).link, Door(desk, league=str(desk.league.pk)).link
    assert list(map(works, (door.link, own, again))) == [False, True, True]
    for _twice in range(2):
        assert door.send("DELETE", "join-link/", {"league": str(desk.league.pk)}).status_code == 204
    assert list(map(works, (own, again))) == [True, False]
    assert door.send("POST", "join-link/", {"league": str(Desk("Other", 3).league.pk)}).status_code == 400


def test_a_request_opens_nothing_until_it_is_approved(desk, door):
    ana = door.ask()
    assert (statuses(ana), ana.send("GET", desk.path).status_code, Member.objects.count()) == (
        ["waiting"],
        404,
        12,
    )
    member, again = (door.answer(ana).json() for _twice in range(2))
    assert (member["first_name"], member["last_name"], member["active"]) == ("Ana", "Le Nouveau", False)
    assert (again, statuses(ana), door.waiting()) == (member, ["approved"], [])
    assert ana.get("me/")["memberships"][0]["id"] == member["id"] == str(desk.league.entries.get().member_id)
    assert door.ask(player=ana).request["status"] == "approved"


def test_sent_again_it_replaces_the_request_so_that_an_old_approval_misses(door):
    ana = door.ask("Anna")
    first = ana.request
    assert door.ask("Anna", player=ana).request == first
    door.ask("Ana", player=ana)
    assert [each["first_name"] for each in door.waiting()] == ["Ana"]
    assert door.send("POST", f"requests/{first['id']}/approve/", {}).status_code == 404


@pytest.mark.parametrize("typed", [("lea", "EXEMPLE"), ("Exemple", "Léa"), ("Léa", "Exempel")])
def test_the_existing_member_is_offered_and_linked(desk, door, typed):
    lea = door.ask(*typed)
    assert door.waiting()[0]["members"][0]["id"] == desk.ids[0]
    assert door.answer(lea, member=desk.ids[0]).json()["name"] == "Léa Exemple"
    assert (Member.objects.count(), lea.get("me/")["memberships"][0]["id"]) == (12, desk.ids[0])


def test_a_linked_member_is_taken_from_their_player_only_with_replace(desk, door):
    before, lea = Caller(token=go_online(desk.members[0]).token), door.ask("Léa", "Exemple")
    assert refusal(door.answer(lea, member=desk.ids[0])) == (409, "already_member")
    assert door.answer(lea, member=desk.ids[0], replace=True).status_code == 200
    assert [len(each.get("me/")["memberships"]) for each in (before, lea)] == [0, 1]


def test_a_member_asks_only_to_be_entered(desk, door):
    lea = door.ask("Other", "Name", player=Caller(token=go_online(desk.members[0]).token))
    assert refusal(door.answer(lea, member=desk.ids[1])) == (409, "already_member")
    assert door.answer(lea).json()["name"] == "Léa Exemple"
    assert (Member.objects.count(), desk.league.entries.count()) == (12, 1)


def test_a_declined_request_stays_declined_until_it_is_asked_again(door):
    ana = door.ask()
    assert [door.answer(ana, "decline").status_code for _twice in range(2)] == [204, 204]
    assert (statuses(ana), refusal(door.answer(ana))) == (["declined"], (409, "already_answered"))
    door.answer(door.ask(player=ana))
    assert refusal(door.answer(ana, "decline")) == (409, "already_answered")


def test_another_clubs_request_cannot_be_answered(door):
    ana, other = door.ask(), Door(Desk("Other", 3))
    assert [other.answer(ana, how).status_code for how in ("approve", "decline")] == [404, 404]
    assert (other.waiting(), statuses(ana)) == ([], ["waiting"])


@pytest.mark.parametrize(("names", "field"), [(("Ana", " "), "last_name"), (("A\u202e", "B"), "first_name")])
def test_both_names_are_needed(door, names, field):
    assert door.ask(*names).request["errors"][0]["field"] == field


def test_requests_are_limited_capped_exported_erased_and_dropped(door, monkeypatch):
    monkeypatch.setattr(joining, "REQUESTS_AN_HOUR", 2)
    monkeypatch.setattr(joining, "MOST_WAITING", 2)
    ana = door.ask("Anne", player=door.ask())
    assert door.ask("Annie", player=ana).request["code"] == "rate_limited"
    door.ask("Tom")
    assert "Too many requests wait" in door.ask("Zoé").request["detail"]
    assert [each["first_name"] for each in ana.get("me/export/")["requests"]] == ["Anne"]
    ana.send("DELETE", "me/")
    assert len(door.waiting()) == 1
    JoinRequest.objects.update(created_at=F("created_at") - timedelta(days=30, seconds=1))
    keep_house()
    assert door.waiting() == []


def test_wrong_codes_are_limited_and_a_closed_league_says_so(desk, door, settings):
    settings.KILLBIQUE_MAX_WRONG_CODES = 2
    tries = [Caller().send("POST", "join/preview/", {"code": code}).status_code for code in "abc"]
    assert (tries, door.ask().request["status"]) == ([404, 404, 429], "waiting")
    desk.ok("PATCH", "", {"closed": True})
    assert door.ask().request["code"] == "league_closed"


@pytest.mark.django_db(transaction=True)
def test_two_organisers_who_approve_at_once_make_one_member(door):
    ana = door.ask()
    assert len({answer.json()["id"] for answer in at_once([lambda: door.answer(ana)] * 4)}) == 1
    assert Member.objects.count() == 13


def test_the_admin_approves_the_plain_ones_at_once_and_offers_the_rest(desk, door, client):
    for names in (("Ana", "Neuve"), ("Tom", "<b>Neuf"), ("Léa", "Exemple"), ("Bis", "Deux"), ("bis", "deux")):
        door.ask(*names)
    assert "5 requests to join" in client.get(reverse("admin:club", args=[desk.league.club_id])).text
    page = Page(client, reverse("admin:league_joining", args=[desk.league.pk]))
    assert (door.link["url"] in page.text, "<b>Neuf" in page.text) == (True, False)
    stale, page = page, page.press("Approve the 2 plain ones")
    assert ("2 requests approved." in page.text, "Another request has this name" in page.text) == (True, True)
    page.press("This is Léa Exemple")
    stale.press("Add as a new member")
    assert [each["first_name"] for each in door.waiting()] == ["Bis", "bis"]
    assert (Member.objects.count(), desk.league.entries.count()) == (14, 3)
    assert "Make the link" in page.press("End this link", end="").text


@pytest.mark.django_db(transaction=True)
def test_a_phone_opens_on_the_requests_but_a_new_one_leaves_the_code_in_place(desk, door, browse):
    page = browse("league_joining", desk.league.pk, viewport={"width": 360, "height": 560})
    code, requests = page.locator(".qr"), page.locator(".requests")
    before = code.bounding_box()
    door.ask()
    assert (requests.bounding_box()["y"] > before["y"], code.bounding_box()) == (True, before)
    page.reload()
    assert requests.bounding_box()["y"] < code.bounding_box()["y"]
