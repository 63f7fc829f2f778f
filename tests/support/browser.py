"""Playwright fixtures on the machine's own Chromium, or with BROWSER_ENGINE=firefox on its Firefox.

Firefox takes an older Playwright, as in `uv run --with playwright==1.58.0 pytest`: 1.66 opens each context
with `emulation.setMediaFeaturesOverride`, which Firefox 153 doesn't know.

Playwright's sync API leaves its event loop marked as running in our thread. Django would then refuse
queries and open other connections, and `asyncio.run` would fail in every later test.
"""

import asyncio
import os
import threading

import pytest
from django.db import connections

from tests.support.programs import need

CHROMIUM = ("chromium", "chromium-browser", "google-chrome")
LIGHT_CHROMIUM = ("chromium-headless-shell", *CHROMIUM)
# Our server under another name than localhost, so that a page is as insecure as on a club's network.
CLUB_HOST = "club.test"
FIREFOX = ("firefox", "firefox-esr")
IS_FIREFOX = os.environ.get("BROWSER_ENGINE") == "firefox"
LOOP = pytest.StashKey[asyncio.AbstractEventLoop]()
# Rendering the address bar's popups doubles the cost of a context. This list replaces Playwright's own.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,MediaRouter,OptimizationHints,PaintHolding,"
    "NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,LensOverlay"
)
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={UNUSED_FEATURES}",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {CLUB_HOST} 127.0.0.1",
]
PATIENCE_MS = int(os.environ.get("BROWSER_PATIENCE_MS", 60_000))  # less makes a failing test end sooner


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    asyncio._set_running_loop(item.config.stash.get(LOOP, None) if "browser" in item.fixturenames else None)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item):
    asyncio._set_running_loop(item.config.stash.get(LOOP, None))  # wider fixtures may close pages now


@pytest.fixture(scope="session")
def browser(pytestconfig):
    from playwright.sync_api import expect, sync_playwright

    path = need(*(FIREFOX if IS_FIREFOX else LIGHT_CHROMIUM))
    by_thread = threading.local()
    by_thread.default = connections["default"]
    connections._connections = by_thread
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        pytestconfig.stash[LOOP] = asyncio.get_running_loop()
        if IS_FIREFOX:  # this channel drives a stock Firefox, over WebDriver BiDi
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        else:
            yield playwright.chromium.launch(executable_path=path, args=QUIET)
    del pytestconfig.stash[LOOP]


@pytest.fixture
def new_page(browser):
    """Each call is another person's browser. It takes Playwright's context options: locale, viewport..."""
    contexts = []

    def open_one(**options):
        contexts.append(browser.new_context(**options))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        return contexts[-1].new_page()

    yield open_one
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()
