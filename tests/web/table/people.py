"""The two kinds of people in these tests: those with a browser, and those who only call the API."""

import json
import os
import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.browser import CLUB_HOST
from tests.support.waiting import wait_for

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}
DESKTOP = {"viewport": {"width": 1280, "height": 760}}
MARKUP_NAME = "<img src=x onerror=alert(1)>"


class Visitor:
    def __init__(self, context, server, player=None, host=CLUB_HOST):
        self.origin = f"http://{host}:{server.port}"
        self.faults = []
        self.excused = None
        self.page = page = context.new_page()
        if player:
            context.add_init_script(
                f"localStorage['killbique.session'] ??= {json.dumps(json.dumps(player.session))}"
            )
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", lambda dialog: self.faults.append(f"A script ran: {dialog.message}"))
        page.on("console", self._read_console)
        page.on("request", self._check_host)
        self.hand = page.locator(".held")
        self.playable = page.locator(".held:not([aria-disabled])")
        self.prompt = page.locator(".prompt h2")
        self.reconnecting = page.locator(".reconnecting")

    def _read_console(self, message):
        if message.type == "error" and not (self.excused and re.search(self.excused, message.text)):
            self.faults.append(message.text)

    def _check_host(self, request):
        if not request.url.startswith(f"{self.origin}/"):
            self.faults.append(f"A request went to {request.url}")

    @contextmanager
    def expecting(self, failure):
        """Chromium itself logs every failed request. Inside this block, those that match are no fault."""
        self.excused = f"^Failed to load resource.*({failure})"
        yield
        self.page.evaluate("0")  # lets the last messages arrive
        self.excused = None

    def open(self, route):
        self.page.goto(f"{self.origin}/{route}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, name):
        self.button(name).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).first.fill(text)

    def choose(self, name):
        self.page.get_by_role("radio", name=name).check()

    def sees(self, text):
        expect(self.page.locator("#app")).to_contain_text(text, use_inner_text=True)

    def sees_at_once(self, text, picture):
        """With no scrolling. TABLE_SCREENSHOTS=FOLDER keeps the screen under the name `picture`."""
        shown = self.page.locator("#app").get_by_text(text).first
        expect(shown).to_be_visible()
        if folder := os.environ.get("TABLE_SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/small-{picture}.png")
        expect(shown).to_be_in_viewport(ratio=0.95)

    def hide(self, hidden=True):
        """A headless page is never hidden, so it is only told that it is."""
        self.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def cards(self):
        labels = self.page.locator(".held .card").evaluate_all("cards => cards.map(card => card.ariaLabel)")
        return [int(label.split(",")[0]) for label in labels]

    def touch_board(self, x, y):
        """Each from 0 to 1, from the top left."""
        board = self.page.locator(".board")
        box = board.bounding_box()
        board.click(position={"x": box["width"] * x, "y": box["height"] * y})


class ApiPlayer:
    def __init__(self, client, name):
        self.client = client
        self.session = client.post("auth/guest/", json={"name": name}).raise_for_status().json()
        self.id = self.session["player"]["id"]

    def call(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self.session['token']}"}
        response = self.client.request(method, path, json=body or None, headers=headers)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def view(self, game):
        return self.call("GET", f"games/{game}/")

    def open_game(self, *others, **options):
        """Seats the others, then any bots. If that fills the table, it starts with this player first."""
        bots = options.pop("bots", [])
        options = {"size": 1 + len(others) + len(bots), "bot_pause_ms": 0} | options
        view = self.call("POST", "games/", **options)
        for other in others:
            view = other.call("POST", "games/join/", code=view["code"])
        for level in bots:
            view = self.call("POST", f"games/{view['id']}/bots/", level=level)
        if len(view["seats"]) == view["size"]:
            self.call("POST", f"games/{view['id']}/start/", first_seat=0)
        return view["id"]

    def bet(self, game, low, high, **more):
        return self.call("POST", f"games/{game}/bets/", low=low, high=high, **more)

    def play(self, game, card):
        return self.call("POST", f"games/{game}/plays/", card=card)

    def move(self, game):
        """Any legal move."""
        you = self.view(game)["you"]
        if you["legal_bets"]:
            return self.bet(game, **you["legal_bets"][len(you["legal_bets"]) // 3])
        return self.play(game, you["legal_cards"][0])


def play_until(reached, game, players):
    """Moves for `players`, who hold the first seats, and lets bots move, until the view pleases `reached`."""

    def next_stop():
        view = players[0].view(game)
        return view if reached(view) or view["turn"]["seat"] < len(players) else None

    while not reached(view := wait_for(next_stop, "the bots to move")):
        players[view["turn"]["seat"]].move(game)
    return view


def have_played(host, *others):
    """A game of theirs that was dealt and has ended."""
    game = host.open_game(*others, bots=["easy"] * (2 - len(others)))
    for player in (host, *others):
        player.call("POST", f"games/{game}/leave/")
    return game


def at_turn(number):
    return lambda view: view["turn"]["number"] >= number


def finished(view):
    return view["status"] == "finished"
