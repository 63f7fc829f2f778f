"""An organiser's season, in French, in Chromium. ADMIN_SCREENSHOTS=FOLDER keeps a picture of each page."""

import os
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from games.models import AuditEntry, ScoreSheet, User
from games.services.clubs.clubs import create_club
from games.services.clubs.links import invite_organiser
from tests.admin.walking import address, fill_club, staff_routes
from tests.support.clubs import PASSWORD
from tests.support.league_games import play_moves, start_league_game

PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
LONG_NAME = "Clémentine de la Chèvrerie"


@pytest.fixture
def page(new_page, live_server):
    opened, faults = new_page(locale="fr", viewport=PHONE, base_url=live_server.url), []
    opened.on("dialog", lambda dialog: dialog.accept())
    opened.on("pageerror", lambda error: faults.append(error))
    yield opened
    opened.close()
    assert not faults


def follow(page, name, role="link"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=role == "button").first.click()


def press(page, name):
    follow(page, name, "button")


def sign_in_as_superuser(page, live_server):
    client = Client()
    client.force_login(User.objects.create_superuser("root", PASSWORD))
    cookie = client.cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": live_server.url}])
    return client


def type_down(page, *entries):
    for entry in entries:
        page.keyboard.type(str(entry))
        page.keyboard.press("Enter")


def save_and_go_on(page):
    with page.expect_navigation():
        page.keyboard.press("Control+Enter")


def choose_detail(page, name):
    page.get_by_text(name, exact=True).click()
    page.get_by_label("Joueur 1", exact=True).focus()


def test_an_organiser_goes_from_an_invitation_to_the_right_standings(page):
    page.goto(f"/admin/link/{invite_organiser(club=create_club(name='Les Biquettes'), actor=None)}/")
    page.get_by_label("Identifiant").fill("odile")
    for box in page.locator("[type=password]").all():
        box.fill(PASSWORD)
    press(page, "Rejoindre le club")
    follow(page, "Nouveau championnat")
    page.get_by_label("Nom du championnat").fill("Saison 2026")
    press(page, "Enregistrer")
    follow(page, "Ajouter des membres")
    page.get_by_label("Les noms").fill("Léa Exemple\nNoé Dupré\n\nZoé Lecœur")
    press(page, "Les ajouter")
    follow(page, "Accueil")
    follow(page, "Saisir une feuille")

    # Totals, by keyboard alone, with a slip.
    type_down(page, "lea", "dupre", "lecoeur", "", 9, 1, 0)
    expect(page.locator(".seat:visible .rank")).to_have_text(["1", "2", "3", ""])
    save_and_go_on(page)
    expect(page.locator(".seat").nth(1)).to_contain_text("Un total de 1 est impossible")
    expect(page.locator("#id_total_1")).to_be_focused()
    page.locator("#id_total_1").fill("5")
    save_and_go_on(page)

    # By round, cut short, with a duplicate added from the sheet.
    page.get_by_label("Partie", exact=True).fill("2")
    choose_detail(page, "Par manche")
    type_down(page, "Léa Exampel", "", "noe", "zoe", "", 2, 5, 0, 0, 3, 4)
    expect(page.locator(".seat:visible .sum output")).to_have_text(["2", "8", "4", ""])
    save_and_go_on(page)

    # Bets and goats, with a double click.
    page.get_by_label("Partie", exact=True).fill("3")
    choose_detail(page, "Mises et chèvres")
    type_down(page, "lea exe", "noe", "zoe", "", 1125, 25, 0, 12, 61, 64)
    expect(page.locator(".seat:visible .sum output")).to_have_text(["3", "0", "5", ""])
    with page.expect_navigation():
        page.get_by_role("button", name="Enregistrer", exact=True).dblclick()
    assert list(ScoreSheet.objects.values_list("game", "table", "version")) == [
        (1, 1, 1),
        (2, 1, 1),
        (3, 1, 1),
    ]

    follow(page, "Partie 1, table 1")
    page.locator("#id_total_2").fill("9")
    press(page, "Enregistrer")
    assert AuditEntry.objects.first().before["totals"] == [9, 5, 0]

    follow(page, "Membres")
    page.get_by_role("searchbox").fill("lea exem")
    expect(page.locator("#found a")).to_have_count(1)
    follow(page, "Léa Exemple")
    page.get_by_text("Fusionner ou effacer").click()
    follow(page, "Fusionner avec un doublon")
    page.get_by_label("L’autre fiche").select_option(label="Léa Exampel")
    press(page, "Aperçu")
    expect(page.locator(".lead")).to_contain_text("Léa Exampel deviendra Léa Exemple")
    press(page, "Fusionner")

    follow(page, "Classement")
    expect(page.locator("[data-opens]")).to_have_text(["Zoé Lecœur", "Léa Exemple", "Noé Dupré"])
    expect(page.locator(".standings td b")).to_have_text(["225", "125", "100"])
    page.get_by_role("link", name="Léa Exemple").click()
    expect(page.locator(".season > tbody td:last-child")).to_have_text(["75", "0", "50"])


def test_every_page_fits_a_phone_and_a_laptop_in_french(page, live_server):
    rows = fill_club(LONG_NAME, "odile").rows
    game = start_league_game(rows["league"], list(rows["club"].members.all())[:3])
    rows["game"].pk = play_moves(game, 27 + 3 + 13).id
    client = sign_in_as_superuser(page, live_server)
    answers = {route.name: client.get(address(route, rows)) for route in staff_routes()}
    shown = {
        name: answer.request["PATH_INFO"]
        for name, answer in answers.items()
        if answer.status_code == 200 and b"common/frame.css" in answer.content
    }
    assert len(shown) >= 20
    too_wide = []
    for name, url in shown.items():
        page.goto(url)
        for screen in (PHONE, LAPTOP):
            page.set_viewport_size(screen)
            if folder := os.environ.get("ADMIN_SCREENSHOTS"):
                page.screenshot(path=Path(folder) / f"{name}-{screen['width']}.png")
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                too_wide.append((name, screen["width"]))
    assert not too_wide

    page.set_viewport_size(PHONE)
    page.goto(shown["sheet"])
    page.get_by_text("Mises et chèvres").click()
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("#id_player_0").bounding_box()["width"] > PHONE["width"] / 2

    page.goto(shown["league"])
    page.emulate_media(media="print")
    expect(page.locator(".standings .cramped").first).to_be_hidden()
    expect(page.locator(".standings tbody tr").first).to_have_css("break-inside", "avoid")


def test_a_button_that_needs_a_script_takes_no_tap_until_it_has_one(page, live_server):
    rows = fill_club(LONG_NAME, "odile").rows
    sign_in_as_superuser(page, live_server)
    routes = {route.name: route for route in staff_routes()}
    scripted = page.locator("button[type=button], button:not(form *)").filter(visible=True)
    for name in ("members_active", "prizes", "winners", "league_share", "meeting_print"):
        page.route("**/*.js", lambda request: request.abort())
        page.goto(address(routes[name], rows))
        assert {button.is_enabled() for button in scripted.all()} == {False}, name
        page.unroute("**/*.js")
        page.reload()
        assert {button.is_enabled() for button in scripted.all()} == {True}, name
