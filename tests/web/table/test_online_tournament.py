"""Twelve players, from the link to the podium, while the organiser types no name and no score.

TABLE_SCREENSHOTS=FOLDER keeps pictures.
"""

import os

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.clubs import PASSWORD
from tests.support.meetings import made_up_names
from tests.support.waiting import wait_for
from tests.web.pad.phones import Phone
from tests.web.table.people import PHONE, ApiPlayer
from tests.web.table.test_whole_game import make_moves

MAKE_TOURNAMENT = """
from games.services.clubs.meetings.dates import open_meeting
from tests.support.clubs import make_league, make_organiser
league, _members = make_league("Les Cabris", "Open", names=[])
league.kind = "tournament"
league.save()
make_organiser(league.club)
print(league.pk, open_meeting(league=league, date=league.club.today()).pk)
"""
SEATED = """
    SELECT "table", dealt_id::text, array_agg(name ORDER BY seat) FROM games_scoresheet s
    JOIN games_sheetline ON sheet_id = s.id JOIN games_member m ON m.id = member_id
    WHERE game = %s GROUP BY s.id ORDER BY 1
"""
FORFEITED = "SELECT name FROM games_sheetline JOIN games_member m ON m.id = member_id WHERE forfeit"
TIME_IS_UP = """
    UPDATE games_game SET turn_started_at = now() - interval '2 days', deadline = now(), due_at = now(),
    created_at = now() - interval '2 days', bot_pause_ms = 0 WHERE id = %s AND version = %s
"""
LOST_NETWORK = "net::ERR_|503"


def keep_picture(person, name):
    if folder := os.environ.get("TABLE_SCREENSHOTS"):
        person.page.screenshot(path=f"{folder}/tournament-{name}.png", full_page=True)


def play(server, game, seated, until=lambda view: False):
    """Moves for each of `seated`. The clock runs out at once for a seat that holds None."""
    onlooker = next(filter(None, seated))
    view = onlooker.view(game)
    while view["status"] == "playing" and not until(view):
        if player := seated[view["turn"]["seat"]]:
            view = player.move(game)
        else:
            version = view["version"]
            server.sql(TIME_IS_UP, [game, version])
            wait_for(lambda version=version: onlooker.view(game)["version"] > version, "the server's move")
            view = onlooker.view(game)
    return view


