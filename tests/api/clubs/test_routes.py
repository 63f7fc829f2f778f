from datetime import timedelta

import pytest
from django.utils import timezone

from games.api.accounts.stats import Stats
from games.api.paging import cursor_at
from games.models import ClaimCode, Club, Player
from games.rules.sheets import from_bets
from games.services.accounts.credentials import create_guest, log_in
from games.services.clubs.claims import make_claim_code
from games.services.clubs.leagues import create_league, publish_league
from games.services.clubs.locks import lock_club
from games.services.clubs.members import MemberEntry, add_member
from games.services.clubs.sheets import void_sheet
from tests.support.clubs import DAY, PASSWORD, make_league, make_organiser, make_sheet
from tests.support.league_games import ADDRESS, go_online

WITH_BETS = from_bets([[(61, None)], [(1, 10)], [(0, 0)]], [[70], [4], [9]])


@pytest.fixture
def call(client, db):
    def send(route, person=None, **body):
        headers = {"Authorization": f"Bearer {person.token}"} if person else {}
        url = route if route.startswith("http") else f"/api/v1/{route}"
        return (
            client.post(url, body, "application/json", headers=headers)
            if body
            else client.get(url, headers=headers)
        )

    return send


@pytest.fixture
def published(db):
    league, members = make_league()
    publish_league(league=league, published=True, actor=None)
    return league, members


def guest():
    return create_guest(name="Guest", address=ADDRESS)


def every_page(call, route):
    results = []
    while route:
        page = call(route).json()
        results, route = results + page["results"], page["next"]
    return results


def test_a_private_league_is_for_its_members_and_organisers_alone(call):
    league, members = make_league()
    make_organiser(league.club)
    member, organiser = go_online(members[0]), log_in(username="odile", password=PASSWORD, address=ADDRESS)
    outsider = go_online(make_league("Les Boucs")[1][0])
    for person, sees in ((member, True), (organiser, True), (outsider, False), (None, False)):
        listed = {found["id"]: found["can_play"] for found in call("leagues/", person).json()["results"]}
        assert listed.get(str(league.pk)) == (person is member if sees else None)
        for route in ("", "standings/", "sheets/"):
            assert call(f"leagues/{league.pk}/{route}", person).status_code == (200 if sees else 404)


def test_published_standings_need_no_token_and_show_short_names_unless_the_club_chooses(call, published):
    league, members = published
    make_sheet(league, members[:4], [17, 9, 9, 0])
    first, *_, last = call(f"leagues/{league.pk}/standings").json()["results"]
    assert first.pop("rating") > last["rating"]
    assert first == {
        "rank": 1,
        "player": {"id": str(members[0].player_id), "name": "Léa E."},
        **{"points": 100, "games": 1, "wins": 1, "hearts": 17, "hearts_per_round": 4.25},
        **{
            "member": {"id": str(members[0].pk)},
            "stage": None,
            "tie_break": None,
            "categories": [],
            "team": None,
        },
    }
    Club.objects.update(full_names=True)
    lock_club(league.club_id)
    assert call(f"leagues/{league.pk}/standings/").json()["results"][0]["player"]["name"] == "Léa Exemple"


def test_a_sheet_shows_its_detail_and_never_names_a_visitor(call, published):
    league, members = published
    Club.objects.update(full_names=True)
    visitor = add_member(club=league.club, entry=MemberEntry("Anne Passante", is_visitor=True))
    make_sheet(league, [visitor, *members[:2]], WITH_BETS)
    (sheet,) = call(f"leagues/{league.pk}/sheets/").json()["results"]
    assert sheet["lines"][0] == {
        "player": {"id": str(visitor.pk), "name": "Visitor"},
        **{"visitor": True, "hearts": 5, "rank": 1, "points": 100, "round_hearts": [5]},
        **{"bets": [{"low": 61, "high": None}], "goats": [70], "server_moves": None, "forfeit": False},
    }


def test_lists_go_newest_first_by_cursor_and_leave_out_sheets_that_do_not_count(call, published):
    league, members = published
    places = [(DAY + timedelta(days), game, table) for days in (0, 7) for game in (1, 2) for table in (1, 2)]
    for day, game, table in places:
        make_sheet(league, members[:3], [9, 5, 0], day=day, game=game, table=table)
    make_sheet(league, members[:3], None, game=3)
    void_sheet(sheet=make_sheet(league, members[:3], [9, 5, 0], game=4), actor=None)
    sheets = every_page(call, f"leagues/{league.pk}/sheets/?limit=3")
    assert [(s["date"], s["game"], s["table"]) for s in sheets] == [
        (str(d), g, t) for d, g, t in reversed(places)
    ]
    for name in "AB":
        publish_league(league=create_league(club=league.club, name=name), published=True, actor=None)
    assert [found["name"] for found in every_page(call, "leagues/?limit=1")] == ["B", "A", league.name]


@pytest.mark.parametrize(
    "cursor", ["x", cursor_at(DAY, "a", 1, "b"), cursor_at("0001-01-01T00:00+23:00", "0" * 32)]
)
def test_a_forged_cursor_is_a_400(call, published, cursor):
    for route in ("leagues/", f"leagues/{published[0].pk}/sheets/"):
        assert call(f"{route}?cursor={cursor}").json()["code"] == "invalid_request"


def test_a_code_joins_one_player_to_a_member_and_their_games(call, published):
    league, members = published
    make_sheet(league, members[:3], WITH_BETS)
    lea, code = guest(), make_claim_code(member=members[0])
    assert call("me/claim/", lea, code=code.lower().replace("-", " ")).json()["name"] == "Léa Exemple"
    assert call("me/claim/", guest(), code=code).status_code == 404
    stats = call("me/stats/", lea).json()
    assert (stats["games"], stats["wins"]) == (1, 1)
    assert {bet["width"]: bet["share"] for bet in stats["bets"] if bet["placed"]} == {"top": 1}
    assert call(f"leagues/{league.pk}/standings/", lea).json()["results"][0]["player"]["id"] == str(
        lea.player.pk
    )
    assert Player.objects.get(pk=lea.player.pk).has_sat


def test_a_player_is_one_member_in_each_club_and_a_refused_code_stays_good(call, published):
    members = published[1]
    code = make_claim_code(member=members[1])
    assert call("me/claim/", go_online(members[0]), code=code).json()["code"] == "already_member"
    assert call("me/claim/", guest(), code=code).status_code == 200


def test_codes_expire_and_guesses_are_limited(call, published, settings):
    settings.KILLBIQUE_RATE_LIMITS, settings.KILLBIQUE_MAX_WRONG_CODES = True, 2
    person, code = guest(), make_claim_code(member=published[1][0])
    ClaimCode.objects.update(expires_at=timezone.now())
    assert [call("me/claim/", person, code=code).status_code for _ in range(3)] == [404, 404, 429]


def test_stats_have_exactly_the_fields_of_their_shape(call, published):
    league, members = published
    make_sheet(league, members[:3], WITH_BETS)
    lea = guest()
    call("me/claim/", lea, code=make_claim_code(member=members[0]))
    answer = call("me/stats/", lea)
    assert Stats(answer.json()).data == answer.json()
