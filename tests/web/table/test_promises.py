"""What a screen says will happen, happens; and a tap does what it was aimed at, once."""

from uuid import uuid4

from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.table.people import PHONE

# Both halves are made at once, so they are a double tap however slowly the page answers the first.
DOUBLE_TAP = """async (control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const at = { clientX: x + width / 2, clientY: y + height / 2, detail: 1 };
    Object.assign(at, { bubbles: true, cancelable: true });
    const [first, second] = [new MouseEvent("click", at), new MouseEvent("click", at)];
    control.dispatchEvent(new PointerEvent("pointerdown", { ...at, pointerType: "touch" }));
    control.dispatchEvent(first);
    const { attempt } = await import("/static/table/js/parts/actions.js");
    const idle = async () => {
        let ran = false;
        while (!ran) {
            await new Promise((resolve) => setTimeout(resolve, 20));
            await attempt(async () => { ran = true; });
        }
    };
    await idle();
    document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(second);
    await idle();
}"""


def names(view):
    return [seat["player"]["name"] if seat["player"] else "bot" for seat in view["seats"]]


def seek_alone(guest, player, size):
    """Tests share a server, so each size is first cleared of other seekers."""
    while guest("Early").call("POST", "games/seek/", size=size)["status"] == "waiting":
        pass
    return player.call("POST", "games/seek/", size=size)["id"]


def test_a_double_tap_removes_one_person_or_adds_one_bot(visit, guest):
    host = guest("Ana")
    game = host.open_game(guest("Ben"), guest("Chloé"), guest("Dan"), size=6)
    person = visit(f"#/game/{game}", player=host)
    person.button("Remove Ben").evaluate(DOUBLE_TAP)
    assert names(host.view(game)) == ["Ana", "Chloé", "Dan"]
    person.page.reload()
    person.button("Add a bot").evaluate(DOUBLE_TAP)
    assert names(host.view(game)) == ["Ana", "Chloé", "Dan", "bot"]

    person.button("Remove Chloé").click()
    person.sees("3 of 6 seated")
    person.page.mouse.down(click_count=2)
    person.page.mouse.up(click_count=2)
    person.press("Start")
    expect(person.hand).to_have_count(8)
    assert names(host.view(game)) == ["Ana", "Dan", "bot"]


def test_enter_pressed_twice_or_held_adds_one_bot(visit, guest):
    host = guest("Ana")
    game = host.open_game(size=6)
    person = visit(f"#/game/{game}", player=host)
    person.button("Add a bot").evaluate(DOUBLE_TAP.replace("detail: 1", "detail: 0"))
    assert names(host.view(game)) == ["Ana", "bot"]

    person.page.reload()
    person.button("Add a bot").focus()
    person.page.keyboard.down("Enter")
    person.sees("3 of 6 seated")
    person.page.wait_for_timeout(600)  # longer than a double press
    person.page.keyboard.down("Enter")
    person.page.keyboard.up("Enter")
    person.press("Start")
    expect(person.hand).to_have_count(8)
    assert names(host.view(game)) == ["Ana", "bot", "bot"]


def test_the_chosen_first_player_stays_chosen_while_others_come_and_go(visit, guest):
    host, ben = guest("Ana"), guest("Ben")
    game = host.open_game(ben, guest("Chloé"), guest("Dan"), size=5)
    person = visit(f"#/game/{game}", player=host)
    person.page.get_by_label("The youngest starts").select_option(label="Chloé")
    host.call("POST", f"games/{game}/bots/", level="easy")
    person.sees("5 of 5 seated")
    ben.call("POST", f"games/{game}/leave/")
    person.sees("4 of 5 seated")
    person.press("Start")
    person.sees("Chloé is betting")


def test_leave_says_what_will_become_of_the_game_and_back_only_closes_it(visit, guest):
    ana, ben = guest("Ana"), guest("Ben")
    game = ana.open_game(ben, bots=["easy"])
    person = visit(player=ana, screen=PHONE)
    person.follow("Ana, Ben")
    person.press("Leave the table")
    person.sees("A bot will play for you")
    ben.call("POST", f"games/{game}/leave/")
    person.sees("the game will end for good")

    person.page.evaluate("history.back()")
    expect(person.page.locator("dialog")).to_have_count(0)
    expect(person.hand).to_have_count(8)
    person.press("Score sheet")
    person.press("Close")
    person.page.wait_for_function("() => history.state === null")
    person.page.evaluate("history.back()")
    person.follow("Ana, Ben")

    person.press("Rules")
    person.page.wait_for_function("() => history.state !== null")
    person.page.reload()
    person.press("Leave the table")
    person.press("Leave")
    person.sees("Abandoned")
    person.page.evaluate("history.back()")
    person.sees("My games")


