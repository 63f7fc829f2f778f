"""What readers share is worked out once, and again after any write that they could see."""

import time
from contextvars import copy_context

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.queries.clubs import revisions
from games.queries.clubs.revisions import Revision
from games.services.accounts.signals import player_erased
from games.services.clubs.leagues import create_league, publish_league
from games.services.clubs.members import MemberEntry, change_member
from tests.support.club_api import Desk, send
from tests.support.clubs import make_league, make_sheet

pytestmark = pytest.mark.django_db


def is_worked_out(league, subject="page", size=1, asked_at=None):
    calls = []
    during_a_read = copy_context()
    during_a_read.run(revisions.asked_at.set, asked_at)
    during_a_read.run(Revision, league.pk).once(subject, lambda: calls.append(1) or bytes(size))
    return bool(calls)


def test_any_write_in_the_club_and_none_elsewhere_makes_a_new_revision():
    (league, members), (far, far_members) = make_league(), make_league(club_name="Far")
    sibling = create_league(club=league.club, name="Cup")
    assert [is_worked_out(league), is_worked_out(league)] == [True, False]
    make_sheet(far, far_members[:3], [9, 2, 0])
    assert not is_worked_out(league)
    for write in (
        lambda: make_sheet(sibling, members[:3], [9, 2, 0]),  # it moves the ratings
        lambda: change_member(member=members[0], entry=MemberEntry("New Name"), actor=None),
        lambda: player_erased.send(None, player=members[1].player),
    ):
        write()
        assert [is_worked_out(league), is_worked_out(league)] == [True, False]


def test_a_pads_draft_makes_no_new_revision_and_its_report_does():
    desk = Desk()
    tables = desk.at_meeting("draw", members=desk.ids, games=1)
    pad = f"pads/{tables[0]['pad']}/"
    for done in (False, True):
        is_worked_out(desk.league)
        table = send(None, "GET", pad).json()
        lines = [{"hearts": 4} for _line in table["lines"]]
        assert (
            send(None, "PUT", pad, {"lines": lines, "version": table["version"], "done": done}).status_code
            == 200
        )
        assert is_worked_out(desk.league) == done


def test_a_reader_who_queued_before_a_save_shares_the_revision_and_one_who_came_after_does_not():
    league, members = make_league()
    queued_at = time.monotonic()
    assert is_worked_out(league)
    make_sheet(league, members[:3], [9, 2, 0])
    assert not is_worked_out(league, asked_at=queued_at)
    assert is_worked_out(league, asked_at=time.monotonic())


def test_the_least_recently_read_is_forgotten_first():
    league, size = make_league()[0], revisions.KEPT_BYTES * 2 // 5
    read = [is_worked_out(league, subject, size) for subject in "abacab"]
    assert read == [True, True, False, True, False, True]


@pytest.mark.parametrize("route", ["/api/v1/leagues/{}/standings/", "/leagues/{}/", "/leagues/{}/race/"])
def test_a_second_reader_reads_no_sheet_and_a_save_shows_at_once(client, route):
    league, members = make_league()
    publish_league(league=league, published=True, actor=None)
    make_sheet(league, members[:3], [9, 2, 0])
    address = route.format(league.pk)
    known = {"If-None-Match": client.get(address)["ETag"]}
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address, headers=known).status_code == 304
    assert not any("sheet" in query["sql"] for query in queries)
    make_sheet(league, members[2:5], [9, 2, 0], game=2)
    assert client.get(address, headers=known).status_code == 200
    publish_league(league=league, published=False, actor=None)
    assert client.get(address).status_code == 404
