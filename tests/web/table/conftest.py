import httpx
import pytest

from tests.support.browser import PATIENCE_MS, QUIET
from tests.support.programs import need
from tests.web.table.people import CLUB_HOST, DESKTOP, ApiPlayer, Visitor


@pytest.fixture(scope="package")
def club_browser(browser):
    """Calls our server by another name than localhost: the page is as insecure as on a club network."""
    path = need("chromium", "chromium-browser", "google-chrome")
    arguments = [*QUIET, "--no-proxy-server", f"--host-resolver-rules=MAP {CLUB_HOST} 127.0.0.1"]
    launched = browser.browser_type.launch(executable_path=path, args=arguments)
    yield launched
    launched.close()


@pytest.fixture
def visit(club_browser, server):
    """Opens the table in a new browser context. A console error or an outside request fails the test."""
    visitors = []

    def open_table(route="", *, player=None, on=server, screen=DESKTOP, host=CLUB_HOST, **options):
        defaults = {"locale": "en", "reduced_motion": "reduce"}
        context = club_browser.new_context(**screen, **defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        visitors.append(Visitor(context, on, player, host))
        visitors[-1].open(route)
        return visitors[-1]

    yield open_table
    faults = [fault for visitor in visitors for fault in visitor.faults]
    for visitor in visitors:
        visitor.page.context.close()
    assert faults == []


@pytest.fixture(scope="package")
def guest(server):
    """Makes players who act through the API alone."""
    with httpx.Client(base_url=f"{server.url}/api/v1/", timeout=90) as client:
        yield lambda name: ApiPlayer(client, name)
