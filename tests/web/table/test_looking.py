"""A page that is being looked at holds its notices back, and one that is hidden or frozen doesn't."""

import json

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.devtools import bare_chromium
from tests.support.receivers import SECRET, Receiver
from tests.support.servers import Server
from tests.support.waiting import wait_for
from tests.web.table.people import ApiPlayer

FOLLOW_PLAINLY = """(address) => {
    Object.assign(window, { seqs: [], opened: 0, source: new EventSource(address) });
    source.onopen = () => { opened += 1 };
    source.onmessage = ({ data }) => seqs.push(JSON.parse(data).seq);
}"""
NOTE_RECONNECTING = """new MutationObserver(() => {
    window.saidReconnecting ||= Boolean(document.querySelector(".reconnecting"));
}).observe(document.body, { subtree: true, childList: true })"""


@pytest.fixture(scope="module")
def relay():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def hasty(postgres, relay):
    """Ends a stream within two seconds."""
    env = {"KILLBIQUE_WEBHOOK_URL": relay.url, "KILLBIQUE_WEBHOOK_SECRET": SECRET}
    with Server(postgres.new_database(), env=env | {"KILLBIQUE_STREAM_SECONDS": "2"}) as running:
        yield running


@pytest.fixture
def ana(hasty):
    with httpx.Client(base_url=f"{hasty.url}/api/v1/", timeout=90) as client:
        yield ApiPlayer(client, "Ana")


def streams_of(server, game):
    return server.sql(
        "SELECT in_background FROM games_openstream WHERE game_id = %s AND expires_at > now()", [game]
    )


def test_the_table_resumes_its_stream_unseen_and_is_told_nothing_while_it_shows(visit, hasty, ana):
    game = ana.open_game(bots=["easy"] * 2, turn_seconds=86400)
    hasty.sql("UPDATE games_game SET turn_started_at = now() + '1h' WHERE id = %s", [game])
    person = visit(f"#/game/{game}", player=ana, on=hasty)
    expect(person.hand).to_have_count(8)
    person.page.evaluate(NOTE_RECONNECTING)
    hasty.sql("UPDATE games_game SET turn_started_at = now() - '5s'::interval WHERE id = %s", [game])
    for _life in range(2):
        person.page.wait_for_event("response", lambda answer: f"{game}/stream/" in answer.url)
    assert not person.page.evaluate("window.saidReconnecting")
    assert hasty.sql("SELECT kind FROM games_notice WHERE game_id = %s", [game]) == []


def test_a_waiting_page_says_when_it_hides(visit, server, guest):
    ana = guest("Ana")
    game = ana.call("POST", "games/", size=3, turn_seconds=60)["id"]
    person = visit(f"#/game/{game}", player=ana)

    def streams_become(expected):
        wait_for(lambda: streams_of(server, game) == expected, str(expected), seconds=40)  # before its end

    streams_become([(False,)])
    person.hide()
    streams_become([(True,)])
    person.hide(False)
    streams_become([(False,)])


def test_a_frozen_tab_lets_go_of_its_stream_until_it_thaws(server, guest, tmp_path):
    ana = guest("Ana")
    game = ana.call("POST", "games/", size=3, turn_seconds=86400)["id"]
    with bare_chromium(tmp_path) as open_tab:
        tab = open_tab(f"{server.url}/healthz")
        tab.evaluate(f"localStorage['killbique.session'] = {json.dumps(json.dumps(ana.session))}")
        tab.evaluate(f"location = '/#/game/{game}'")
        wait_for(lambda: streams_of(server, game) == [(False,)])
        tab.freeze()
        wait_for(lambda: streams_of(server, game) == [], seconds=40)  # before the server would end it
        tab.freeze(False)
        wait_for(lambda: streams_of(server, game) == [(True,)])  # thawed, and still hidden


def test_a_plain_event_source_goes_through_ends_with_no_gap_and_no_repeat(visit, hasty, ana):
    game = ana.call("POST", "games/", size=6)["id"]
    ticket = ana.call("POST", f"games/{game}/stream-ticket/")["ticket"]
    page = visit("#/rules", on=hasty).page
    page.evaluate(FOLLOW_PLAINLY, f"/api/v1/games/{game}/stream/?ticket={ticket}&after=0")
    for life in (1, 2):
        wait_for(lambda life=life: page.evaluate("opened") >= life)
        ana.call("POST", f"games/{game}/bots/", level="easy")
        wait_for(lambda: page.evaluate("source.readyState === EventSource.CONNECTING"))
        version = ana.call("POST", f"games/{game}/bots/", level="easy")["version"]
    wait_for(lambda: version in page.evaluate("seqs"))
    assert page.evaluate("seqs") == list(range(1, version + 1))
