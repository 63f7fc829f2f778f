"""Each release has a folder here, written by the `record.py` in it. Every test runs on every folder."""

import json
from contextlib import closing
from datetime import datetime
from functools import cache
from pathlib import Path

import psycopg
import pytest
from django.conf import global_settings
from django.db import connection
from django.utils import timezone

import killbique_site.settings
from killbique_site.database.address import django_database
from tests.support.servers import Server

FOLDERS = sorted(script.parent for script in Path(__file__).parent.glob("*/record.py"))


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def offered(release):
    return json.loads((release / "offer.json").read_bytes())


@pytest.fixture(scope="module")
def facts(release):
    return json.loads((release / "facts.json").read_bytes())


@cache
def restored(release, postgres):
    """The name of a database into which the backup was restored, by the command."""
    with closing(Server(postgres.new_database(migrated=False))) as operator:
        operator.run("restore", release / "backup.zip")
    return django_database(operator.database_url)["NAME"]


@pytest.fixture
def old_data(release, facts, postgres, django_db_setup, django_db_blocker, settings, monkeypatch):
    """Points the ORM at a copy of that database, on the backup's day: pads and invitations expire."""
    if "recorded_at" in facts:
        now, age = timezone.now, timezone.now() - datetime.fromisoformat(facts["recorded_at"])
        monkeypatch.setattr(timezone, "now", lambda: now() - age)
    real_hashers = getattr(killbique_site.settings, "PASSWORD_HASHERS", global_settings.PASSWORD_HASHERS)
    settings.PASSWORD_HASHERS = real_hashers
    with psycopg.connect(postgres.cluster.url("postgres"), autocommit=True) as admin:
        admin.execute("DROP DATABASE IF EXISTS old_data WITH (FORCE)")
        admin.execute(f"CREATE DATABASE old_data TEMPLATE {restored(release, postgres)}")
    with django_db_blocker.unblock():
        connection.close()
        monkeypatch.setitem(connection.settings_dict, "NAME", "old_data")
        yield
        connection.close()


@pytest.fixture
def organiser(old_data, facts, client):
    assert client.post("/admin/login/", facts["organiser"]).status_code == 302
    return client
