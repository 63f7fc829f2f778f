"""The tournaments, pads, keys and invitations that a release stored still work. 1.0.0 had none."""

import json

import pytest
from django.core.management import call_command

from games.models import Club, League, Member
from games.queries.clubs.standings import league_standings
from tests.releases.conftest import FOLDERS
from tests.support.api import Caller, guest, ok, refusal

WITH_PADS = [folder for folder in FOLDERS if "pads" in json.loads((folder / "facts.json").read_bytes())]


@pytest.fixture(scope="module", params=WITH_PADS, ids=lambda folder: folder.name)
def release(request):
    return request.param


def test_a_printed_pad_goes_on_from_its_draft_and_the_key_approves_both_reports(old_data, facts, client):
    pads, key, phone = facts["pads"], Caller(token=facts["key"]), Caller()
    page, code = facts["printed_pads"][0].split("#")
    assert client.get(page).status_code == 200
    draft = phone.get(f"pads/{code}/")
    lines = [{"round_hearts": [line["round_hearts"][0], 2]} for line in draft["lines"]]
    ok(phone.send("PUT", f"pads/{code}/", {"lines": lines, "version": draft["version"], "done": True}))
    for table in key.get(f"{pads['league']}meetings/{pads['date']}/")["tables"]:
        place = f"{pads['league']}sheets/{pads['date']}/1/{table['table']}/"
        key.post(place + "approve/", {"version": table["version"]})
    hearts = [line["hearts"] for line in key.get(pads["league"] + "standings/")["results"]]
    assert sorted(hearts) == sorted([4, 2, 5, 7, 9, 5, 2, 0])


def test_the_printed_seating_opens_for_the_room(old_data, facts, client):
    page = client.get(facts["printed_seating"], follow=True)
    assert (page.status_code, "Léa E." in page.text) == (200, True)


def test_a_revoked_key_stays_revoked(old_data, facts):
    assert refusal(Caller(token=facts["revoked_key"]).send("GET", "clubs/"))[0] == 401


def test_an_invited_player_keeps_their_phone_and_takes_their_seat(old_data, facts):
    friend, path = Caller(token=facts["game_invitation"]["token"]), facts["game_invitation"]["path"]
    assert [device["push_token"] for device in friend.get("me/export/")["devices"]] == ["made up"]
    assert [f"games/{game['id']}/" for game in friend.get("games/?invited=true")["results"]] == [path]
    assert friend.post(path + "join/", {})["you"]["seat"] == 1


def test_an_invited_organiser_joins_and_a_member_claims_their_name(old_data, facts, client):
    password = "five goats in a boat"
    client.post(facts["organiser_invitation"], {"username": "bruno", "password": password, "again": password})
    assert Club.objects.get(organisers__username="bruno").name == facts["club"]
    hugo = guest("Hugo")
    hugo.post("me/claim/", {"code": facts["claim_code"]})
    assert Member.objects.get(player=hugo.id).name == "Hugo Modèle"


def test_its_tournament_s_export_gives_the_same_ranking_in_a_new_club(old_data, release, facts):
    call_command(
        "import_results", release / "tournament.xlsx", club="Ailleurs", league="Reprise", create=True
    )
    old, new = (
        [(line.rank, str(line.member), line.points) for line in league_standings(league)]
        for league in (League.objects.get(name=facts["tournament"]), League.objects.get(name="Reprise"))
    )
    assert (len(new), new) == (8, old)
