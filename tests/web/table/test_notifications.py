"""From the offer to the tap. The push host is ours, on loopback: the browser subscribes to none."""

import json

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import CHROMIUM, QUIET
from tests.support.programs import need
from tests.support.receivers import Browser, Receiver
from tests.support.servers import Server
from tests.support.waiting import wait_for
from tests.web.table.people import PHONE, ApiPlayer

SECURE_HOST = "127.0.0.1"
STUB_SUBSCRIBE = """PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    window.subscribedWith = applicationServerKey;
    return { toJSON: () => (%s) };
}"""
SHOWN = "async () => (await registration.getNotifications()).map(({ title, body }) => [title, body])"
# Chromium may forget a notification that is listed while it is still being shown.
NOTE_SHOWING = """() => {
    const show = registration.showNotification.bind(registration);
    registration.showNotification = (...what) => show(...what).then(() => { self.hasShown = true });
}"""
# A worker may neither focus a tab nor wait for anything after a tap that a script made up.
TAP = """async () => {
    const [notification] = await registration.getNotifications();
    WindowClient.prototype.focus = async () => {};
    const tap = new NotificationEvent("notificationclick", { notification });
    await new Promise((resolve) => dispatchEvent(Object.assign(tap, { waitUntil: resolve })));
}"""

# As Safari does: every notification stays until it is closed.
PUSH_WITHOUT_TAGS = """async (notices) => {
    const cards = new Set(), waits = [];
    registration.getNotifications = async () => [...cards];
    registration.showNotification = async (title, { data }) => {
        cards.add({ title, data, close() { cards.delete(this) } });
    };
    for (const [title, game] of notices) {
        const push = new PushEvent("push", { data: JSON.stringify({ title, game }) });
        dispatchEvent(Object.assign(push, { waitUntil: (work) => waits.push(work) }));
    }
    await Promise.all(waits);
    return [...cards].map(({ title }) => title);
}"""
KEPT_FOR_THE_WORKER = "caches.match('/service-worker.js').then((kept) => kept?.text() ?? '')"
CHANGE_SUBSCRIPTION = """(subscription) => new Promise((waitUntil) => {
    PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription });
    dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
})"""


@pytest.fixture(scope="module")
def browser(browser):
    """The whole Chromium, since its headless shell shows no notifications."""
    whole = browser.browser_type.launch(executable_path=need(*CHROMIUM), args=QUIET)
    yield whole
    whole.close()


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return tmp_path_factory.mktemp("push") / "loopback.pem"


@pytest.fixture(scope="module")
def pusher(certificate):
    with Receiver(certificate) as receiver:
        yield receiver


@pytest.fixture(scope="module")
def pushing(postgres, pusher, certificate):
    """A server that sends to our push host, and a client of its API."""
    env = {"KILLBIQUE_PUSH_HOSTS": pusher.host, "SSL_CERT_FILE": str(certificate)}
    with (
        Server(postgres.new_database(), env=env) as server,
        httpx.Client(base_url=f"{server.url}/api/v1/", timeout=90) as client,
    ):
        yield server, client


def deliver(person, message):
    """Gives the service worker, once it has shown a notification."""
    tools, registrations = person.page.context.new_cdp_session(person.page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"])
    )
    tools.send("ServiceWorker.enable")
    wait_for(lambda: person.page.evaluate("1") and registrations, "the service worker")
    where = {"origin": person.origin, "registrationId": registrations[0]["registrationId"]}
    (worker,) = person.page.context.service_workers
    worker.evaluate(NOTE_SHOWING)
    tools.send("ServiceWorker.deliverPushMessage", {**where, "data": json.dumps(message)})
    wait_for(lambda: worker.evaluate("self.hasShown"), "the notification")
    return worker


def test_the_table_can_be_added_to_a_home_screen(visit):
    person = visit(host=SECURE_HOST)
    tools = person.page.context.new_cdp_session(person.page)
    assert (
        person.page.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)")
        == f"{person.origin}/"
    )
    assert tools.send("Page.getAppManifest")["errors"] == []
    obstacles = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}


