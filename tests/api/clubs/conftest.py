import pytest

from tests.support.club_api import Desk


@pytest.fixture
def desk(db):
    return Desk()
