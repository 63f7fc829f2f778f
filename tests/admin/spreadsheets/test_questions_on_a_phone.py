import pytest
from playwright.sync_api import expect

from games.services.clubs.links import make_sign_in_link
from tests.support.clubs import NAMES, make_league, make_organiser
from tests.support.spreadsheets import xlsx_of

pytestmark = pytest.mark.django_db(transaction=True)


def evening(*hearts):
    rows = zip(NAMES, hearts, [6, 4, 2], strict=False)
    return [["Coupe du jeudi"], ["Nom", "Total", "Points"], *map(list, rows)]


def dated(day):
    return [["Date", "Nom", "Cœurs"], *([f"2026-02-{day:02}", name, day] for name in NAMES[:3])]


def test_two_questions_take_two_taps_next_week_none_and_what_is_picked_or_proposed_is_shown(
    new_page, start_server, orm_database_url
):
    league, _members = make_league()
    secret = make_sign_in_link(account=make_organiser(league.club))
    server = start_server(orm_database_url)
    page = new_page(locale="fr-FR", viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True)
    page.goto(f"{server.url}/admin/link/{secret}/")
    page.get_by_role("main").get_by_role("button").click()
    confirm = page.get_by_role("button", name="Confirmer l’import")

    def choose(name, tabs):
        file = {"name": name, "mimeType": "application/zip", "buffer": xlsx_of(**tabs)}
        page.get_by_label("Votre fichier").set_input_files(file)

    def send(tabs):
        page.goto(f"{server.url}/admin/leagues/{league.pk}/files/")
        choose("coupe.xlsx", tabs)
        with page.expect_navigation():
            page.get_by_role("button", name="Voir l’aperçu").tap()

    def tap_the_first_choice():
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        with page.expect_navigation():
            page.get_by_role("radio").first.tap()

    def pick(name, label):
        with page.expect_navigation():
            page.locator(f"[name=answer-{name}-1]").select_option(label=label)

    send(tabs := {"8 janvier": evening(14, 9, 7), "15 janvier": evening(5, 3, 0)})
    expect(page.get_by_role("group", name="diffèrent").get_by_role("radio")).to_have_count(2)
    tap_the_first_choice()
    expect(page.get_by_text("n’a pas d’année")).to_be_visible()
    tap_the_first_choice()
    confirm.tap()
    expect(page.get_by_role("status")).to_contain_text("Feuilles ajoutées\xa0: 2")
    assert [line.hearts for line in league.sheets.earliest("date").lines.all()] == [14, 9, 7]

    send(tabs | {"22 janvier": evening(2, 11, 8), "29 janvier": evening(0, 12, 13)})
    expect(confirm).to_be_visible()
    page.get_by_text("Onglet, en-tête et colonnes").tap()
    pick("tab", "22 janvier")
    page.get_by_text("Onglet, en-tête et colonnes").tap()
    pick("header", "1. Coupe du jeudi")
    expect(confirm).to_have_count(0)
    pick("header", "2. Nom · Total · Points")
    confirm.tap()
    expect(page.get_by_role("status")).to_contain_text("Feuilles ajoutées\xa0: 1")

    send({"Jeudis": dated(5), "Mardis": dated(3)})
    page.get_by_text("Onglet, en-tête et colonnes").tap()
    pick("tab", "Jeudis")
    confirm.tap()
    expect(page.get_by_role("status")).to_contain_text("Feuilles ajoutées\xa0: 1")
    send({"Jeudis": dated(12), "Mardis": dated(10)})
    expect(page.get_by_text("la dernière fois")).to_contain_text("Mardis")
    page.get_by_text("Onglet, en-tête et colonnes").tap()
    expect(page.locator("[name=answer-tab-1] option:checked")).to_have_text("Jeudis")

    page.goto(f"{server.url}/admin/clubs/{league.club_id}/files/ranking/")
    season = page.get_by_label("Nom de la saison")
    choose("Saison_2023-24.xlsx", {"Feuil1": [["Nom", "Points"], [NAMES[0], 5]]})
    expect(season).to_have_value("Saison 2023-24")
    season.fill("Hiver")
    choose("autre.xlsx", {"Feuil1": [["Nom", "Points"], [NAMES[0], 5]]})
    expect(season).to_have_value("Hiver")

    choose("autre.xlsx", {"Feuil1": [["Nom", "Points"], [NAMES[0], "1,245"]]})
    with page.expect_navigation():
        page.get_by_role("button", name="Voir l’aperçu").tap()
    tap_the_first_choice()
    expect(page.locator(".understood")).to_contain_text("1245")
    page.get_by_text("Onglet, en-tête et colonnes").tap()
    pick("yes_or_no", "À décimales")
    expect(page.locator(".understood")).to_contain_text("1,25")
