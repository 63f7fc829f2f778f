import json
import threading
from contextvars import copy_context

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from games.models import Upload
from games.models.clubs.uploads import UPLOAD_LIFE
from games.queries.clubs.names import public_names
from games.services.clubs.leagues import close_league
from games.services.housekeeping import keep_house
from games.spreadsheets.answers import NEW_MEMBER, VISITOR
from games.spreadsheets.formats import workbooks
from games.spreadsheets.formats.budget import client_gone
from games.spreadsheets.formats.tabs import MAX_BYTES
from tests.support.clubs import DAY, NAMES, make_sheet
from tests.support.costly_files import far_cell
from tests.support.spreadsheets import HEADER, csv_of, xlsx_of

RESULTS = csv_of([HEADER, *([DAY, 1, 1, name, 4] for name in NAMES[:3])])
WORKBOOK = xlsx_of([HEADER, *([DAY, 1, 1, name, 4] for name in NAMES[:3])])


@pytest.fixture
def league(run_club):
    return run_club[0]


def send(client, league, data=RESULTS):
    address = reverse("admin:results_files", args=[league.pk])
    return client.post(address, {"file": SimpleUploadedFile("soirée.csv", data)}, follow=True)


def confirm(client, preview, **more):
    typed = {"previewed": preview.context["plan"].fingerprint, **more}
    return client.post(preview.redirect_chain[-1][0], typed, follow=True)


def test_nothing_is_written_before_the_confirmation_and_a_double_click_imports_once(client, league):
    preview = send(client, league)
    assert not league.sheets.exists()
    assert "The file is imported. Sheets added: 1." in confirm(client, preview).text
    assert "The file is imported." in confirm(client, preview).text
    assert [entry.actor.username for entry in league.audit.all()] == ["odile"]
    assert bytes(Upload.objects.get().content) == b""


@pytest.fixture
def readings(monkeypatch):
    """The processes that are started to read a workbook."""
    started, watch = [], workbooks._watch
    monkeypatch.setattr(workbooks, "_watch", lambda process: started.append(process) or watch(process))
    return started


def test_a_workbook_is_read_once_for_all_its_previews_and_its_import(client, league, readings):
    preview = send(client, league, WORKBOOK)
    assert (
        client.get(preview.redirect_chain[-1][0]).context["plan"].fingerprint
        == preview.context["plan"].fingerprint
    )
    assert "The file is imported. Sheets added: 1." in confirm(client, preview).text
    assert (len(readings), bytes(Upload.objects.get().content)) == (1, b"")


def test_a_costly_workbook_is_refused_again_without_being_read_again(client, league, readings):
    preview = send(client, league, far_cell())
    assert "far from the others" in preview.text
    assert "far from the others" in client.get(preview.redirect_chain[-1][0]).text
    assert len(readings) == 1


def test_a_preview_that_was_given_up_can_be_asked_for_again(client, league):
    (gone := threading.Event()).set()
    (context := copy_context()).run(client_gone.set, gone)
    given_up = context.run(send, client, league, WORKBOOK)
    assert given_up.status_code == 204
    assert client.get(given_up.redirect_chain[-1][0]).context["plan"].writes


def test_a_preview_that_is_out_of_date_is_shown_again_and_not_imported(client, league):
    preview = send(client, league)
    sheet = make_sheet(league, list(league.club.members.filter(name__in=NAMES[:3])), [0, 0, 9])
    assert "changed since the preview" in confirm(client, preview).text
    assert league.sheets.get().version == sheet.version


def test_a_sheet_of_other_players_is_replaced_only_if_the_organiser_chooses_so(client, league):
    make_sheet(league, list(league.club.members.filter(name__in=NAMES[3:])), [0, 0, 9])
    preview = send(client, league)
    assert "need your confirmation" in confirm(client, preview).text
    assert league.sheets.get().scores.totals == (0, 0, 9)
    confirm(client, preview, conflicts="force")
    assert league.sheets.get().scores.totals == (4, 4, 4)


def test_the_doubtful_sheets_can_be_left_out_with_their_newcomers(client, league):
    make_sheet(league, list(league.club.members.filter(name__in=NAMES[3:])), [0, 0, 9])
    rows = [[DAY, 1, 1, name, 4] for name in (*NAMES[:2], "Newcomer")] + [
        [DAY, 2, 1, n, 5] for n in NAMES[:3]
    ]
    preview = client.get(send(client, league, csv_of([HEADER, *rows])).redirect_chain[-1][0], {"create": 1})
    typed = {"previewed": preview.context["plan"].fingerprint, "conflicts": "skip"}
    client.post(preview.wsgi_request.get_full_path(), typed)
    assert [sheet.scores.totals for sheet in league.sheets.all()] == [(0, 0, 9), (5, 5, 5)]
    assert league.club.members.count() == len(NAMES)


def test_a_file_with_errors_cannot_be_confirmed_and_lists_them_all_on_request(client, league):
    preview = send(client, league, csv_of([HEADER, *([DAY, game, 1, NAMES[0], 2] for game in range(1, 71))]))
    assert "Confirm the import" not in preview.text
    assert "Show 10 more" in preview.text
    assert client.get(preview.redirect_chain[-1][0], {"all": 1}).text.count("3 to 6 players") == 70
    assert "70 errors" in confirm(client, preview, conflicts="force").text
    assert not league.sheets.exists()


