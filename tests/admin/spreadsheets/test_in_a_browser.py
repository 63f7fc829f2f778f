from datetime import date

import openpyxl
import psycopg
import pytest
from playwright.sync_api import expect

from games.services.clubs.links import make_sign_in_link
from tests.support.clubs import make_league, make_organiser
from tests.support.spreadsheets import HEADER, ROWS, csv_of

pytestmark = pytest.mark.django_db(transaction=True)
# Playwright can't look at a page that is waiting for the next one, so the page tells.
WATCH_THE_BAR = """() => {
    const bar = document.querySelector("[data-progress] progress");
    new MutationObserver(() => bar.offsetWidth && console.log(`bar at ${bar.value}`))
        .observe(bar, {attributes: true});
}"""


def send(page, data):
    page.get_by_label("Votre fichier").set_input_files(
        {"name": "club.csv", "mimeType": "text/csv", "buffer": data}
    )
    page.get_by_role("button", name="Voir l’aperçu").click()


def test_an_organiser_brings_in_members_and_results_and_takes_out_the_standings(
    new_page, start_server, orm_database_url, tmp_path
):
    league, _members = make_league(names=[])
    secret = make_sign_in_link(account=make_organiser(league.club))
    server, page = start_server(orm_database_url), new_page(locale="fr-FR")
    page.goto(f"{server.url}/admin/link/{secret}/")
    page.get_by_role("main").get_by_role("button").click()
    page.get_by_role("link", name="Membres", exact=True).click()
    page.get_by_role("link", name="Importer et exporter").click()

    with page.expect_download() as template:
        page.get_by_role("link", name="Modèle vierge, Excel").click()
    template.value.save_as(filled := tmp_path / "membres.xlsx")
    book = openpyxl.load_workbook(filled)
    for number, row in enumerate(ROWS[:5], 1):
        book.active.append([row[3], number, date(1990, 1, number)])
    book.save(filled)
    send(page, filled.read_bytes())
    page.get_by_role("button", name="Confirmer l’import").click()
    expect(page.get_by_role("status")).to_contain_text("Nouveaux membres\xa0: 5")

    page.goto(f"{server.url}/admin/leagues/{league.pk}/files/")
    send(page, csv_of([HEADER, [*ROWS[0][:4], 1], *ROWS[1:]]))
    expect(page.get_by_text("Ligne 2, colonne E (hearts)")).to_be_visible()
    send(page, csv_of([HEADER, *ROWS]))
    expect(page.get_by_text("«\xa0Félix Ombre\xa0» n’est pas membre du club.")).to_be_visible()
    page.get_by_role("link", name="Les ajouter aux membres").click()

    # Held up at its first write, the import is as long as the test needs.
    with psycopg.connect(orm_database_url) as blocker:
        blocker.execute("LOCK games_scoresheet IN SHARE MODE")
        page.evaluate(WATCH_THE_BAR)
        with page.expect_console_message(lambda message: message.text == "bar at 0.35"):
            page.get_by_role("button", name="Confirmer l’import").click(no_wait_after=True)
    expect(page.get_by_role("status")).to_contain_text("Feuilles ajoutées\xa0: 3")

    page.get_by_role("link", name="Importer et exporter").click()
    with page.expect_download() as standings:
        page.get_by_role("link", name="Classement, CSV").click()
    assert standings.value.path().read_text("utf-8").splitlines()[1].startswith("1;Dédé Faux;4;166,67;")
