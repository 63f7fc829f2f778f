"""A reader of Server-Sent Events."""

import json
import time
from contextlib import ExitStack
from typing import NamedTuple


class Message(NamedTuple):
    name: str | None
    id: int | None
    data: dict


class Stream(ExitStack):
    def __init__(self, caller, path, *, headers=None, **params):
        super().__init__()
        headers = caller.headers | {"Accept": "text/event-stream"} | (headers or {})
        self.answer = self.enter_context(
            caller.http.stream("GET", path + "stream/", headers=headers, params=params)
        )
        assert self.answer.status_code == 200, self.answer.read()
        self._lines = self.answer.iter_lines()
        self._deadline = time.monotonic() + 120
        self.seen = []

    def __iter__(self):
        return self

    def __next__(self):
        assert time.monotonic() < self._deadline, "Only pings came."
        fields = dict(line.split(": ", 1) for line in iter(lambda: next(self._lines), ""))
        if not fields:
            raise StopIteration
        message_id = int(fields["id"]) if "id" in fields else None
        self.seen.append(Message(fields.get("event"), message_id, json.loads(fields["data"])))
        return self.seen[-1]

    def state(self, condition=lambda view: True):
        """Reads up to the next view that meets the condition."""
        return next(message.data for message in self if message.name == "state" and condition(message.data))

    def state_at(self, version):
        return self.state(lambda view: view["version"] >= version)

    @property
    def events(self):
        return [message.data for message in self.seen if message.name is None]

    def rest(self):
        """Reads until the server closes the stream, and gives what came but pings."""
        return [message for message in self if message.name != "ping"]