def test_a_file_past_the_limit_is_told_so_and_not_kept(client, league):
    assert "the limit is 20 MB. Split it" in send(client, league, bytes(MAX_BYTES + 1)).text
    assert not Upload.objects.exists()


def test_a_league_closed_after_the_preview_takes_nothing(client, league):
    preview = send(client, league)
    close_league(league=league, closed=True, actor=None)
    assert "is closed" in confirm(client, preview).text
    assert not league.sheets.exists()


def test_a_club_keeps_ten_files_at_most_for_a_day(client, league):
    for _ in range(11):
        send(client, league, b"")
    assert Upload.objects.count() == 10
    Upload.objects.update(created_at=timezone.now() - UPLOAD_LIFE)
    send(client, league)
    keep_house()
    assert bytes(Upload.objects.get().content) == RESULTS


def test_a_discarded_file_is_gone(client, league):
    send(client, league)
    client.post(reverse("admin:upload_discard", args=[league.club_id, Upload.objects.get().pk]))
    assert not Upload.objects.exists()


def test_a_download_is_named_and_headed_in_the_organisers_language(client, league):
    response = client.get(reverse("admin:results_export", args=[league.pk, "csv"]), HTTP_ACCEPT_LANGUAGE="fr")
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''r%C3%A9sultats-saison-2026.csv"
    assert response.text == "\ufeffDate;Partie;Table;Joueur;Cœurs;Prénom;Nom de famille\r\n"
    assert client.get(reverse("admin:results_export", args=[league.pk, "pdf"])).status_code == 404


def answer(client, *answers, **more):
    upload = Upload.objects.get()
    typed = {f"answer-{number}": json.dumps(told) for number, told in enumerate(answers)}
    return client.post(
        reverse("admin:upload_answers", args=[upload.club_id, upload.pk]), typed | more, follow=True
    )


def test_an_unknown_name_may_be_a_visitor_or_a_new_member(client, league):
    preview = send(
        client, league, csv_of([HEADER, *([DAY, 1, 1, name, 4] for name in ("Ana", "Bob", NAMES[0]))])
    )
    assert "Who is “Ana”?" in preview.text
    confirm(client, answer(client, ["names", "Ana", VISITOR], ["names", "Bob", NEW_MEMBER]))
    assert list(league.club.members.filter(name__in=["Ana", "Bob"]).values_list("is_visitor")) == [
        (True,),
        (False,),
    ]
    assert Upload.objects.get().answers == {}


def test_a_colleagues_answer_makes_the_preview_out_of_date(client, league):
    preview = send(
        client, league, csv_of([[*HEADER, "other"], *([DAY, 1, 1, name, 4, 9] for name in NAMES[:3])])
    )
    answer(client, ["columns", "other", "hearts"])
    assert "changed since the preview" in confirm(client, preview).text


def test_a_file_with_no_date_is_given_one_in_the_preview(client, league):
    preview = send(client, league, csv_of([HEADER[3:], *([name, 4] for name in NAMES[:3])]))
    assert "If the whole file is one evening" in preview.text
    confirm(client, answer(client, date="2026-03-05"))
    assert league.sheets.get().date == DAY


@pytest.mark.parametrize(
    "told", [["columns", "player", "wizard"], ["names", "\0", "x"], ["names", 1, 2], {}, None]
)
def test_an_answer_that_no_page_sends_changes_nothing(client, league, told):
    before = send(client, league).context["plan"].fingerprint
    assert answer(client, told, date="soon").context["plan"].fingerprint == before


def test_a_forms_names_can_be_read_in_the_other_order(client, league):
    file = SimpleUploadedFile("form.csv", "Vos nom et prénom ?\nDurand Manon\n".encode())
    client.post(reverse("admin:members_files", args=[league.club_id]), {"file": file}, follow=True)
    preview = answer(client, ["names", "Durand Manon", NEW_MEMBER], create=1)
    (swap,) = preview.context["names"].rows[0].taps
    confirm(client, answer(client, ["has_header", True], create=1, surname_first=swap.value))
    assert "Manon D." in public_names(league.club).values()


def test_a_past_ranking_makes_its_league_and_an_undo_takes_it_away(client, league):
    file = SimpleUploadedFile("2023.csv", csv_of([["name", "points"], [NAMES[0], 5], [NAMES[1], 9]]))
    address = reverse("admin:ranking_files", args=[league.club_id])
    preview = client.post(address, {"name": "2023", "file": file}, follow=True)
    assert league.club.leagues.count() == 1
    assert confirm(client, preview).context["league"].is_closed
    undo = reverse("admin:import_undo", args=[league.club_id, Upload.objects.get().pk])
    for _click in range(2):
        assert "The import is undone." in client.post(undo, follow=True).text
    assert list(league.club.leagues.all()) == [league]
    assert "imported, then undone" in confirm(client, preview).text


def test_a_sign_up_list_is_previewed_with_its_teams_and_leads_to_the_entries(client, league):
    address = reverse("admin:sign_up_files", args=[league.pk])
    assert address in client.get(reverse("admin:entries", args=[league.pk])).text
    data = csv_of([["nom", "équipe"], ["Zoé Nouvelle", "<Les Biques>"]])
    preview = client.post(address, {"file": SimpleUploadedFile("inscrits.csv", data)}, follow=True)
    assert "&lt;Les Biques&gt;" in preview.text
    assert "&lt;Les Biques&gt;" in confirm(client, preview).text
    assert "inscrits.csv" in client.get(address).text
    assert league.entries.get().team == "<Les Biques>"
