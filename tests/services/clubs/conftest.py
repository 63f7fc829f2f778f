import pytest

from tests.support.clubs import make_league


@pytest.fixture
def season(db):
    return make_league()


@pytest.fixture
def league(season):
    return season[0]


@pytest.fixture
def members(season):
    return season[1]
