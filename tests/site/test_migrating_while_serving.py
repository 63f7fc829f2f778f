"""Another server's upgrade can change a column's type under our prepared statements."""

import pytest
from django.db import OperationalError, connection, transaction

from games.models import prepared

pytestmark = pytest.mark.django_db(transaction=True)

READ = "SELECT goats FROM herd"
WRITE = "UPDATE herd SET name = %(name)s"


@pytest.fixture(autouse=True)
def changed_after_preparing():
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE herd AS SELECT 61 AS goats, '1' AS name")
        prepared.run(READ, {})
        prepared.run(WRITE, {"name": 2})
        cursor.execute("ALTER TABLE herd ALTER goats TYPE bigint, ALTER name TYPE int USING name::int")
    yield
    connection.close()


def test_a_read_is_prepared_again():
    assert prepared.run(READ, {}) == [(61,)]


def test_a_write_is_prepared_again():
    prepared.run(WRITE, {"name": 3})
    assert prepared.run("SELECT name FROM herd", {}) == [(3,)]


def test_a_transaction_is_told_to_retry_and_then_works():
    with pytest.raises(OperationalError), transaction.atomic():
        prepared.run(READ, {})
    with transaction.atomic():
        prepared.run(WRITE, {"name": 3})
        assert prepared.run(READ, {}) == [(61,)]
