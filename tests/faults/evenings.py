"""What goes on beside the tables: a club's score pads, and turns that wait until a notice is sent."""

import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime

from tests.faults.clients import RetryingCaller
from tests.support.receivers import Receiver
from tests.support.remote_game import Json, RemoteGame
from tests.support.servers import Server

PLAYERS = 12


@dataclass
class Evenings:
    caller: RetryingCaller
    key: str
    approved: dict[str, list[int]] = field(default_factory=dict)  # hearts by seat, by the sheet's route
    left_waiting: list[RemoteGame] = field(default_factory=list)
    members: list[str] = field(default_factory=list)
    leagues: int = 0

    def play_one(self) -> None:
        call, today = self.caller.call, datetime.now(UTC).date()
        club = f"clubs/{call('clubs/', self.key)['results'][0]['id']}/"
        while len(self.members) < PLAYERS:
            self.members.append(call(f"{club}members/", self.key, {"name": uuid.uuid4().hex})["id"])
        self.left_waiting.append(RemoteGame.begin(self.caller))
        self.leagues += 1
        league = f"leagues/{call(f'{club}leagues/', self.key, {'name': f'Evening {self.leagues}'})['id']}/"
        drawn = call(f"{league}meetings/{today}/draw/", self.key, {"members": self.members, "games": 3})
        for table in drawn["tables"]:
            pad, version = f"pads/{table['pad']}/", table["version"]
            for done in (False, False, True):
                hearts = [self.caller.luck.randint(2, 12) for _seat in table["lines"]]
                typed = {"lines": [{"hearts": own} for own in hearts], "version": version, "done": done}
                version = self._put(pad, typed)["version"]
            sheet = f"{league}sheets/{today}/{table['game']}/{table['table']}/"
            call(f"{sheet}approve/", self.key, {"version": version})
            self.approved[sheet] = hearts

    def _put(self, path: str, body: Json) -> Json:
        answer = self.caller.send(self.caller.http.build_request("PUT", path, json=body))
        assert answer.is_success, f"{path} {body}: {answer.status_code} {answer.text}"
        found: Json = answer.json()
        return found

    def audit(self, server: Server, relay: Receiver) -> None:
        stored = server.sql(
            """SELECT format('leagues/%s/sheets/%s/%s/%s/', league_id, date, game, "table"),
                      array_agg(hearts ORDER BY seat)
               FROM games_scoresheet s JOIN games_sheetline ON sheet_id = s.id
               WHERE status = 'filled' AND dealt_id IS NULL GROUP BY s.id"""
        )
        assert dict(stored) == self.approved, "An approved report was lost or changed."
        for game in self.left_waiting:
            posts = relay.received(game.view["id"])
            assert len({post.headers["webhook-id"] for post in posts}) == 1, "A turn had two notices."
