from django.urls import reverse

from games.services.clubs.imports.results import import_results
from tests.support.clubs import NAMES
from tests.support.forms import Page
from tests.support.spreadsheets import csv_of


def test_the_history_says_once_who_undid_which_import(client, run_club):
    league, _members = run_club
    rows = [["2026-04-02", 1, 1, name, 4] for name in NAMES[:3]]
    data = csv_of([["date", "game", "table", "player", "hearts"], *rows])
    import_results(league=league, data=data, create=False, file_name="april.csv")
    for page in [Page(client, reverse("admin:results_files", args=[league.pk])) for _twice in range(2)]:
        page.press("Undo this import")
    history = client.get(reverse("admin:club_history", args=[league.club_id])).text
    _before, line = history.split("Import undone")
    assert all(
        told in line.partition("</details>")[0] for told in ("odile", "april.csv", "put back</span> 1")
    )
