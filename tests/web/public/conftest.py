import pytest

from games.services.clubs.leagues import publish_league
from games.services.clubs.members import MemberEntry, add_members
from tests.support.clubs import make_league, make_sheet


@pytest.fixture
def members(db):
    """Of a published league with one game, which a visitor won."""
    league, members = make_league()
    (visitor,) = add_members(club=league.club, entries=[MemberEntry("Basile Passage", is_visitor=True)])
    make_sheet(league, [*members[:3], visitor], [7, 4, 0, 9])
    publish_league(league=league, published=True, actor=None)
    return [*members, visitor]


@pytest.fixture
def league(members):
    return members[0].club.leagues.get()


@pytest.fixture
def home(league):
    return f"/leagues/{league.pk}/"
