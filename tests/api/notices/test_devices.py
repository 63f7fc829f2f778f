"""Nothing here sends: with no server running, an endpoint is only ever judged by its name."""

import socket

import pytest

from games.models import Device
from tests.support.api import Caller, guest, ok, refusal
from tests.support.receivers import Browser, from_text, to_text

PHONE = {"platform": "android", "push_token": "abc"}
BROWSER = Browser("https://fcm.googleapis.com/fcm/send/abc")


@pytest.fixture(autouse=True)
def _no_connection(monkeypatch):
    for name in ("getaddrinfo", "create_connection"):
        monkeypatch.setattr(socket, name, lambda *arguments, **options: pytest.fail("A host was looked up."))


def put(person, body, **options):
    return person.send("PUT", "me/device/", body, **options)


def subscribed(**changes):
    return {"platform": "web", "subscription": BROWSER.subscription | changes}


def test_a_token_has_one_device_which_speaks_the_language_of_its_call_by_default():
    me = guest()
    first = ok(put(me, PHONE, headers={"Accept-Language": "fr-CA"}))
    assert (first["language"], first["push_token"]) == ("fr", "abc")
    assert ok(put(me, PHONE | {"language": "de-CH"})) == first | {"language": "de-CH"}
    browser = ok(put(me, BROWSER.device))
    assert me.get("me/export/")["devices"] == [browser]
    assert [me.send("DELETE", "me/device/").status_code for _twice in range(2)] == [204, 204]
    assert not Device.objects.exists()


@pytest.mark.parametrize(("method", "route"), [("POST", "auth/logout/"), ("DELETE", "me/")])
def test_a_device_ends_with_its_token(method, route):
    me = guest()
    ok(put(me, PHONE))
    ok(me.send(method, route))
    assert not Device.objects.exists()


def test_a_phone_that_changes_hands_stops_getting_its_last_owners_notices():
    before, after = guest(), guest()
    for owner in (before, after):
        ok(put(owner, PHONE))
    assert [len(owner.get("me/export/")["devices"]) for owner in (before, after)] == [0, 1]


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com:443/wp/a:b",
        "https://updates.push.services.mozilla.com/wpush/v2/abc",
        "https://web.push.apple.com/abc",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b",
    ],
)
def test_the_browser_makers_hosts_are_accepted(endpoint):
    assert ok(put(guest(), subscribed(endpoint=endpoint)))["endpoint"] == endpoint


def test_any_other_endpoint_is_refused_by_name():
    me = guest()
    for endpoint in (
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.invalid/a",
        "https://fcm.googleapis.com@example.invalid/a",
        "https://example.invalid\\.push.apple.com/a",
        "https://example.invalid#.push.apple.com/a",
        "https://example.invalid/.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://fcm.googleapis.com/a\r\nb: c",
        "https://127.0.0.1/a",
    ):
        answer = put(me, subscribed(endpoint=endpoint))
        assert refusal(answer) == (400, "invalid_request"), endpoint
        assert "push host" in answer.json()["detail"]


@pytest.mark.parametrize(
    ("body", "field", "word"),
    [
        ({"platform": "ios"}, "push_token", "push_token"),
        ({"platform": "web"}, "subscription", "subscription"),
        (PHONE | {"subscription": BROWSER.subscription}, "subscription", "An app"),
        (BROWSER.device | {"push_token": "abc"}, "push_token", "A browser"),
        (PHONE | {"language": "French, please"}, "language", "tag"),
        ({"platform": "web", "subscription": "abc"}, "subscription", "object"),
        (subscribed(keys={"auth": "a"}), "subscription", "keys: p256dh"),
        (subscribed(keys={"auth": "a", "p256dh": to_text(b"\4" * 65)}), "subscription", "P-256"),
        (subscribed(keys={"auth": "a", "p256dh": "é"}), "subscription", "P-256"),
        (subscribed(keys=BROWSER.subscription["keys"] | {"auth": "a"}), "subscription", "16 bytes"),
    ],
)
def test_a_bad_device_is_explained_and_the_last_one_stays(body, field, word):
    me = guest()
    ok(put(me, PHONE))
    [error] = put(me, body).json()["errors"]
    assert (error["field"], word in error["detail"]) == (field, True)
    assert Device.objects.get().address == "abc"


def test_the_push_key_is_made_once_and_needs_no_token():
    key = Caller().get("push/")["public_key"]
    assert (len(from_text(key)), Caller().get("push/")) == (65, {"public_key": key})
