"""The privacy page: who is named on it, and that each kind of page leads to it."""

import pytest
from playwright.sync_api import expect

from games.models import User
from games.services.clubs.leagues import publish_league
from tests.support.clubs import make_league, make_organiser

OPERATOR = "/admin/server/privacy/"
TYPED = {"name": "Les <Biquettes>", "contact": "odile@example.org", "notes": "Hébergé à la mairie."}


def test_with_nothing_given_it_says_what_is_kept_and_sets_no_cookie(client, db):
    english, french = client.get("/privacy/"), client.get("/privacy/?lang=fr")
    assert all(words in english.text for words in ("given no contact", "after 30 days", "after 24 hours"))
    assert all(words in french.text for words in ("Aucun contact", "30 jours", "date de naissance"))
    assert not client.cookies


@pytest.mark.parametrize(
    ("setting", "words"), [("KILLBIQUE_BACKUP_DIR", "last 14 days"), ("KILLBIQUE_WEBHOOK_URL", "relays them")]
)
def test_it_tells_only_of_what_this_server_does(client, db, settings, setting, words):
    settings.KILLBIQUE_PRIVATE_POSTGRES = False
    assert words not in client.get("/privacy/").text
    setattr(settings, setting, "somewhere")
    assert words in client.get("/privacy/").text


def test_only_a_superuser_names_the_operator_and_a_setting_comes_first(client, db, settings):
    client.force_login(make_organiser(make_league()[0].club))
    assert client.post(OPERATOR, TYPED).status_code == 404
    client.force_login(User.objects.create_superuser("root"))
    client.post(OPERATOR, TYPED)
    text = client.get("/privacy/").text
    assert all(words in text for words in ("Les &lt;Biquettes&gt;", "mailto:odile@example.org", "la mairie"))
    settings.KILLBIQUE_OPERATOR_CONTACT = "01 02 03 04 05"
    client.post(OPERATOR, TYPED | {"name": "Les Boucs"})
    text = client.get("/privacy/").text
    assert ("01 02 03 04 05" in text, "Les Boucs" in text, "odile@" in text) == (True, True, False)


@pytest.mark.parametrize("view", ["", "embed"])
def test_a_public_page_leads_to_it(client, db, view):
    league, _members = make_league()
    publish_league(league=league, published=True, actor=None)
    assert 'href="/privacy/?lang=fr"' in client.get(f"/leagues/{league.pk}/?lang=fr&view={view}").text


def test_the_table_and_the_pad_lead_to_it(server, new_page):
    page = new_page(locale="fr-FR")
    for path in ("/", "/#/account", "/pad/"):
        page.goto(server.url + path)
        expect(page.get_by_role("link", name="Confidentialité")).to_have_attribute(
            "href", "/privacy/?lang=fr"
        )


def test_a_stale_form_keeps_what_a_colleague_has_changed(client, db):
    client.force_login(User.objects.create_superuser("root"))
    shown = client.get(OPERATOR).context["form"].shown()
    client.post(OPERATOR, {"shown": shown, "contact": "odile@example.org"})
    client.post(OPERATOR, {"shown": shown, "name": "Les Boucs"})
    assert all(words in client.get("/privacy/").text for words in ("odile@example.org", "Les Boucs"))
