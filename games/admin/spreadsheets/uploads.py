"""Sending a file, seeing what it would do, and confirming."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.admin.forms import posted, refusals_shown_on
from games.admin.scope import AdminRequest, Scope
from games.admin.spreadsheets.past_imports import files_address, latest_imports
from games.admin.spreadsheets.previews import preview_context, public_names_of
from games.admin.spreadsheets.questions import answers_in, questions_context
from games.models import Club, League, Upload
from games.models.clubs.clubs import MAX_TITLE_LENGTH
from games.models.clubs.uploads import FileKind
from games.queries.clubs.exports import lost_in_csv, players_template, results_template
from games.services.clubs.imports.plans import ImportRefused, Plan
from games.services.clubs.imports.progress import progress_of
from games.services.clubs.imports.uploads import (
    answer_upload,
    discard_upload,
    import_upload,
    keep_upload,
    preview_upload,
)
from games.spreadsheets.formats.budget import Abandoned
from games.spreadsheets.formats.tabs import MAX_BYTES

_PAGES = {
    FileKind.PLAYERS: "spreadsheets/members.html",
    FileKind.RESULTS: "spreadsheets/results.html",
    FileKind.SIGN_UP: "spreadsheets/sign_up.html",
    FileKind.RANKING: "spreadsheets/ranking.html",
}


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Your file"),
        help_text=_("Excel, LibreOffice or CSV, 20 MB at most. You see a preview before anything is saved."),
        allow_empty_file=True,  # the preview says what to do
        widget=forms.FileInput(
            {"data-limit": MAX_BYTES, "data-too-large": _("This file is too large: the limit is 20 MB.")}
        ),
    )


class RankingForm(UploadForm):
    name = forms.CharField(
        label=_("Name of the season"),
        max_length=MAX_TITLE_LENGTH,
        widget=forms.TextInput({"data-named-after": "file"}),
    )


def members_files(request: AdminRequest, club: Club) -> HttpResponse:
    headers = [column.header for column in players_template().columns]
    return _files_page(request, club, None, FileKind.PLAYERS, {"headers": headers})


def results_files(request: AdminRequest, league: League) -> HttpResponse:
    context = {
        "headers": [column.header for column in results_template().columns],
        "lost": lost_in_csv(league),
    }
    return _files_page(request, league.club, league, FileKind.RESULTS, context)


def sign_up_files(request: AdminRequest, league: League) -> HttpResponse:
    return _files_page(request, league.club, league, FileKind.SIGN_UP, {})


def ranking_files(request: AdminRequest, club: Club) -> HttpResponse:
    return _files_page(request, club, None, FileKind.RANKING, {})


def _files_page(
    request: AdminRequest, club: Club, league: League | None, kind: FileKind, context: dict[str, Any]
) -> HttpResponse:
    form = (RankingForm if kind is FileKind.RANKING else UploadForm)(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_shown_on(form):
            file, season = form.cleaned_data["file"], form.cleaned_data.get("name", "")
            content = file.read(MAX_BYTES + 1)
            upload = keep_upload(
                club=club,
                league=league,
                name=file.name,
                content=content,
                season=season,
                is_sign_up=kind is FileKind.SIGN_UP,
            )
            # Once a club has members, an unknown name may be a misspelling, so it isn't added unasked.
            lists_people = kind in (FileKind.PLAYERS, FileKind.SIGN_UP)
            create = "?create=1" if lists_people or not club.members.exists() else ""
            return redirect(reverse("admin:upload", args=[club.pk, upload.pk]) + create)
    context |= {"club": club, "league": league, "form": form, "tab": _tab(kind)}
    return render(request, _PAGES[kind], context | {"imports": latest_imports(club, kind, league)})


def preview(request: AdminRequest, club: Club, upload_id: UUID) -> HttpResponse:
    upload, create = _upload(club, upload_id), "create" in request.GET
    request.scope = Scope(club, upload.league)
    if upload.is_imported:
        return _after_import(request, upload, None)
    if request.method != "POST":
        try:
            return _preview_page(request, upload, preview_upload(upload=upload, create=create))
        except Abandoned:
            return HttpResponse(status=204)
    try:
        plan = import_upload(
            upload=upload,
            create=create,
            force=request.POST.get("conflicts") == "force",
            skip=request.POST.get("conflicts") == "skip",
            as_previewed=request.POST.get("previewed", ""),
            actor=request.user,
        )
    except ImportRefused as refusal:
        messages.error(request, refusal.detail)
        return _preview_page(request, upload, refusal.plan)
    return _after_import(request, upload, plan)


# Files take turns on a thread of their own, so that they hold up no other page, and only one is in memory.
vars(preview)["thread_pool"] = "imports"


@require_POST
def answer(request: AdminRequest, club: Club, upload_id: UUID) -> HttpResponse:
    """Save one answer, as it is tapped. The page asks for a new preview only when that is worth it."""
    upload = _upload(club, upload_id)
    answer_upload(upload=upload, **answers_in(request.POST))
    if "quietly" in request.POST:
        return HttpResponse(status=204)
    create = "?create=1" if "create" in request.GET or "create" in request.POST else ""
    return redirect(reverse("admin:upload", args=[club.pk, upload.pk]) + create)


def progress(request: AdminRequest, club: Club, upload_id: UUID) -> JsonResponse:
    return JsonResponse({"share": progress_of(_upload(club, upload_id).pk)})


@require_POST
def discard(request: AdminRequest, club: Club, upload_id: UUID) -> HttpResponse:
    upload = _upload(club, upload_id)
    discard_upload(upload=upload)
    return redirect(files_address(upload))


def _upload(club: Club, upload_id: UUID) -> Upload:
    return get_object_or_404(club.uploads.defer("content"), pk=upload_id)


def _preview_page(request: AdminRequest, upload: Upload, plan: Plan) -> HttpResponse:
    context: dict[str, Any] = {
        "upload": upload,
        "league": upload.league,
        "tab": _tab(upload.kind),
        "form": RankingForm(initial={"name": upload.season}) if upload.season else UploadForm(),
        "files_address": files_address(upload),
        "names": None if plan.notes.errors else public_names_of(upload.club, plan),
    }
    whole = "all" in request.GET
    context |= questions_context(plan, upload, whole=whole) | preview_context(plan, whole=whole)
    return render(request, "spreadsheets/preview.html", context)


def _after_import(request: AdminRequest, upload: Upload, plan: Plan | None) -> HttpResponse:
    if upload.club.imports.filter(pk=upload.pk).exclude(undone_at=None).exists():
        messages.warning(
            request, _("This file was imported, then undone. To import it again, send it again.")
        )
        return redirect(files_address(upload))
    counts = [f"{told}." for told in plan.summary(with_zeros=False)] if plan else []
    undoable = (
        [str(_("It can be undone under “Import and export”."))]
        if plan and upload.kind is FileKind.RESULTS
        else []
    )
    messages.success(request, " ".join([str(_("The file is imported.")), *counts, *undoable]))
    if upload.league:
        return redirect("admin:entries" if upload.is_sign_up else "admin:league", upload.league.pk)
    if record := upload.club.imports.filter(pk=upload.pk).exclude(league=None).defer("changes").first():
        return redirect("admin:league", record.league_id)
    return redirect("admin:members", upload.club_id)


def _tab(kind: FileKind) -> str:
    return "members" if kind is FileKind.PLAYERS else "meetings"
