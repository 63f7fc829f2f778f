"""A tournament in French on a phone, from its first step to its prizes.

ADMIN_SCREENSHOTS=FOLDER keeps pictures.
"""

import os
from pathlib import Path

from playwright.sync_api import expect

from games.models import League, Meeting
from games.queries.clubs.meetings import seated_at, sheets_of
from games.services.clubs.entries import change_entries
from games.services.clubs.sheets import store_sheets
from tests.support.clubs import PASSWORD, draft, make_league, make_organiser
from tests.support.meetings import made_up_names


def fill_all(meeting):
    """With no two players equal over the day, so that no cut falls in a tie."""
    for sheet in sheets_of(meeting).waiting:
        seated = seated_at(sheet)
        totals = [2 + sheet.table + 3 * seat for seat in range(len(seated))]
        place = {"day": sheet.date, "game": sheet.game, "table": sheet.table}
        store_sheets(
            league=meeting.league, drafts=[draft(seated, totals, replaces=sheet, **place)], actor=None
        )


def test_a_tournament_from_sign_up_to_prizes(new_page, live_server, transactional_db):
    season, regulars = make_league()
    make_organiser(season.club)
    page, taps = new_page(locale="fr-FR", viewport={"width": 390, "height": 800}), []

    def tap(role, name):
        taps.append(name)
        page.get_by_role(role, name=name, exact=True).first.click()

    def look(name):
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
        if folder := os.environ.get("ADMIN_SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"tournament-{name}.png", full_page=True)

    page.goto(f"{live_server.url}/admin/clubs/{season.club_id}/leagues/new/")
    page.locator("[name=username]").fill("odile")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("Nom du championnat").fill("Open")
    page.get_by_label("Un tournoi").check()
    tap("button", "Enregistrer")
    expect(page.get_by_text("Votre tournoi en trois étapes")).to_be_visible()
    look("steps")
    tap("link", "Inscrits")
    page.locator("textarea").fill("\n".join(made_up_names(47)[15:31]))
    page.get_by_role("button", name="Ajouter").click()
    expect(page.locator("h1")).to_have_text("Inscrits (16)")
    league = League.objects.get(name="Open")
    entrants = [entry.member_id for entry in league.entries.all()]
    labels = {
        pk: {"team": f"Équipe {n % 4}", "categories": ["Junior"] * (n % 2)} for n, pk in enumerate(entrants)
    }
    change_entries(league=league, changes=labels, actor=None)

    tap("link", "Accueil")
    tap("button", "Commencer la journée")
    expect(page.locator(".roll label:visible")).to_have_count(16)
    tap("button", "Tout cocher")
    page.locator("[name=last_game]").fill("1")
    tap("button", "Tirer les tables")
    expect(page.get_by_text("Partie 1 sur 1")).to_be_visible()
    meeting = Meeting.objects.get()
    tap("link", "Imprimer")
    expect(page.locator(".paper").first).to_be_visible()
    page.wait_for_load_state()
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.go_back()

    page.get_by_text("Quelqu’un arrive ou part", exact=True).click()
    page.locator("#mover").fill("Zoé Lec")
    page.get_by_role("option", name=regulars[2].name).click()
    tap("button", "Arrive")
    expect(page.get_by_text("Zoé Lecœur joue")).to_be_visible()
    look("day")
    tap("link", "Les réimprimer")
    expect(page.locator(".paper:not(.seating)")).to_have_count(1)
    expect(page.locator(".paper.seating")).to_have_count(2)
    page.go_back()

    League.objects.filter(pk=league.pk).update(scoring="hearts")
    for stage, step in (("Demi-finales", "Placer les demi-finales"), ("Finale", "Placer la finale")):
        fill_all(meeting)
        taps.clear()
        tap("link", step)  # it appears with no reload
        look(stage)
        page.get_by_role("button", name=stage).click()
        expect(page.locator("#live h2")).to_have_text(stage)
        assert len(taps) + 1 <= 3
    fill_all(meeting)
    tap("link", "Voir le palmarès")
    winner = seated_at(sheets_of(meeting).sheets[-1])[-1]
    expect(page.locator(".podiums h2")).to_have_text(["Général", "Junior", "Équipes"])
    expect(page.locator(".podiums li").first).to_contain_text(winner.name)
    look("prizes")
    tap("link", "Classement")
    look("standings")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{live_server.url}/admin/leagues/{league.pk}/prizes/?view=screen")
    expect(page.locator(".podiums li").first).not_to_contain_text(winner.name)
    look("projector")
    assert season.club.members.filter(is_active=True).count() == len(regulars)
