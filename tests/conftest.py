"""Every pytest process gets its own throwaway Postgres, started only if a test needs it."""

import gc
from contextlib import ExitStack

import pytest
from django.db import connection
from django.utils import translation
from xdist.scheduler import LoadFileScheduling

from killbique_site.database.address import django_database
from tests.support.servers import QUICK_PASSWORDS, ClusterTemplate, Server, throwaway_postgres

pytest_plugins = ["tests.support.browser", "tests.support.conformance"]

SLOWEST_FIRST = (
    *("api", "web", "site", "faults", "clients", "live", "http", "admin", "releases"),
    *("test_examples.py", "test_import_contracts.py", "bots", "competition", "spreadsheets"),
)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The run ends on quick files, so that no process is left to finish a long one alone."""
    places = {folder: place for place, folder in enumerate(SLOWEST_FIRST)}
    items.sort(key=lambda item: places.get(item.nodeid.partition("::")[0].split("/")[1], len(places)))
    gc.freeze()


class FilesInTurn(LoadFileScheduling):
    def _split_scope(self, nodeid):
        """One process takes all of tests/releases, and so restores each release's backup once."""
        return "tests/releases" if nodeid.startswith("tests/releases/") else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return FilesInTurn(config, log) if config.getvalue("dist") == "loadfile" else None


@pytest.fixture(autouse=True)
def _default_language():
    """A request served in this process leaves its language active."""
    yield
    translation.deactivate()


@pytest.fixture(scope="session")
def cluster_template(tmp_path_factory, worker_id):
    """One for the whole run, whose folder holds that of each process."""
    own_folder = tmp_path_factory.getbasetemp()
    return ClusterTemplate(own_folder if worker_id == "master" else own_folder.parent)


@pytest.fixture(scope="session")
def postgres(cluster_template):
    with throwaway_postgres(template=cluster_template) as running:
        yield running


@pytest.fixture(scope="session")
def orm_database_url(postgres):
    """The database of the ORM in tests. A server on it sees what a `transactional_db` test writes."""
    return postgres.new_database()


@pytest.fixture(scope="session")
def django_db_setup(orm_database_url, django_test_environment):
    connection.close()
    address = django_database(orm_database_url)
    connection.settings_dict.update(NAME=address["NAME"], HOST=address["HOST"])
    yield
    connection.close()


@pytest.fixture(scope="session")
def server(postgres):
    """One server for all tests that don't mind what others left in it. Rate limits are off."""
    with Server(postgres.new_database(), env=QUICK_PASSWORDS) as running:
        yield running


@pytest.fixture
def start_server(postgres):
    """Starts servers that end with the test, each on a new database unless given one. See Server."""
    with ExitStack() as servers:

        def start(database_url=None, **options):
            started = servers.enter_context(Server(database_url or postgres.new_database(), **options))
            servers.callback(lambda: print(started.log))  # pytest shows it if the test failed
            return started

        yield start
