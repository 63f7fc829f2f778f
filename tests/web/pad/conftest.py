import pytest

from tests.support.clubs import make_league
from tests.support.meetings import draw, made_up_names, make_meeting
from tests.web.pad.phones import SCREEN, Phone


@pytest.fixture
def sheet(transactional_db):
    """A drawn table of four."""
    league, members = make_league(names=made_up_names(4))
    return draw(make_meeting(league, members, league.club.today()), last_game=1).sheets[0]


@pytest.fixture
def scan(new_page, live_server):
    """Opens an address, or a sheet's pad, on another phone. An error in its scripts fails the test."""
    phones = []

    def open_on_a_phone(target, locale="en"):
        address = target if isinstance(target, str) else f"/pad/#{target.pad.code}"
        phones.append(Phone(new_page(locale=locale, service_workers="block", **SCREEN)))
        phones[-1].page.goto(live_server.url + address)
        return phones[-1]

    yield open_on_a_phone
    for phone in phones:
        phone.page.context.close()
    assert [error for phone in phones for error in phone.errors] == []