def test_lists_hold_no_full_table_and_no_paused_game(visit, guest, server):
    tag = uuid4().hex[:6]
    public = {"visibility": "public", "turn_seconds": 3600}
    guest(f"Open {tag}").open_game(size=3, **public)
    guest(f"Full {tag}").call("POST", "games/", size=3, bots=["easy"] * 2, **public)
    guest(f"Live {tag}").open_game(bots=["easy"] * 2, **public)
    paused = guest(f"Paused {tag}").open_game(bots=["easy"] * 2, **public)
    server.sql("UPDATE games_seat SET away = true WHERE game_id = %s AND bot = ''", [paused])
    person = visit("#/find", player=guest("Ana"))
    listed = person.page.locator(".games .names", has_text=tag)
    expect(listed).to_contain_text(["Open"])
    expect(listed).to_have_count(1)
    person.open("#/watch")
    expect(listed).to_contain_text(["Live"])
    expect(listed).to_have_count(1)
    person.open(f"#/game/{paused}")
    expect(person.prompt).to_have_text("Paused")


def test_a_seeker_who_goes_home_is_told_when_the_game_starts(visit, guest):
    player = guest("Ana")
    person = visit(f"#/game/{seek_alone(guest, player, 3)}", player=player, screen=PHONE)
    guest("Ben").call("POST", "games/seek/", size=3)
    person.sees("2 of 3 seated")
    expect(person.button("Remove Ben")).to_have_count(0)
    person.follow("Home")
    person.page.reload()
    guest("Chloé").call("POST", "games/seek/", size=3)
    person.follow("Go to the table")
    expect(person.hand).to_have_count(8)
    expect(person.page.locator(".news")).to_have_count(0)


def test_a_host_who_goes_home_holds_no_full_table_up_and_is_told_when_it_starts(visit, guest, server):
    host = guest("Ana")
    game = host.open_game(size=3, bots=["easy"], visibility="public")
    person = visit(f"#/game/{game}", player=host)
    person.sees("If the host has gone")
    person.follow("Home")
    person.sees("My games")
    guest("Ben").call("POST", f"games/{game}/join/")
    server.sql("UPDATE games_seat SET seen_at = now() - interval '2 min' WHERE game_id = %s", [game])
    with person.page.expect_request_finished(lambda request: "status=waiting" in request.url):
        person.page.evaluate("dispatchEvent(new Event('online'))")

    def has_started_once_due():
        server.sql("DELETE FROM games_openstream WHERE game_id = %s", [game])
        server.sql("UPDATE games_game SET due_at = now() WHERE id = %s AND status = 'waiting'", [game])
        return server.sql("SELECT status FROM games_game WHERE id = %s", [game]) == [("playing",)]

    wait_for(has_started_once_due, "the table to start")
    person.page.evaluate("dispatchEvent(new Event('online'))")
    person.sees("Your game has started")


def test_who_loses_a_seat_is_told_and_who_gives_it_up_is_not(visit, guest):
    host, player = guest("Ana"), guest("Ben")
    game = host.open_game(player, size=4, visibility="public")
    person = visit(f"#/game/{game}", player=player)
    person.sees("2 of 4 seated")
    host.call("DELETE", f"games/{game}/seats/1/")
    person.sees("You no longer have a seat")
    person.press("Close")
    with person.expecting("404"):
        person.press("Take a seat")
        person.sees("You can’t sit at this table")
    host.call("POST", f"games/{game}/invitations/", player=player.id)
    person.press("Take a seat")
    person.press("Leave the table")
    person.press("Leave")
    person.sees("My games")
    expect(person.page.locator(".news")).to_have_count(0)


def test_a_rematch_is_offered_only_while_it_has_a_seat(visit, guest):
    ana, ben = guest("Ana"), guest("Ben")
    game = ana.open_game(ben, bots=["easy"])
    for player in (ana, ben):
        player.call("POST", f"games/{game}/leave/")
    person = visit(f"#/game/{game}", player=ben)
    rematch = ana.call("POST", f"games/{game}/rematch/")["id"]
    person.sees("A rematch is waiting for you")
    ana.call("POST", f"games/{rematch}/bots/", level="easy")
    person.sees("The rematch has no seat left")
    expect(person.button("Join the rematch")).to_have_count(0)


def test_an_invitation_to_an_ended_game_promises_no_seat(visit, guest):
    host = guest("Ana")
    view = host.view(host.open_game(bots=["easy"] * 2))
    host.call("POST", f"games/{view['id']}/leave/")
    person = visit(f"#/join/{view['code']}")
    person.sees("You have an invitation")
    person.fill("Your name", "Ben")
    with person.expecting("409"):
        person.press("Take a seat")
        person.sees("The game has ended")
