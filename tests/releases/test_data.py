"""What a release stored opens whole.

Calls go through Django in this process: a server would see how old the game in play is, and abandon it.
"""

import csv
import hashlib
import io
import json
import re

import pytest
from django.core.management import call_command
from django.db import connection

from tests.releases import losses, offer
from tests.support.api import Caller, next_move

# These showed a surname to the public.
MENDED_NAMES = ("was 'Chevalier N.', and is 'C. N.'", "was 'MERCIER P.', and is 'M. P.'")
# The two stored tournaments take no online games until an organiser says so, by an upgrade step.
TOURNAMENTS_CLOSED = [f"leagues/.results[{place}].can_play was True, and is False" for place in (1, 2)]


def rows(content):
    text = content.decode("utf-8-sig")
    found = list(csv.DictReader(io.StringIO(text), delimiter=max(",;", key=text.partition("\n")[0].count)))
    assert found
    return found


def changed_answers(release, facts):
    tokens = {
        "answers": facts["reader_token"],
        "answers_to_the_key": facts.get("key"),
        "answers_to_anyone": None,
    }
    return [
        loss
        for file in release.glob("answers*.json")
        for route, old in json.loads(file.read_bytes()).items()
        for loss in losses.in_answer(old, Caller(token=tokens[file.stem]).get(route), route)
        if not loss.endswith(MENDED_NAMES) and loss not in TOURNAMENTS_CLOSED
    ]


def export(command, folder, name, **league):
    call_command(command, output=folder / name, **league)
    return (folder / name).read_bytes()


def test_its_migrations_are_unchanged(offered):
    digests = offered["migrations"]
    assert {name: hashlib.sha256((offer.ROOT / name).read_bytes()).hexdigest() for name in digests} == digests


def test_each_reader_gets_what_the_release_answered(old_data, release, facts):
    assert changed_answers(release, facts) == []


def test_a_change_in_the_stored_data_would_show(old_data, release, facts):
    with connection.cursor() as cursor:
        cursor.execute("UPDATE games_sheetline SET hearts = 11 WHERE hearts = 12")
    assert any(loss.endswith(".hearts was 12, and is 11") for loss in changed_answers(release, facts))


def test_the_exports_hold_what_they_held(organiser, release, facts, tmp_path):
    for name, path in facts["downloads"].items():
        if name.endswith(".csv"):
            old, new = rows((release / name).read_bytes()), rows(organiser.get(path).getvalue())
            assert list(losses.in_answer(old, new, name)) == []
    new = export("export_standings", tmp_path, "standings.json", club=facts["club"], league=facts["league"])
    assert (
        list(losses.in_answer(json.loads((release / "standings.json").read_bytes()), json.loads(new))) == []
    )


@pytest.mark.parametrize("name", ["results.csv", "results.xlsx"])
def test_its_exports_import_into_a_new_club(db, release, name, tmp_path):
    league = {"club": "Ailleurs", "league": "Reprise"}
    call_command("import_players", release / "members.csv", club=league["club"], create=True)
    call_command("import_results", release / name, create=True, **league)
    new = rows(export("export_results", tmp_path, "results.csv", **league))
    assert list(losses.in_answer(rows((release / "results.csv").read_bytes()), new)) == []


def test_its_exports_import_into_their_own_club_and_change_nothing(old_data, release, facts):
    call_command("import_players", release / "members.csv", club=facts["club"])
    call_command("import_results", release / "results.xlsx", club=facts["club"], league=facts["league"])
    assert changed_answers(release, facts) == []


def test_its_game_is_finished_with_the_old_tokens(old_data, facts):
    path, people = facts["game_in_play"]["path"], [Caller(token=t) for t in facts["game_in_play"]["tokens"]]
    view = people[0].get(path)
    assert view["status"] == "playing"
    while view["turn"]:
        person = people[view["turn"]["seat"]]
        route, body = next_move(person.get(path))
        view = person.post(path + route, body)
    assert (view["status"], len(view["scores"])) == ("finished", len(people))
    assert people[0].get(path + "replay/")["seed"] == view["deal"]["seed"]


def test_a_player_signs_in_with_the_old_password(old_data, facts):
    assert (
        Caller().sign_in("login", **facts["account"]).id
        == Caller(token=facts["reader_token"]).get("me/")["id"]
    )


def test_the_organiser_signs_in_and_a_printed_code_opens_its_sheet(organiser, facts):
    page = organiser.get(facts["printed_sheet"]["path"], follow=True)
    assert page.status_code == 200
    assert re.findall(r'name="player_\d" value="([^"]+)"', page.text) == facts["printed_sheet"]["names"]
