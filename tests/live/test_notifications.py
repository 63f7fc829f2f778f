"""How hints are grouped on their way to the other processes."""

import asyncio
from uuid import uuid4

import psycopg
import pytest
from django.db import connection

from games.live import notifications
from games.live.freezes import FreezeWatch
from games.services.common.notify import CHANNEL

pytestmark = pytest.mark.django_db


def heard(words, monkeypatch, *, during_first_statement):
    """The words of each notification, until all of `words` and "late" have come."""
    speaker = notifications.Notifications(on_word=print, on_connect=print, watch=FreezeWatch())
    execute, statements = psycopg.AsyncConnection.execute, []

    async def watched(self, query, *values):
        if "pg_notify" in query:
            statements.append(query)
            if len(statements) == 1:
                during_first_statement(speaker)
        return await execute(self, query, *values)

    async def scenario():
        async with await notifications._connect("test") as listener:
            await listener.execute(f"LISTEN {CHANNEL}")
            for word in words:
                speaker.send(word)
            speaking, groups = asyncio.create_task(speaker.speak()), []
            while not {*words, "late"} <= set().union(*groups):
                async for notification in listener.notifies(stop_after=1):
                    groups.append(set(notification.payload.split()[1:]))
            speaking.cancel()
            return groups

    connection.ensure_connection()
    monkeypatch.setattr(psycopg.AsyncConnection, "execute", watched)
    return asyncio.run(asyncio.wait_for(scenario(), 30))


def test_a_word_that_comes_during_a_notification_waits_to_share_the_next(monkeypatch):
    def two_more(speaker):
        speaker.send("late")
        asyncio.get_running_loop().call_later(0.3, speaker.send, "later")

    monkeypatch.setattr(notifications, "PAUSE_SECONDS_A_WORD", 0.5)
    monkeypatch.setattr(notifications, "LONGEST_PAUSE_SECONDS", 0.5)
    assert heard(["first"], monkeypatch, during_first_statement=two_more) == [{"first"}, {"late", "later"}]


def test_no_word_is_lost_when_a_notification_fails_or_they_are_too_many_for_one(monkeypatch):
    def fail(speaker):
        speaker.send("late")
        raise psycopg.OperationalError

    words = [str(uuid4()) for _game in range(450)]
    groups = heard(words, monkeypatch, during_first_statement=fail)
    assert ([len(group) for group in groups], set().union(*groups)) == ([200, 200, 51], {*words, "late"})
