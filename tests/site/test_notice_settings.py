import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from killbique_site.settings import notices
from tests.support.receivers import SECRET


@pytest.fixture
def read(monkeypatch):
    def read(public_url="", **variables):
        monkeypatch.setattr("killbique_site.settings.serving.KILLBIQUE_PUBLIC_URL", public_url)
        for name, value in variables.items():
            monkeypatch.setenv(f"KILLBIQUE_{name}", value)
        return runpy.run_path(notices.__file__)

    return read


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"WEBHOOK_URL": "relay.invalid", "WEBHOOK_SECRET": SECRET}, "WEBHOOK_URL"),
        ({"WEBHOOK_URL": "https://relay.invalid"}, "WEBHOOK_SECRET"),
        ({"WEBHOOK_URL": "https://relay.invalid", "WEBHOOK_SECRET": "whsec_not base64"}, "WEBHOOK_SECRET"),
        ({"PUSH_CONTACT": "mailto:me@localhost"}, "PUSH_CONTACT"),
        ({"WELL_KNOWN_DIR": "/nonexistent"}, "WELL_KNOWN_DIR"),
    ],
)
def test_a_wrong_setting_is_named(read, variables, named):
    with pytest.raises(ImproperlyConfigured, match=named):
        read(**variables)


@pytest.mark.parametrize(
    "public_url", ["", "https://localhost:8443", "https://club.localhost", "http://club.test"]
)
def test_the_push_contact_is_never_one_that_apple_refuses(read, public_url):
    assert read(public_url)["KILLBIQUE_PUSH_CONTACT"] == "mailto:operator@example.org"
    assert read("https://play.example.org")["KILLBIQUE_PUSH_CONTACT"] == "https://play.example.org"


def test_the_two_well_known_files_are_served_as_json_and_no_other(db, client, settings, tmp_path):
    assert client.get("/.well-known/assetlinks.json").status_code == 404
    settings.KILLBIQUE_WELL_KNOWN_DIR = str(tmp_path)
    assert client.get("/.well-known/assetlinks.json").status_code == 404
    for name in ("apple-app-site-association", "assetlinks.json", "other.json"):
        (tmp_path / name).write_text(f'["{name}"]')
    for name in ("apple-app-site-association", "assetlinks.json"):
        assert client.get(f"/.well-known/{name}").json() == [name]
    assert client.get("/.well-known/other.json").status_code == 404