@pytest.mark.timeout(900)
def test_a_tournament_from_the_link_to_the_podium(visit, start_server):
    server = start_server()
    league, meeting = server.run("shell", "--command", MAKE_TOURNAMENT).stdout.split()[-2:]
    day = f"admin/meetings/{meeting}/"
    desk = visit(f"admin/leagues/{league}/entries/", on=server, screen=PHONE)
    desk.page.on("dialog", lambda dialog: dialog.accept())
    desk.page.locator("[name=username]").fill("odile")
    desk.page.locator("[name=password]").fill(PASSWORD)
    desk.page.keyboard.press("Enter")
    desk.follow("Joining by link")
    desk.press("Make the link")
    link = desk.page.locator("#join-link").inner_text()

    # Léa joins from a new browser, and the others as an app would.
    lea = visit(link[link.index("#") :], on=server, screen=PHONE)
    lea.fill("First name", "Léa")
    lea.fill("Surname", "Durand")
    lea.press("Ask to join")
    lea.sees("Léa Durand")
    keep_picture(lea, "asked")
    client = httpx.Client(base_url=f"{server.url}/api/v1/", timeout=90)
    players = {name: ApiPlayer(client, "Pseudo") for name in made_up_names(11)}
    for name, player in players.items():
        first, last = name.split(" ", 1)
        player.call("POST", "me/join/", code=link.rpartition("/")[2], first_name=first, last_name=last)
    players["Léa Durand"] = ApiPlayer(client, "Stand-in")
    players["Léa Durand"].session = lea.page.evaluate("JSON.parse(localStorage['killbique.session'])")
    expect(desk.page.get_by_text("12 requests to join")).to_be_visible()
    keep_picture(desk, "requests")
    desk.press("Approve all")
    lea.sees("Your request is approved")

    desk.open(day)
    desk.press("Tick all")
    desk.page.locator("[name=last_game]").fill("1")
    desk.press("Draw the tables")
    desk.page.get_by_text("Tables and clock").click()
    own, paper, other = sorted(server.sql(SEATED, [1]), key=lambda table: "Léa Durand" not in table[2])
    desk.page.locator(f"#deal [name=table][value='{paper[0]}']").uncheck()
    desk.page.locator("#deal [name=turn_seconds]").select_option("86400")  # so that only `play` ends a turn
    keep_picture(desk, "deal")
    desk.press("Play this game online")
    expect(desk.page.get_by_role("link", name="Watch")).to_have_count(2)
    games = {table: game for table, game, _names in server.sql(SEATED, [1])}
    own_game, own_seats = games[own[0]], [players[name] for name in own[2]]

    # Léa's network drops for a move or two, then the server restarts under her.
    def is_leas_turn(view):
        return own[2][view["turn"]["seat"]] == "Léa Durand"

    def lea_moves():
        play(server, own_game, own_seats, until=is_leas_turn)
        make_moves(1, [lea])

    lea.open("#/")
    lea.follow("Go to my online table")
    lea_moves()
    with lea.expecting(LOST_NETWORK), desk.expecting(LOST_NETWORK):
        lea.page.context.set_offline(True)
        play(server, own_game, own_seats, until=is_leas_turn)
        expect(lea.reconnecting).to_be_visible()
        lea.page.context.set_offline(False)
        lea_moves()
        server.restart()
        lea_moves()

    # One player never comes. The organiser sees it, and watches with no hand shown.
    absent = other[2][0]
    other_seats = [None, *(players[name] for name in other[2][1:])]
    play(server, games[other[0]], other_seats, until=lambda view: view["round"]["number"] == 2)
    live = desk.page.locator("#live .spread", has_text=f"table {other[0]}")
    expect(live).to_contain_text(f"round 2 of 4 Away: {absent}")
    keep_picture(desk, "under-way")
    live.get_by_role("link", name="Watch").click()
    expect(desk.page.locator("#following")).to_be_visible()
    keep_picture(desk, "watch")
    desk.open(day)
    play(server, games[other[0]], other_seats)

    at_paper = visit(on=server, screen=PHONE, player=players[paper[2][0]])
    at_paper.page.locator(".meeting a.primary").click()
    Phone(at_paper.page).tap(15, 7, 4, 0, "Send the result")
    desk.press("Approve")

    lea.open("#/rules")
    play(server, own_game, own_seats)
    lea.open(f"#/game/{own_game}")
    lea.sees("In the standings, you are")
    keep_picture(lea, "ending")

    desk.follow("Seat the final")
    expect(desk.button("Seat “Final”")).to_be_visible()
    # The cards may leave a tie at the cut.
    for tie in desk.page.locator("form.stage fieldset:has([name=winners])").all():
        for place in range(int(tie.locator("h2").inner_text().split()[1])):
            tie.get_by_role("checkbox").nth(place).check()
    desk.press("Seat “Final”")
    desk.press("Play this game online")
    expect(desk.page.get_by_role("link", name="Watch")).to_have_count(1)
    [(_table, final, finalists)] = server.sql(SEATED, [2])
    assert paper[2][0] in finalists
    assert absent not in finalists
    at_paper.open("#/")
    at_paper.follow("Go to my online table")
    expect(at_paper.hand).to_have_count(8)
    at_paper.open("#/rules")
    ranks = play(server, final, [players[name] for name in finalists])["result"]["ranks"]
    client.close()

    desk.follow("See the prizes")
    podium = desk.page.locator(".podiums section").first.locator("li bdi")
    expect(podium.nth(2)).to_be_visible()  # a tie for third place makes four
    keep_picture(desk, "podium")
    shown = podium.all_inner_texts()
    assert [ranks[finalists.index(name)] for name in shown] == sorted(ranks)[: len(shown)]
    assert server.sql("SELECT status FROM games_scoresheet") == [("filled",)] * 4
    assert server.sql(FORFEITED) == [(absent,)]
