"""The coach's process, on a real server."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings

from tests.support.api import OnlineGame, ok
from tests.support.servers import Server, is_alive
from tests.support.waiting import wait_for


@pytest.fixture(scope="module")
def own_server(postgres):
    with Server(postgres.new_database()) as running:
        yield running


def alone_with_bots(server):
    return OnlineGame(1, server, bots=["easy"] * 2).start()


def hint(game):
    def answered():
        answer = game.host.send("GET", game.path + "hint/")
        return answer.status_code != 503 and answer

    return ok(wait_for(answered, "a hint"))


def coach_of(server):
    hint(alone_with_bots(server))
    [coach] = server.worker_processes()[0].children()
    return coach


def test_while_the_coach_is_held_up_hints_and_reviews_wait_and_moves_do_not(own_server):
    coach = coach_of(own_server)
    assert coach.nice() > coach.parent().nice()
    asking = [alone_with_bots(own_server) for _ in range(settings.KILLBIQUE_THREADS["api"] + 1)]
    playing = OnlineGame(3, own_server).start()
    coach.suspend()
    with ThreadPoolExecutor(len(asking)) as threads:
        try:
            hints = [threads.submit(hint, game) for game in asking]
            playing.play(6)
            for person in playing.people:
                person.post(playing.path + "leave/")
            review = playing.host.send("GET", playing.path + "review/")
            assert (review.status_code, review.headers["Retry-After"]) == (202, "1")
            assert not any(each.done() for each in hints)
        finally:
            coach.resume()
    assert [each.result()["turn"] for each in hints] == [1] * len(asking)
    wait_for(lambda: playing.host.send("GET", playing.path + "review/").status_code == 200, "the review")


def test_a_coach_that_is_killed_is_replaced(own_server):
    coach = coach_of(own_server)
    coach.kill()
    assert coach_of(own_server).pid != coach.pid


def test_every_worker_gives_the_same_hint_and_takes_its_coach_with_it(own_server, start_server):
    other, game = start_server(own_server.database_url), alone_with_bots(own_server)
    first, game.host = hint(game), game.host.on(other)
    assert hint(game) == first
    [coach] = other.worker_processes()[0].children()
    coach.parent().kill()
    wait_for(lambda: not is_alive(coach), "the coach to end")
