import httpx
import pytest

from tests.support.browser import CLUB_HOST, PATIENCE_MS
from tests.web.table.people import DESKTOP, ApiPlayer, Visitor


@pytest.fixture
def visit(browser, server):
    """Opens the table in a new browser context. A console error or an outside request fails the test."""
    visitors = []

    def open_table(route="", *, player=None, on=server, screen=DESKTOP, host=CLUB_HOST, **options):
        defaults = {"locale": "en", "reduced_motion": "reduce"}
        context = browser.new_context(**screen, **defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        visitors.append(Visitor(context, on, player, host))
        visitors[-1].open(route)
        return visitors[-1]

    yield open_table
    faults = [fault for visitor in visitors for fault in visitor.faults]
    for visitor in visitors:
        visitor.page.context.close()
    assert faults == []


@pytest.fixture(scope="session")
def guest(server):
    """Makes players who act through the API alone."""
    with httpx.Client(base_url=f"{server.url}/api/v1/", timeout=90) as client:
        yield lambda name: ApiPlayer(client, name)
