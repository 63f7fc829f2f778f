from datetime import date

import openpyxl
import psycopg
import pytest
from playwright.sync_api import expect

from games.services.clubs.links import make_sign_in_link
from tests.support.clubs import NAMES, make_league, make_organiser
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
    expect(page.get_by_text("Qui est «\xa0Félix Ombre\xa0»\xa0?")).to_be_visible()
    page.get_by_role("button", name="Ajouter aux membres").click()

    expect(page.get_by_role("button", name="Confirmer l’import")).to_be_visible()
    page.wait_for_load_state()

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


NICKNAMES = {
    "Gégé": "Gérard Faux",
    "Fanfan": "Françoise Ombre",
    "JP": "Jean-Pierre Sosie",
    "Mimi": "Émilie Roux",
    "Le Chef": "Robert Bœuf",
    "Titine": "Martine Leurre",
}


def week(day, totals):
    names = [*NICKNAMES, *NAMES]
    rows = [[day, 1, 1 + seat // 4, name, totals[seat % 4]] for seat, name in enumerate(names)]
    return csv_of([["Date", "Partie", "Table", "Joueur", "Récolte"], *rows], ";")


def test_an_odd_header_and_six_nicknames_take_ten_taps_on_a_phone_and_next_week_none(
    new_page, start_server, orm_database_url
):
    league, _members = make_league(names=[*NAMES, *NICKNAMES.values(), "Gaston Absent", "Odette Partie"])
    secret = make_sign_in_link(account=make_organiser(league.club))
    server = start_server(orm_database_url)
    page = new_page(locale="fr-FR", viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True)
    page.goto(f"{server.url}/admin/link/{secret}/")
    page.get_by_role("main").get_by_role("button").click()
    taps = []

    def tap(target):
        target.wait_for()  # so that the page before is gone
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        target.tap()
        taps.append(target)

    def pick(data):
        page.goto(f"{server.url}/admin/leagues/{league.pk}/files/")
        with page.expect_file_chooser() as chooser:
            tap(page.get_by_label("Votre fichier"))
        chooser.value.set_files({"name": "saison.csv", "mimeType": "text/csv", "buffer": data})
        tap(page.get_by_role("button", name="Voir l’aperçu"))

    pick(week("2026-04-02", [12, 7, 4, 0]))
    tap(page.get_by_role("radio", name="Récolte"))
    for count, (nickname, name) in enumerate(NICKNAMES.items(), 1):
        question = page.get_by_role("group", name=nickname)
        question.wait_for()
        with page.expect_response(lambda response: response.status == 204):
            tap(question.get_by_role("radio", name=name))
        if count == 3:
            page.reload()  # the answers so far are on the server
    tap(page.get_by_role("button", name="Confirmer l’import"))
    expect(page.get_by_role("status")).to_contain_text("Feuilles ajoutées\xa0: 3")
    assert len(taps) <= 10
    assert [line.member.name for line in league.sheets.first().lines.all()] == [*NICKNAMES.values()][:4]

    pick(week("2026-04-09", [2, 3, 9, 15]))
    expect(page.get_by_role("button", name="Confirmer l’import")).to_be_visible()
    expect(page.get_by_role("radio")).to_have_count(0)

    # A remembered answer can be changed, to any member.
    page.get_by_text("Qui est qui").tap()
    with page.expect_navigation():
        page.get_by_role("group", name="Gégé").get_by_label("Quelqu’un d’autre").select_option(
            label="Odette Partie"
        )
    page.get_by_role("button", name="Confirmer l’import").tap()
    expect(page.get_by_role("status")).to_contain_text("Feuilles ajoutées\xa0: 3")
    assert league.sheets.filter(lines__member__name="Odette Partie").count() == 1

    page.goto(f"{server.url}/admin/leagues/{league.pk}/files/")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Défaire cet import").first.tap()
    expect(page.get_by_role("status")).to_contain_text("L’import est défait")
    assert league.sheets.count() == 3
