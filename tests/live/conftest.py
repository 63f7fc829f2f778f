import pytest

from tests.support.servers import Server


@pytest.fixture(scope="session")
def twin(server):
    """A second `serve` on the shared server's database, with its own data folder and secret key."""
    with Server(server.database_url) as running:
        yield running
