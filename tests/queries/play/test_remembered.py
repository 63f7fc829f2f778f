"""A game that this process holds is used again only while it is the stored one."""

from datetime import UTC, datetime
from uuid import UUID

import pytest
from django.db import transaction

from games.models import Game
from games.queries.play import remembered
from games.queries.play.snapshots import caller_and_snapshot, load_snapshot
from tests.support.api import Table, refusal
from tests.support.clubs import make_league
from tests.support.league_games import play_moves, start_league_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    started = Table(4).start()
    started.play(6)
    return started


def loaded(table):
    return caller_and_snapshot(table.host.token, UUID(table.id))[1]


def test_the_game_of_the_last_move_is_used_again(table):
    held = remembered.recall(UUID(table.id)).table
    assert loaded(table) is held
    assert held == load_snapshot(held.id)


def moved_elsewhere(table):
    before = loaded(table)
    table.play(1)
    remembered.remember(before)


def rolled_back_then_played_otherwise(table):
    with transaction.atomic():
        person, route, body = table.pending_move(min)
        person.post(route, body)
        lost = loaded(table)
        transaction.set_rollback(True)
    person, route, body = table.pending_move(max)
    assert person.post(route, body)["version"] == lost.version
    remembered.remember(lost)


def claimed_by_a_runner(table):
    Game.objects.update(due_at=datetime(2030, 1, 1, tzinfo=UTC))


def renamed(table):
    table.people[1].send("PATCH", "me/", {"name": "Other"})


def erased(table):
    table.people[1].send("DELETE", "me/")


@pytest.mark.parametrize(
    "happen", [moved_elsewhere, rolled_back_then_played_otherwise, claimed_by_a_runner, renamed, erased]
)
def test_a_game_that_has_changed_is_read_again(table, happen):
    happen(table)
    assert remembered.recall(UUID(table.id)).table != load_snapshot(UUID(table.id))
    assert loaded(table) == load_snapshot(UUID(table.id))


def test_the_token_is_still_checked(table):
    table.host.post("auth/logout/")
    assert refusal(table.host.send("GET", table.path)) == (401, "not_authenticated")


def test_a_leagues_game_is_never_held():
    league, members = make_league()
    assert remembered.recall(play_moves(start_league_game(league, members[:3]), 2).id) is None


def test_only_so_many_are_held(table, monkeypatch):
    monkeypatch.setattr(remembered, "MOST_GAMES", 1)
    Table(3).start().play(1)
    assert remembered.recall(UUID(table.id)) is None
