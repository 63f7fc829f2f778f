"""How far the page opens once the server is gone. docs/pads.md says the same."""

import pytest
from playwright.sync_api import Error, expect

from tests.support.browser import CLUB_HOST


def test_plain_http_opens_again_from_the_cache_and_a_secure_page_reloads(browser, start_server):
    server = start_server()
    secure, plain = f"{server.url}/pad/", f"{server.url.replace('127.0.0.1', CLUB_HOST)}/pad/"
    with browser.new_context(locale="en") as context:
        for address in (plain, secure):
            page = context.new_page()
            page.goto(address)
            page.get_by_label("Player 1").fill("Ana")
            assert page.evaluate("isSecureContext") == (address == secure)
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        server.stop()

        page.reload()
        expect(page.get_by_label("Player 1")).to_have_value("Ana")
        page = context.new_page()
        page.goto(plain)
        expect(page.get_by_label("Player 1")).to_have_value("Ana")
        with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
            page.reload()
        page = context.new_page()
        page.goto(plain)
        expect(page.get_by_label("Player 1")).to_have_value("Ana")
