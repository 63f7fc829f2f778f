"""Run a club's evening through the API, with made-up players and scores, on the standard library alone.

python examples/evening.py "$(killbique club_key --club Example --create)" [http://127.0.0.1:8000]
"""

import argparse
import json
import random
import sys
import uuid
from datetime import datetime
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

NAMES = [
    "Ada",
    "Basile",
    "Chloé",
    "Dario",
    "Elif",
    "Femi",
    "Gaël",
    "Hana",
    "Ilan",
    "Jade",
    "Kenzo",
    "Lou",
    "Malo",
]
Json = dict[str, Any]


class Club:
    def __init__(self, server: str, key: str) -> None:
        self.api, self.key = f"{server.rstrip('/')}/api/v1/", key

    def call(self, method: str, route: str, body: Json | None = None) -> Json:
        """A real client would keep the Idempotency-Key, and send it again if no answer came."""
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        headers["Idempotency-Key"] = str(uuid.uuid4())
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(self.api + route, data, headers, method=method), timeout=30) as answer:
            return dict(json.load(answer))


def play_waiting_tables(club: Club, league: str, meeting: Json) -> None:
    for table in meeting["tables"]:
        if table["status"] == "waiting":
            lines = [
                {"member": line["member"]["id"], "hearts": random.randint(2, 12)} for line in table["lines"]
            ]
            club.call(
                "PUT", f"{league}sheets/{meeting['date']}/{table['game']}/{table['table']}/", {"lines": lines}
            )


def run_evening(club: Club) -> list[Json]:
    home = f"clubs/{club.call('GET', 'clubs/')['results'][0]['id']}/"
    known = {member["name"]: member for member in club.call("GET", f"{home}members/")["results"]}
    ids = [(known.get(name) or club.call("POST", f"{home}members/", {"name": name}))["id"] for name in NAMES]
    now = datetime.now().astimezone()
    league = f"leagues/{club.call('POST', f'{home}leagues/', {'name': f'Evening of {now:%c}'})['id']}/"
    meeting = f"{league}meetings/{now.date()}/"

    club.call("POST", f"{meeting}draw/", {"members": ids[:-1], "games": 3})
    drawn = club.call("POST", f"{meeting}arrivals/", {"member": ids[-1], "from_game": 2})
    play_waiting_tables(club, league, drawn)

    # `"top": 4` would do, but answers `tie_at_cut` if the fourth and fifth are level. Naming them settles it.
    best = [line["member"]["id"] for line in club.call("GET", f"{league}standings/")["results"][:4]]
    play_waiting_tables(
        club, league, club.call("POST", f"{meeting}stages/", {"name": "Final", "members": best})
    )
    return list(club.call("GET", f"{league}standings/")["results"])


def main() -> None:
    parser = argparse.ArgumentParser(description="Run a made-up evening in the club of this key.")
    parser.add_argument("key")
    parser.add_argument("server", nargs="?", default="http://127.0.0.1:8000")
    options = parser.parse_args()
    try:
        for line in run_evening(Club(options.server, options.key)):
            print(
                f"{line['rank']:>2}  {line['player']['name']:<8} {line['points']:7.2f} {line['stage'] or ''}"
            )
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])


if __name__ == "__main__":
    main()
