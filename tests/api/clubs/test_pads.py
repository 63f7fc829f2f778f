from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F

from games.models import AuditEntry, Pad
from tests.support.club_api import send
from tests.support.clubs import DAY

TOTALS = [{"hearts": hearts} for hearts in (9, 5, 2, 0)]
APPROVE = f"sheets/{DAY}/1/1/approve/"


@pytest.fixture
def pad(desk):
    path = f"pads/{desk.at_meeting('draw', members=desk.ids[:4], games=1)[0]['pad']}/"

    def call(lines=None, version=1, done=False):
        if lines is None:
            return send(None, "GET", path)
        return send(None, "PUT", path, {"lines": lines, "version": version, "done": done})

    return call


def test_a_draft_counts_nowhere_and_a_report_counts_once_that_version_is_approved(desk, pad):
    desk.ok("PATCH", "", {"published": True})
    assert all(line["member"]["name"].endswith(" E.") for line in pad().json()["lines"])
    draft = pad([{"round_hearts": [2, None]}, {}, {}, {}]).json()
    assert (draft["status"], pad().json()["lines"][0]["round_hearts"]) == ("waiting", [2, None])
    report = pad(TOTALS, draft["version"], done=True).json()
    assert (report["status"], desk.standings()) == ("reported", {})
    assert send(None, "GET", f"{desk.path}meetings/{DAY}/").json()["tables"][0]["lines"][0]["hearts"] is None
    assert desk.refusal("stages", name="Finale", members=desk.ids[:3]) == "sheets_waiting"
    assert desk.refusal("draw", members=desk.ids, games=1, from_game=1) == "game_played"

    mended = pad(TOTALS[::-1], report["version"], done=True).json()
    assert desk.code("POST", APPROVE, {"version": report["version"]}) == "stale_sheet"
    for _again in range(2):
        assert desk.ok("POST", APPROVE, {"version": mended["version"]})["status"] == "filled"
    assert next(iter(desk.standings())) == desk.seats(mended)[3]
    assert desk.league.audit.get(action="sheet_entered").via == "pad"
    assert pad(TOTALS[::-1], report["version"], done=True).status_code == 200
    assert pad(TOTALS, pad().json()["version"], done=True).json()["code"] == "sheet_closed"


def test_two_phones_never_overwrite_each_other_in_silence(pad):
    first = pad([{"hearts": 9}, {}, {}, {}]).json()
    assert pad([{"hearts": 9}, {}, {}, {}]).json() == first
    assert pad([{}, {"hearts": 5}, {}, {}]).json()["code"] == "stale_sheet"


@pytest.mark.parametrize(
    ("lines", "done"),
    [
        ([{"hearts": 1}, {}, {}, {}], False),
        ([{"round_hearts": [5]}] * 3 + [{}], False),
        ([{"bets": [{"low": 3, "high": 9}]}, {}, {}, {}], False),
        (TOTALS[:3], False),
        ([*TOTALS[:3], {}], True),
    ],
)
def test_a_pad_refuses_what_the_rules_refuse(pad, lines, done):
    assert (pad(lines, done=done).status_code, pad().json()["version"]) == (400, 1)


def test_a_bet_can_be_laid_before_its_goats_are_known(pad):
    assert pad([{"bets": [{"low": 61}], "goats": [None]}, {"bets": [None]}, {}, {}]).status_code == 200


def test_a_trusted_report_counts_at_once(desk, pad):
    desk.ok("PATCH", "", {"pads": "trust"})
    assert [pad(TOTALS, done=True).json()["status"] for _again in range(2)] == ["filled"] * 2
    assert len(desk.standings()) == 4


@pytest.mark.parametrize(
    "end",
    [
        lambda desk: desk.ok("PATCH", "", {"pads": "off"}),
        lambda desk: desk.at_meeting("arrivals", member=desk.ids[4], from_game=1),
        lambda desk: desk.put(1, 1, {0: 2, 1: 2, 5: 2}),
        lambda desk: Pad.objects.update(drawn_at=F("drawn_at") - timedelta(days=3, hours=1)),
    ],
)
def test_a_code_ends(desk, pad, end):
    Pad.objects.update(drawn_at=F("drawn_at") - timedelta(days=1))
    assert pad().status_code == 200
    end(desk)
    assert (pad().status_code, pad(TOTALS).status_code) == (404, 404)


def test_wrong_codes_are_limited_without_shutting_the_hall_out(pad, settings):
    settings.KILLBIQUE_MAX_WRONG_CODES = 2
    assert [send(None, "GET", f"pads/{code}/").status_code for code in ("a", "%00", "c")] == [404, 404, 429]
    assert pad().status_code == 200


def test_a_pad_reports_only_so_often_and_its_last_report_stands(desk, pad, settings):
    settings.KILLBIQUE_MAX_PAD_REPORTS = 2
    assert pad(TOTALS, 1, True).status_code == pad(TOTALS[::-1], 2, True).status_code == 200
    refused = pad(TOTALS, 3, True)
    assert (refused.status_code, "organiser" in refused.json()["detail"]) == (429, True)
    assert AuditEntry.objects.filter(action=AuditEntry.Action.TABLE_REPORTED).count() == 2
    retried = pad(TOTALS[::-1], 2, True).json()
    assert (retried["status"], retried["lines"][0]["hearts"]) == ("reported", 0)


def test_tables_drawn_before_pads_existed_get_one(desk, pad):
    Pad.objects.all().delete()
    import_module("games.migrations.0011_pads_for_drawn_tables").give_drawn_tables_a_pad(apps, None)
    assert desk.tables()[0]["pad"]
