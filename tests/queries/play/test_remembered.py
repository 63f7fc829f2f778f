"""A game that this process holds is used again only while it is the stored one."""

from datetime import UTC, datetime
from uuid import UUID

import pytest
from django.db import transaction

from games.models import Game
from games.queries.play import remembered
from games.queries.play.snapshots import caller_and_snapshot, load_snapshot
from tests.support.api import OnlineGame, refusal
from tests.support.clubs import make_league
from tests.support.league_games import play_moves, start_league_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    started = OnlineGame(4).start()
    started.play(6)
    return started


def loaded(game):
    return caller_and_snapshot(game.host.token, UUID(game.id))[1]


def test_the_game_of_the_last_move_is_used_again(game):
    held = remembered.recall(UUID(game.id)).game
    assert loaded(game) is held
    assert held == load_snapshot(held.id)


def moved_elsewhere(game):
    before = loaded(game)
    game.play(1)
    remembered.remember(before)


def rolled_back_then_played_otherwise(game):
    with transaction.atomic():
        person, route, body = game.pending_move(min)
        person.post(route, body)
        lost = loaded(game)
        transaction.set_rollback(True)
    person, route, body = game.pending_move(max)
    assert person.post(route, body)["version"] == lost.version
    remembered.remember(lost)


def claimed_by_a_runner(game):
    Game.objects.update(due_at=datetime(2030, 1, 1, tzinfo=UTC))


def renamed(game):
    game.people[1].send("PATCH", "me/", {"name": "Other"})


def erased(game):
    game.people[1].send("DELETE", "me/")


@pytest.mark.parametrize(
    "happen", [moved_elsewhere, rolled_back_then_played_otherwise, claimed_by_a_runner, renamed, erased]
)
def test_a_game_that_has_changed_is_read_again(game, happen):
    happen(game)
    assert remembered.recall(UUID(game.id)).game != load_snapshot(UUID(game.id))
    assert loaded(game) == load_snapshot(UUID(game.id))


def test_the_token_is_still_checked(game):
    game.host.post("auth/logout/")
    assert refusal(game.host.send("GET", game.path)) == (401, "not_authenticated")


def test_a_leagues_game_is_never_held():
    league, members = make_league()
    assert remembered.recall(play_moves(start_league_game(league, members[:3]), 2).id) is None


def test_only_so_many_are_held(game, monkeypatch):
    monkeypatch.setattr(remembered, "MOST_GAMES", 1)
    OnlineGame(3).start().play(1)
    assert remembered.recall(UUID(game.id)) is None
