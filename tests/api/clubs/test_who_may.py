"""Each route of the club API, for its owner, another club and outsiders."""

import re

import pytest
from django.core.management import call_command

from games.api.urls import urlpatterns
from games.models import ClubKey
from games.services.accounts.credentials import create_guest, log_in
from games.services.clubs.keys import revoke_club_key
from games.services.clubs.leagues import publish_league
from tests.support.club_api import Desk, send
from tests.support.clubs import DAY, PASSWORD, make_organiser
from tests.support.league_games import everything_stored, go_online

OPEN_TO_READERS = ("", "standings/", "sheets/", "meetings/", f"meetings/{DAY}/")


def organisers_token(club, username):
    make_organiser(club, username)
    return log_in(username=username, password=PASSWORD, address="").token


def organisers_calls(desk):
    """From the list of routes, so that one added later is covered."""
    (ours,) = (part for part in urlpatterns if "clubs.urls" in str(getattr(part, "urlconf_name", "")))
    for route in ours.url_patterns:
        pattern = str(route.pattern)
        if "<id:id>" in pattern:
            owner = desk.league.club_id if pattern.startswith("clubs/") else desk.league.pk
            values = {"id": owner, "member": desk.ids[0], "date": DAY, "game": 1, "table": 1, "asked": 1}
            path = re.sub(r"<\w+:(\w+)>", lambda found, values=values: str(values[found[1]]), pattern)
            for method in route.callback.view_class().allowed_methods:
                if method != "HEAD" and not (
                    method == "GET" and path.removeprefix(desk.path) in OPEN_TO_READERS
                ):
                    yield method, path


@pytest.mark.parametrize("is_published", [False, True])
def test_only_the_clubs_organisers_and_key_get_past_and_the_others_change_nothing(desk, is_published):
    desk.at_meeting("draw", members=desk.ids, games=1)
    publish_league(league=desk.league, published=is_published, actor=None)
    other, unseen = Desk("Les Boucs", 3), 403 if is_published else 404
    callers = [
        (other.key, unseen),
        (organisers_token(other.league.club, "marc"), unseen),
        (create_guest(name="Stranger", address="").token, unseen),
        (go_online(desk.members[0]).token, 403),
        ("club.wrong", 401),
        (None, 401),
    ]
    calls, owners = list(organisers_calls(desk)), (desk.key, organisers_token(desk.league.club, "odile"))
    before = everything_stored()
    assert len(calls) == 24
    for method, path in calls:
        body = None if method == "GET" else {"no such field": 1}
        for token, status in callers:
            expected = 404 if path.endswith("teams/") and not token and not is_published else status
            assert send(token, method, path, body).status_code == expected, (method, path, status)
        assert {send(token, method, path, body).status_code for token in owners} == {400 if body else 200}, (
            path
        )
    assert everything_stored() == before


def test_another_clubs_member_is_no_member_here(desk):
    theirs = Desk("Les Boucs", 3).ids
    assert desk.code("PATCH", f"entries/{theirs[0]}/", {"team": "A"}) == "not_found"
    assert desk.refusal("draw", members=theirs, games=1) == "invalid_request"
    assert send(desk.key, "PATCH", f"clubs/{desk.league.club_id}/members/{theirs[0]}/", {}).status_code == 404


def test_a_key_cannot_play_and_ends_when_revoked(desk, capsys):
    call_command("club_key", club="Les Boucs", create=True)
    key = capsys.readouterr().out.splitlines()[-1]
    assert [club["name"] for club in send(key, "GET", "clubs/").json()["results"]] == ["Les Boucs"]
    assert send(key, "POST", "games/", {"size": 3}).status_code == 401
    assert key not in str(everything_stored())
    revoke_club_key(key=ClubKey.objects.get(name="API"), actor=None)
    assert send(key, "GET", "clubs/").status_code == 401


def test_names_entries_and_pads_are_shown_to_whom_they_should_be(desk):
    desk.qualify_in_order()
    desk.ok("PATCH", f"entries/{desk.ids[0]}/", {"team": "Famille Exemple", "categories": ["Junior"]})
    desk.ok("PATCH", "", {"published": True})
    desk.at_meeting("stages", name="Finale", top=4)
    odile = organisers_token(desk.league.club, "odile")
    finalist, beaten = (go_online(desk.members[index]).token for index in (1, 11))

    def shown(token):
        line = send(token, "GET", f"{desk.path}standings/").json()["results"][0]
        final = send(token, "GET", f"{desk.path}meetings/{DAY}/").json()["tables"][-1]
        filtered = send(token, "GET", f"{desk.path}standings/?category=Junior").status_code
        return (
            line["player"]["name"],
            final["lines"][0]["member"]["name"],
            line["team"],
            bool(final["pad"]),
            filtered,
        )

    assert shown(desk.key) == ("Léa Exemple", "Léa Exemple", "Famille Exemple", True, 200)
    assert shown(odile) == ("Léa E.", "Léa Exemple", "Famille Exemple", True, 200)
    assert shown(finalist) == ("Léa E.", "Léa E.", None, True, 403)
    assert shown(beaten) == ("Léa E.", "Léa E.", None, False, 403)
    assert shown(None) == ("Léa E.", "Léa E.", None, False, 401)
    desk.ok("PATCH", "", {"public_entries": True})
    assert shown(None) == ("Léa E.", "Léa E.", "Famille Exemple", False, 200)
    assert [own["id"] for own in send(finalist, "GET", "me/").json()["memberships"]] == [desk.ids[1]]


def test_each_post_is_safe_to_send_again_with_its_key(desk):
    club = f"clubs/{desk.league.club_id}/"
    calls = [
        (f"{club}members/", {"name": "Ana Nouvelle", "active": False}),
        (f"{club}leagues/", {"name": "Open", "kind": "tournament", "pads": "trust"}),
        (f"{desk.path}meetings/{DAY}/draw/", {"members": desk.ids, "games": 2}),
        (f"{desk.path}sheets/{DAY}/2/1/void/", {"version": 1}),
    ]
    for number, (path, body) in enumerate(calls):
        first = send(desk.key, "POST", path, body, Idempotency_Key=str(number))
        stored, again = everything_stored(), send(desk.key, "POST", path, body, Idempotency_Key=str(number))
        assert first.status_code < 300, first.text
        assert (again.status_code, again.json(), everything_stored()) == (
            first.status_code,
            first.json(),
            stored,
        )
    assert send(desk.key, "POST", *calls[0], Idempotency_Key="1").status_code == 422


def test_a_league_is_changed_whole_or_not_at_all(desk):
    scales = {str(size): list(range(size, 0, -1)) for size in range(3, 7)}
    assert desk.code("PATCH", "", {"name": "Coupe", "team_size": 0}) == "invalid_request"
    assert desk.code("PATCH", "", {"points_by_place": scales}) == "invalid_request"
    changed = desk.ok("PATCH", "", {"scoring": "custom", "points_by_place": scales, "closed": True})
    assert (changed["name"], changed["points_by_place"], changed["closed"]) == ("Saison 2026", scales, True)
    assert desk.code("PATCH", "", {"scoring": "hearts"}) == "league_closed"
    assert desk.ok("PATCH", "", {"scoring": "hearts", "closed": False})["scoring"] == "hearts"
    assert desk.ok("PATCH", "", {"points_by_place": scales})["scoring"] == "hearts"  # as it was read
