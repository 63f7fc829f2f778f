"""A merge against a league game's last move, in real threads, in each order."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection, connections, transaction

from games.errors import Refusal
from games.models import ScoreSheet
from games.services.clubs.merging import merge_members
from tests.support.league_games import MOVES_OF_THREE, go_online, play_moves, start_league_game

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE_SECONDS = 60


@pytest.fixture
def last_move(league, members):
    game = play_moves(start_league_game(league, members[:3]), MOVES_OF_THREE - 1)
    return partial(play_moves, game, 1)


def overlap(first, second):
    """`first` commits only once `second` waits for one of its locks."""

    def in_a_thread():
        try:
            second()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as threads:
        with transaction.atomic():
            first()
            waiting, deadline = threads.submit(in_a_thread), time.monotonic() + PATIENCE_SECONDS
            while not someone_waits():
                assert not waiting.done()
                assert time.monotonic() < deadline
                time.sleep(0.01)
        waiting.result()


def someone_waits():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.fetchone() is not None


def seated():
    return [line.member for line in ScoreSheet.objects.get().lines.all()]


@pytest.mark.parametrize("kept_is_online", [False, True])
@pytest.mark.parametrize("merge_is_first", [False, True])
def test_the_game_goes_to_the_kept_member(last_move, members, merge_is_first, kept_is_online):
    if kept_is_online:
        go_online(members[3])
    merge = partial(merge_members, keep=members[3], duplicate=members[0], actor=None)
    overlap(*((merge, last_move) if merge_is_first else (last_move, merge)))
    assert seated() == [members[3], members[1], members[2]]


def test_two_opponents_are_not_merged_as_their_game_ends(last_move, members):
    with pytest.raises(Refusal, match="same table"):
        overlap(last_move, partial(merge_members, keep=members[1], duplicate=members[0], actor=None))
    assert seated() == members[:3]
