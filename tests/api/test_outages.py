"""An outage is told by its cause. tests/faults has the real refusals."""

import errno
import shutil
from types import SimpleNamespace

import pytest
from django.db import OperationalError

from games.api.problems import as_refusal


@pytest.mark.parametrize(("free", "told"), [(0, "disk is full"), (10**9, "isn't answering")])
def test_a_private_postgres_that_stopped_on_a_full_disk_is_told_so(settings, monkeypatch, free, told):
    settings.KILLBIQUE_PRIVATE_POSTGRES, settings.KILLBIQUE_SERVED_FROM = True, "data"
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: SimpleNamespace(free=free))
    assert told in as_refusal(OperationalError("connection failed")).detail


def test_a_page_that_finds_no_room_for_a_file_says_so(client, db, monkeypatch):
    def no_room(*_arguments, **_options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("games.admin.accounts.sign_in.render", no_room)
    answer = client.get("/admin/login/", headers={"Accept-Language": "fr"})
    assert (answer.status_code, "Le disque du serveur est plein" in answer.text) == (503, True)
