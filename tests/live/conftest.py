import pytest

from tests.support.servers import QUICK_PASSWORDS, Server


@pytest.fixture(scope="session")
def twin(server):
    """A second `serve` on the shared server's database, with its own data folder and secret key."""
    with Server(server.database_url, env=QUICK_PASSWORDS) as running:
        yield running
