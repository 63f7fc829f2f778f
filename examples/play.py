"""Seat some guests and play a whole game of Kill Bique, with the standard library alone.

python examples/play.py [http://127.0.0.1:8000] [--players 4]
"""

import argparse
import json
import random
import sys
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

NAMES = ["Ada", "Basile", "Chloé", "Dario", "Elif", "Femi"]
Json = dict[str, Any]


class Guest:
    def __init__(self, server: str, name: str) -> None:
        self.api = f"{server.rstrip('/')}/api/v1/"
        self.headers = {"Content-Type": "application/json"}
        self.headers["Authorization"] = "Bearer " + self.call("auth/guest/", {"name": name})["token"]

    def call(self, route: str, body: Json | None = None) -> Json:
        """POST if there is a body, else GET."""
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(self.api + route, data, self.headers), timeout=30) as answer:
            return dict(json.load(answer))

    def move(self, game: str) -> Json:
        """Make any legal move. Naming the turn makes the call safe to send twice."""
        view = self.call(game)
        you, turn = view["you"], {"turn": view["turn"]["number"]}
        if not you["legal_bets"]:
            return self.call(game + "plays/", turn | {"card": random.choice(you["legal_cards"])})
        bet = random.choice(you["legal_bets"])
        squares = "61+" if bet["high"] is None else f"{bet['low']}-{bet['high']}"
        print(f"  {NAMES[you['seat']]} bets on {squares} ({bet['edge']}) for {bet['hearts']} hearts")
        return self.call(game + "bets/", turn | bet)


def play(server: str, size: int) -> None:
    guests = [Guest(server, name) for name in NAMES[:size]]
    view = guests[0].call("games/", {"size": size, "auto_start": True})
    game, code = f"games/{view['id']}/", view["code"]
    for guest in guests[1:]:
        view = guest.call("games/join/", {"code": code})

    while view["status"] == "playing":
        if not any(seat["bet"] for seat in view["seats"]):
            print(f"Round {view['round']['number']}")
        earlier_trick = view["round"]["last_trick"]
        view = guests[view["turn"]["seat"]].move(game)
        if (trick := view["round"]["last_trick"]) != earlier_trick:
            cards = " ".join(f"{play['card']:2}" for play in trick["plays"])
            gain = f"{trick['heads']} heads + {trick['lowest']} = {trick['goats']}"
            print(f"  Trick {trick['number']}: {cards}  {NAMES[trick['winner']]} wins {gain}")

    sheet = guests[0].call(game + "scoresheet/")
    rows = {"Score sheet": NAMES[:size]}
    rows |= {f"Round {score['round']}": score["hearts"] for score in sheet["scores"]}
    rows |= {"Hearts": sheet["result"]["hearts"], "Rank": sheet["result"]["ranks"]}
    print()
    for label, cells in rows.items():
        print(f"{label:12}" + "".join(f"{cell:>8}" for cell in cells))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play a whole game of Kill Bique between random guests.")
    parser.add_argument("server", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("--players", type=int, choices=range(3, 7), default=4)
    options = parser.parse_args()
    try:
        play(options.server, options.players)
    except HTTPError as refusal:
        sys.exit(f"The server answered {refusal.code}: {refusal.read().decode()}")
    except URLError as error:
        sys.exit(f"No server answers at {options.server} ({error.reason}). Start one with: make run")
