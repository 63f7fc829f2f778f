"""Polls that share a statement."""

import asyncio
from uuid import UUID, uuid4

import pytest
from django.db import OperationalError

from games.queries.play.polls import Poll, current_etags
from killbique_site.http.polls import Polls
from tests.support.api import Table, guest

GAME = uuid4()


@pytest.mark.django_db
def test_each_poll_of_a_statement_gets_its_own_callers_tag(django_assert_num_queries):
    public, private, stranger = Table(3, visibility="public").start(), Table(3).start(), guest("Stranger")
    seen = [(table, person) for table in (public, private) for person in table.people] + [(public, stranger)]
    tags = {
        Poll(UUID(table.id), person.token): person.send("GET", table.path).headers["ETag"]
        for table, person in seen
    }
    refused = [
        Poll(UUID(private.id), stranger.token),
        Poll(UUID(public.id), 'x", {NULL}'),
        Poll(uuid4(), stranger.token),
    ]
    with django_assert_num_queries(1):
        assert current_etags([refused[0], *tags, *refused[1:]]) == tags


class Database:
    """Each statement ends when the test says."""

    def __init__(self):
        self.statements = asyncio.Queue()
        self.polls = Polls(self._run)

    async def _run(self, job):
        outcome = asyncio.get_running_loop().create_future()
        self.statements.put_nowait((job.args[0], outcome))
        return await outcome

    def poll(self, token):
        environ = {
            "REQUEST_METHOD": "GET",
            "PATH_INFO": f"/api/v1/games/{GAME}/",
            "HTTP_AUTHORIZATION": f"Bearer {token}",
            "HTTP_IF_NONE_MATCH": '"1"',
        }
        return asyncio.create_task(self.polls.unchanged(environ))


def run(scenario):
    asyncio.run(asyncio.wait_for(scenario(Database()), 30))


def test_polls_that_arrive_during_a_statement_share_the_next_and_see_what_it_missed():
    async def scenario(database):
        early = database.poll("ann")
        _asked, first = await database.statements.get()
        late = [database.poll(token) for token in ("ann", "bob")]
        await asyncio.sleep(0.01)
        assert database.statements.empty()

        first.set_result({Poll(GAME, "ann"): '"1"'})
        asked, second = await database.statements.get()
        assert sorted(poll.token for poll in asked) == ["ann", "bob"]
        second.set_result({Poll(GAME, "ann"): '"2"', Poll(GAME, "bob"): '"1"'})
        assert [answer and answer.status for answer in await asyncio.gather(early, *late)] == [304, None, 304]

    run(scenario)


def test_a_failed_statement_fails_its_own_polls_and_no_later_one():
    async def scenario(database):
        failing = [database.poll(token) for token in ("ann", "bob")]
        _asked, first = await database.statements.get()
        later = database.poll("ann")
        first.set_exception(error := OperationalError())
        assert await asyncio.gather(*failing, return_exceptions=True) == [error, error]
        _asked, second = await database.statements.get()
        second.set_result({Poll(GAME, "ann"): '"1"'})
        assert (await later).status == 304

    run(scenario)


def test_a_poll_that_is_given_up_takes_no_other_with_it():
    async def scenario(database):
        given_up, kept = database.poll("ann"), database.poll("bob")
        _asked, statement = await database.statements.get()
        given_up.cancel()
        await asyncio.wait([given_up])
        statement.set_result({Poll(GAME, "bob"): '"1"'})
        assert (await kept).status == 304

    run(scenario)
