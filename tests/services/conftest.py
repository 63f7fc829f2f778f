from datetime import timedelta

import pytest
from django.utils import timezone

from games.services.play import clocks, pulse


class Time:
    """A clock that moves only when told to, and a runner that takes one look at a time.

    It replaces `timezone.now`, which `database_now` gives in a process that doesn't serve.
    """

    def __init__(self):
        self.now = timezone.now().replace(microsecond=0)
        self.outage_ended_at = None

    def pulse(self, **span):
        self.skip(**span)
        self.outage_ended_at = pulse.keep_pulse()
        self.run()

    def skip(self, **span):
        self.now += timedelta(**span)

    def run(self, **span):
        self.skip(**span)
        for game_id in clocks.claim_due_games(limit=100).due_since:
            clocks.run_game(game_id=game_id, outage_ended_at=self.outage_ended_at)


@pytest.fixture
def time(db, monkeypatch):
    time = Time()
    monkeypatch.setattr(timezone, "now", lambda: time.now)
    return time
