"""A tour of every screen, with six players. TABLE_SCREENSHOTS=FOLDER keeps a picture of each."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.table.people import (
    DESKTOP,
    MARKUP_NAME,
    SMALL_PHONE,
    at_turn,
    finished,
    have_played,
    play_until,
)

AXE = Path(__file__).parents[3] / ".ci/web/node_modules/axe-core/axe.min.js"
BETS, ROUND = 6, 54  # moves
FAULTS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    const faults = violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`);
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
    if (scrollWidth > clientWidth) faults.push("scrolls sideways");
    const playing = document.querySelector(".table:not(.replay)");
    if (playing && scrollHeight > clientHeight) faults.push("scrolls in play");
    if (document.querySelector("img:not(.qr)")) faults.push("a name became markup");
    const any = (selector, isWrong) => [...document.querySelectorAll(selector)].some(isWrong);
    const isCut = (element) => element.scrollWidth > element.clientWidth;
    if (any(".sheet td small", (bet) => !bet.offsetWidth || isCut(bet))) faults.push("hides a bet");
    const isStub = (name) => isCut(name) && name.clientWidth < 70;
    if (any(".sheet bdi, .name bdi", isStub)) faults.push("cuts a name short");
    const isTiny = (text) => parseFloat(getComputedStyle(text).fontSize) < 13;
    if (any(".mountain", isTiny)) faults.push("has tiny board numbers");
    return faults;
}"""


class Tour:
    """A French phone and an English desktop, which go everywhere together."""

    def __init__(self, visit, player=None, **options):
        self.people = {
            "phone": visit(player=player, screen=SMALL_PHONE, locale="fr", **options),
            "desktop": visit(player=player, screen=DESKTOP, **options),
        }
        self.pages = [person.page for person in self.people.values()]
        self.faults = []
        for page in self.pages:
            page.evaluate(AXE.read_text())

    def open(self, route):
        for person in self.people.values():
            person.open(route)

    def click(self, selector):
        for page in self.pages:
            page.locator(selector).first.click()

    def inspect(self, name, *, showing):
        for size, person in self.people.items():
            expect(person.page.locator(showing).first).to_be_visible()
            if folder := os.environ.get("TABLE_SCREENSHOTS"):
                person.page.screenshot(path=Path(folder) / f"{size}-{name}.png", full_page=True)
            self.faults += [f"{size} {name}: {fault}" for fault in person.page.evaluate(FAULTS)]

    def inspect_dialog(self, name, opener):
        self.click(opener)
        self.inspect(name, showing="dialog")
        self.click("dialog header button")


@pytest.fixture(autouse=True)
def axe_installed():
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            "This test needs axe-core, which `make test` installs if npm is at hand."
        )


def test_every_screen_of_a_newcomer_is_accessible_and_fits(visit):
    tour = Tour(visit)
    tour.inspect("home", showing=".hero")
    for name, route, showing in [
        ("rules", "#/rules", ".rules"),
        ("sign-in", "#/account", "[type=password]"),
        ("invited", "#/join/ABCD2345", "[name=name]"),
    ]:
        tour.open(route)
        tour.inspect(name, showing=showing)
    assert tour.faults == []


def test_every_screen_around_a_game_is_accessible_and_fits(visit, guest):
    me, other = guest("Léa"), guest(MARKUP_NAME)
    other.open_game(size=6, visibility="public", turn_seconds=3600)
    watched = other.open_game(bots=["easy"] * 5, visibility="public", turn_seconds=3600)
    lobby = me.open_game(other, guest("W" * 40), bots=["hard"], size=6)
    tour = Tour(visit, me)
    tour.click("summary")
    tour.inspect("my-games", showing=".games")
    for name, route, showing in [
        ("new-table", "#/new", ".choice"),
        ("more", "#/more", "summary"),
        ("find", "#/find", ".games"),
        ("lobby", f"#/game/{lobby}", ".qr"),
        ("watch", "#/watch", ".games"),
        ("watching", f"#/game/{watched}", ".board"),
        ("account", "#/account", "[type=date]"),
        ("club", "#/club", "[name=code]"),
    ]:
        tour.open(route)
        tour.inspect(name, showing=showing)
    assert tour.faults == []


def test_every_screen_about_other_people_and_devices_is_accessible_and_fits(visit, guest):
    me, friend, pest = guest("Léa"), guest("Marie-Antoinette de la Tour"), guest(MARKUP_NAME)
    full = friend.view(friend.open_game(bots=["easy"] * 2))["code"]
    have_played(me, friend, pest)
    me.call("PUT", f"me/blocks/{pest.id}/")
    me.open_game(friend, bots=["easy"], turn_seconds=86400)
    lobby = me.open_game(guest("W" * 40), size=4)
    friend.open_game(size=3, invite=[me.id])
    tour = Tour(visit, me)
    tour.inspect("waiting-for-me", showing=".games .buttons")
    tour.open("#/again")
    tour.inspect("play-again", showing=".rows")
    tour.open(f"#/game/{lobby}")
    tour.click("summary")
    tour.inspect("invite", showing=".rows")
    with tour.people["phone"].expecting("404"), tour.people["desktop"].expecting("404"):  # not met yet
        tour.click(".guests button")
        tour.inspect("person", showing=".rivalry:text-matches('together|ensemble')")
    tour.click("dialog header button")
    tour.open("#/account")
    tour.click(".panel:has(.rows) > .button")
    tour.inspect("devices", showing=".qr")
    with tour.people["phone"].expecting("409"), tour.people["desktop"].expecting("409"):
        tour.open(f"#/join/{full}")
        tour.inspect("way-back", showing="[name=code]")
    assert tour.faults == []


def test_every_screen_of_a_game_is_accessible_and_fits(visit, guest):
    players = [guest(name) for name in ("Léa", "Marie-Antoinette de la Tour", MARKUP_NAME)]
    game = players[0].open_game(*players[1:], bots=["easy"] * 3)
    tour = Tour(visit, players[2])
    play_until(at_turn(3), game, players)
    tour.open(f"#/game/{game}")
    tour.click(".board[data-aiming]")
    tour.inspect("bet", showing=".ghost")

    play_until(lambda view: at_turn(BETS + 20)(view) and view["turn"]["seat"] == 2, game, players)
    tour.inspect("play", showing=".hand[data-active]")
    play_until(at_turn(ROUND + 1), game, players)
    tour.inspect("scores", showing=".hand .button")
    tour.inspect_dialog("sheet", ".bar :has(> svg > [href='#sheet'])")
    tour.inspect_dialog("help", ".bar :has(> svg > [href='#help'])")
    tour.inspect_dialog("leave", ".bar :has(> svg > [href='#door'])")

    tour.open("#/rules")
    play_until(finished, game, players)
    tour.open(f"#/game/{game}")
    tour.inspect("ending", showing=".podium")
    tour.open(f"#/replay/{game}")
    for page in tour.pages:
        page.get_by_role("slider").fill("24")
    tour.inspect("replay", showing="[data-winner]")
    tour.inspect_dialog("proof", ".bar .button")
    assert tour.faults == []
