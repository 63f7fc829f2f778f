import pytest

from tests.support.clubs import make_league, make_organiser


@pytest.fixture
def run_club(db, client):
    """A league and its members, with `client` signed in as their organiser."""
    league, members = make_league()
    client.force_login(make_organiser(league.club))
    return league, members
