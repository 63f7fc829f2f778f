import pytest
from django.urls import reverse

from tests.support.club_api import Desk
from tests.support.clubs import make_league, make_organiser
from tests.support.forms import Page
from tests.support.meetings import made_up_names, make_meeting


@pytest.fixture
def members(db):
    return make_league(names=made_up_names(16))[1]


@pytest.fixture
def league(members):
    return members[0].club.leagues.get()


@pytest.fixture
def meeting(league, members):
    return make_meeting(league, members[:15])


@pytest.fixture
def organiser(client, league):
    client.force_login(make_organiser(league.club))
    return client


@pytest.fixture
def desk(db, client):
    desk = Desk()
    client.force_login(make_organiser(desk.league.club))
    return desk


@pytest.fixture
def visit(client):
    return lambda name, *ids: Page(client, reverse(f"admin:{name}", args=ids))


@pytest.fixture
def browse(desk, client, new_page, live_server):
    """Opens an admin page in a real browser, as the desk's organiser."""

    def opened(name, *ids, **options):
        page, session = new_page(**options), client.session.session_key
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page.goto(live_server.url + reverse(f"admin:{name}", args=ids))
        return page

    return opened
