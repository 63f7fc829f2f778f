import asyncio
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from games.live import viewer as viewers
from games.services.play.streams import Subscription


def run(coroutine):
    # In a thread, since browser tests leave an event loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 60)).result()


async def flood(write, kilobytes):
    viewer = viewers.Viewer(Subscription(1, uuid4(), uuid4(), 0))
    pump = asyncio.create_task(viewer.pump(write))
    for _ in range(kilobytes):
        viewer.push(bytes(1024))
        await asyncio.sleep(0.0001)
    return viewer, pump


async def stalled(_messages):
    await asyncio.Event().wait()


def test_a_reader_that_stalls_is_dropped_once_its_backlog_is_full():
    async def scenario():
        _viewer, behind = await flood(stalled, 200)
        _viewer, too_far_behind = await flood(stalled, 300)
        return behind.done(), too_far_behind.done() and too_far_behind.exception()

    is_dropped, error = run(scenario())
    assert (is_dropped, type(error)) == (False, TimeoutError)


def test_a_reader_that_stalls_is_dropped_in_time_even_on_a_quiet_game(monkeypatch):
    monkeypatch.setattr(viewers, "STALL_SECONDS", 0.01)

    async def scenario():
        viewer, pump = await flood(stalled, 1)
        await asyncio.sleep(0.02)
        viewer.push(viewers.ping_message())
        with pytest.raises(TimeoutError):
            await pump
        assert viewer.is_lost

    run(scenario())


def test_a_reader_that_keeps_up_gets_everything():
    received = bytearray()

    async def reading(messages):
        received.extend(messages)

    async def scenario():
        viewer, pump = await flood(reading, 400)
        viewer.close()
        await pump

    run(scenario())
    assert len(received) == 400 * 1024
