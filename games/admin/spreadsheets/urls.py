from django.urls import path

from games.admin.spreadsheets import downloads, past_imports, uploads

_UPLOAD = "clubs/<uuid:club>/uploads/<uuid:upload_id>/"

urlpatterns = [
    path("clubs/<uuid:club>/files/", uploads.members_files, name="members_files"),
    path("clubs/<uuid:club>/files/members.<slug:kind>", downloads.members, name="members_export"),
    path("clubs/<uuid:club>/files/template.<slug:kind>", downloads.blank_members, name="members_template"),
    path("leagues/<uuid:league>/files/", uploads.results_files, name="results_files"),
    path("leagues/<uuid:league>/files/results.<slug:kind>", downloads.results, name="results_export"),
    path("leagues/<uuid:league>/files/standings.<slug:kind>", downloads.standings, name="standings_export"),
    path(
        "leagues/<uuid:league>/files/template.<slug:kind>", downloads.blank_results, name="results_template"
    ),
    path("leagues/<uuid:league>/files/sign-up/", uploads.sign_up_files, name="sign_up_files"),
    path("clubs/<uuid:club>/files/ranking/", uploads.ranking_files, name="ranking_files"),
    path(f"{_UPLOAD}answers/", uploads.answer, name="upload_answers"),
    path(f"{_UPLOAD}undo/", past_imports.undo, name="import_undo"),
    path(_UPLOAD, uploads.preview, name="upload"),
    path(f"{_UPLOAD}progress/", uploads.progress, name="upload_progress"),
    path(f"{_UPLOAD}discard/", uploads.discard, name="upload_discard"),
]
