"""Guests who play a game on a real server, through nothing but the public API."""

import json
import random
import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

import httpx

Json = dict[str, Any]


class Caller:
    """Sends a request once, and expects it to succeed."""

    def __init__(self, url: str, **options: Any) -> None:
        self.http = httpx.Client(base_url=f"{url}/api/v1/", timeout=90, trust_env=False, **options)

    def send(self, request: httpx.Request) -> httpx.Response:
        return self.http.send(request)

    def call(self, path: str, token: str = "", body: Json | None = None) -> Json:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if body is not None and "turn" not in body:
            headers["Idempotency-Key"] = str(uuid.uuid4())
        answer = self.send(
            self.http.build_request("GET" if body is None else "POST", path, json=body, headers=headers)
        )
        assert answer.is_success, f"{path} {body}: {answer.status_code} {answer.text}"
        found: Json = answer.json()
        return found


@dataclass
class RemoteGame:
    caller: Caller
    tokens: dict[int, str]  # by seat
    view: Json
    answered: dict[int, tuple[int, Json]] = field(default_factory=dict)  # by turn: the seat and its move

    @classmethod
    def begin(cls, caller: Caller, *, people: int = 3, bots: int = 0) -> Self:
        host, *others = (
            caller.call("auth/guest/", body={"name": f"Guest {n}"})["token"] for n in range(people)
        )
        options = {"size": people + bots, "bots": ["easy"] * bots, "bot_pause_ms": 0}
        view = caller.call("games/", host, options)
        tokens = {0: host}
        for token in others:
            tokens[caller.call("games/join/", token, {"code": view["code"]})["you"]["seat"]] = token
        return cls(caller, tokens, caller.call(f"games/{view['id']}/start/", host, {}))

    @classmethod
    def seek(cls, caller: Caller) -> Self:
        """A slow and rated game of three. Nobody else may seek one meanwhile."""
        tokens = {}
        for number in range(3):
            token = caller.call("auth/guest/", body={"name": f"Seeker {number}"})["token"]
            view = caller.call("games/seek/", token, {"size": 3, "turn_seconds": 86400})
            tokens[view["you"]["seat"]] = token
        return cls(caller, tokens, view)

    @property
    def path(self) -> str:
        return f"games/{self.view['id']}/"

    def move(self, luck: random.Random) -> None:
        """One person's move, or a look at the table while a bot thinks."""
        seat = self.view["turn"]["seat"]
        if seat not in self.tokens:
            time.sleep(0.02)
        if seat != self.view["you"]["seat"]:
            self.view = self.caller.call(self.path, self.tokens.get(seat, self.tokens[0]))
        you = self.view["you"]
        if you["legal_bets"] or you["legal_cards"]:
            turn = self.view["turn"]["number"]
            move = luck.choice(you["legal_bets"] or [{"card": card} for card in you["legal_cards"]])
            route = "bets/" if you["legal_bets"] else "plays/"
            self.view = self.caller.call(self.path + route, self.tokens[you["seat"]], move | {"turn": turn})
            self.answered[turn] = you["seat"], move

    def finish(self, luck: random.Random, seconds: float = 240) -> None:
        deadline = time.monotonic() + seconds
        while self.view["status"] == "playing":
            assert time.monotonic() < deadline, f"{self.path} hangs at {self.view['turn']}"
            self.move(luck)
        assert self.view["status"] == "finished"


def messages(stream: httpx.Response) -> Iterator[tuple[str, Json]]:
    """The name and data of each Server-Sent Event. A game's events have no name."""
    fields: dict[str, str] = {}
    for line in stream.iter_lines():
        name, _, value = line.partition(":")
        fields[name] = value.strip()
        if not line:
            if "data" in fields:
                yield fields.get("event", ""), json.loads(fields["data"])
            fields = {}