def test_a_slow_seeker_is_offered_notifications_and_a_tap_on_one_opens_the_game(visit, pushing, pusher):
    server, client = pushing
    ana, *others = (ApiPlayer(client, name) for name in ("Ana", "Ben", "Tom 06 12 34 56 78"))
    subscriber = Browser(f"{pusher.url}/ana")
    person = visit(
        "#/find", player=ana, on=server, host=SECURE_HOST, screen=PHONE, permissions=["notifications"]
    )
    person.page.evaluate(f"() => {{ {STUB_SUBSCRIBE % json.dumps(subscriber.subscription)} }}")
    person.choose("Slow")
    person.press("Find me a seat")
    person.sees("your seat is kept for a day")
    person.press("Notify me")
    person.sees("Notifications are on")
    assert person.page.evaluate("subscribedWith") == client.get("push/").json()["public_key"]

    person.hide()  # which must close the game's stream, or no notice would come
    for other in others:
        view = other.call("POST", "games/seek/", size=3, turn_seconds=86400)
    while seat := view["turn"]["seat"]:
        view = others[seat - 1].move(view["id"])
    expect(person.page).to_have_title("(1) Your turn · Kill Bique")
    server.sql("UPDATE games_game SET turn_started_at = turn_started_at - '5s'::interval")
    message = subscriber.read(pusher.received("/ana")[0].body)

    person.open("#/rules")
    worker = deliver(person, message)
    neutral = view["seats"][2]["player"]["name"]
    assert neutral.startswith("Cabri ")
    assert worker.evaluate(SHOWN) == [["Your turn", f"Your game with Ben, {neutral} is waiting for you."]]
    worker.evaluate(TAP)
    person.hide(False)
    expect(person.prompt).to_have_text("Your turn to bet")

    person.open("#/account")
    person.press("Stop notifications")
    expect(person.button("Notify me")).to_be_visible()
    assert server.sql("SELECT 1 FROM games_device") == []


def test_a_games_latest_notice_replaces_its_others_where_tags_are_ignored(visit):
    person = visit(host=SECURE_HOST, permissions=["notifications"])
    worker = deliver(person, {"title": "First", "game": "a"})
    assert worker.evaluate(PUSH_WITHOUT_TAGS, [["1", "a"], ["2", "b"], ["3", "a"]]) == ["2", "3"]


def test_the_worker_replaces_a_subscription_by_itself_until_notifications_are_stopped(visit, pushing, pusher):
    server, client = pushing
    ana = ApiPlayer(client, "Ana")
    person = visit("#/account", player=ana, on=server, host=SECURE_HOST, permissions=["notifications"])
    first, second, third = (Browser(f"{pusher.url}/{number}").subscription for number in range(3))
    person.page.evaluate(f"() => {{ {STUB_SUBSCRIBE % json.dumps(first)} }}")
    person.page.evaluate("navigator.serviceWorker.ready")
    (worker,) = person.page.context.service_workers

    def endpoints_after_a_change_to(subscription, *, is_on):
        wait_for(lambda: worker.evaluate("caches.match(location.pathname).then(Boolean)") == is_on)
        worker.evaluate(CHANGE_SUBSCRIPTION, subscription)
        return [device["endpoint"] for device in ana.call("GET", "me/export/")["devices"]]

    person.press("Notify me")
    assert endpoints_after_a_change_to(second, is_on=True) == [second["endpoint"]]
    person.press("Stop notifications")
    assert endpoints_after_a_change_to(third, is_on=False) == []


@pytest.mark.parametrize("taps", [["Sign out"], ["Delete my data", "Delete for good"]])
def test_the_worker_keeps_no_token_once_its_player_has_gone(visit, pushing, pusher, taps):
    server, client = pushing
    ana = ApiPlayer(client, "Ana")
    account = ana.call("POST", "auth/register/", username=f"ana{len(taps)}", password="quatre-chevres")
    ana.session["player"] = account["player"]
    person = visit("#/account", player=ana, on=server, host=SECURE_HOST, permissions=["notifications"])
    person.page.evaluate(
        f"() => {{ {STUB_SUBSCRIBE % json.dumps(Browser(pusher.url + '/gone').subscription)} }}"
    )
    person.press("Notify me")
    wait_for(lambda: ana.session["token"] in person.page.evaluate(KEPT_FOR_THE_WORKER))
    with person.expecting("401"):  # the stream ends, and may be asked for again
        for tap in taps:
            person.press(tap)
        wait_for(lambda: person.page.evaluate(KEPT_FOR_THE_WORKER) == "")


def test_only_a_slow_game_offers_notifications_and_only_until_they_are_turned_down(visit, guest):
    ana = guest("Ana")
    quick, slow = (ana.open_game(bots=["easy"] * 2, turn_seconds=clock) for clock in (None, 86400))
    person = visit(f"#/game/{quick}", player=ana, host=SECURE_HOST, permissions=["notifications"])
    person.page.context.add_init_script("PushManager.prototype.subscribe = async () => { throw new Error() }")
    person.page.reload()
    expect(person.hand).to_have_count(8)
    expect(person.button("Notify me")).to_have_count(0)
    person.open(f"#/game/{slow}")
    person.press("Notify me")
    person.sees("couldn’t turn notifications on")
    person.press("Not now")
    person.page.reload()
    expect(person.hand).to_have_count(8)
    expect(person.button("Notify me")).to_have_count(0)


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_the_offer_hides_little_of_a_game_on_a_phone(visit, guest, locale):
    ana = guest("Ana")
    game = ana.open_game(bots=["easy"] * 2, turn_seconds=86400)
    options = {"host": SECURE_HOST, "screen": PHONE, "locale": locale, "permissions": ["notifications"]}
    page = visit(f"#/game/{game}", player=ana, **options).page
    assert (
        page.locator(".news").bounding_box()["height"] < page.locator(".board").bounding_box()["height"] / 5
    )
