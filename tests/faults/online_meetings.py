"""A club whose people join by link, and whose drawn tables are dealt and played online."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from tests.faults.audit import audit
from tests.faults.clients import RetryingCaller
from tests.support.remote_game import Json, RemoteGame
from tests.support.servers import Server

PLAYERS, TABLE_SIZE = 6, 3
LONGER_THAN_A_STORM = 24 * 3600
RESULTS = """
    SELECT dealt_id::text, status,
           (SELECT array_agg(hearts ORDER BY seat) FROM games_sheetline WHERE sheet_id = s.id),
           (SELECT count(*) FROM games_auditentry WHERE sheet_id = s.id AND via = 'online')
    FROM games_scoresheet s WHERE league_id = ANY(%s::uuid[])
"""


@dataclass
class OnlineMeetings:
    caller: RetryingCaller
    key: str
    tokens: dict[str, str] = field(default_factory=dict)  # by member
    leagues: list[str] = field(default_factory=list)
    games: list[RemoteGame] = field(default_factory=list)

    def play_one(self) -> None:
        call = self.caller.call
        club = f"clubs/{call('clubs/', self.key)['results'][0]['id']}/"
        while len(self.tokens) < PLAYERS:
            self._join(club)
        self.leagues.append(call(f"{club}leagues/", self.key, {"name": f"Online {len(self.leagues)}"})["id"])
        meeting = f"leagues/{self.leagues[-1]}/meetings/{datetime.now(UTC).date()}/"
        call(f"{meeting}draw/", self.key, {"members": list(self.tokens), "games": 1, "size": TABLE_SIZE})
        dealt = call(f"{meeting}online/", self.key, {"game": 1, "turn_seconds": LONGER_THAN_A_STORM})
        for table in dealt["tables"]:
            self._play(table)

    def _join(self, club: str) -> None:
        call = self.caller.call
        code = call(f"{club}join-link/", self.key, {})["code"]
        token = call("auth/guest/", body={"name": "Newcomer"})["token"]
        names = {"first_name": "Ana", "last_name": f"Newcomer {len(self.tokens)}"}
        request = call("me/join/", token, {"code": code, **names})
        self.tokens[call(f"{club}requests/{request['id']}/approve/", self.key, {})["id"]] = token

    def _play(self, table: Json) -> None:
        tokens = {seat: self.tokens[line["member"]["id"]] for seat, line in enumerate(table["lines"])}
        self.games.append(
            RemoteGame(self.caller, tokens, self.caller.call(f"games/{table['online']}/", tokens[0]))
        )
        self.games[-1].finish(self.caller.luck, seconds=600)

    def audit(self, server: Server) -> None:
        for game in self.games:
            audit(server, game)
        played = [(game.view["id"], "filled", game.view["result"]["hearts"], 1) for game in self.games]
        assert sorted(server.sql(RESULTS, [self.leagues])) == sorted(played), "A result isn't stored once."
        newcomers = server.sql("SELECT count(*) FROM games_member WHERE last_name LIKE 'Newcomer%%'")
        assert newcomers == [(PLAYERS,)], "A member is double."
