"""Sending a file, seeing what it would do, and confirming."""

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
from games.admin.spreadsheets.previews import preview_context
from games.models import Club, League, Upload
from games.queries.clubs.exports import players_template, results_template
from games.services.clubs.imports.plans import ImportRefused, Plan
from games.services.clubs.imports.progress import progress_of
from games.services.clubs.imports.uploads import discard_upload, import_upload, keep_upload, preview_upload
from games.spreadsheets.formats.tabs import MAX_BYTES


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Your file"),
        help_text=_("Excel (.xlsx) or CSV, 20 MB at most. You see a preview before anything is saved."),
        allow_empty_file=True,  # the preview says what to do
        widget=forms.FileInput(
            {"data-limit": MAX_BYTES, "data-too-large": _("This file is too large: the limit is 20 MB.")}
        ),
    )


def members_files(request: AdminRequest, club: Club) -> HttpResponse:
    return _files_page(request, club, None)


def results_files(request: AdminRequest, league: League) -> HttpResponse:
    return _files_page(request, league.club, league)


def _files_page(request: AdminRequest, club: Club, league: League | None) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_shown_on(form):
            file = form.cleaned_data["file"]
            upload = keep_upload(club=club, league=league, name=file.name, content=file.read(MAX_BYTES + 1))
            # Once a club has members, an unknown name may be a misspelling, so it isn't added unasked.
            create = "" if league and club.members.exists() else "?create=1"
            return redirect(reverse("admin:upload", args=[club.pk, upload.pk]) + create)
    columns = (results_template() if league else players_template()).columns
    context = {"club": club, "league": league, "form": form, "headers": [column.header for column in columns]}
    page = "spreadsheets/results.html" if league else "spreadsheets/members.html"
    return render(request, page, context | {"tab": _tab(league)})


def preview(request: AdminRequest, club: Club, upload_id: UUID) -> HttpResponse:
    upload, create = _upload(club, upload_id), "create" in request.GET
    request.scope = Scope(club, upload.league)
    if upload.is_imported:
        return _after_import(request, upload, None)
    if request.method != "POST":
        return _preview_page(request, upload, preview_upload(upload=upload, create=create))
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


def progress(request: AdminRequest, club: Club, upload_id: UUID) -> JsonResponse:
    return JsonResponse({"share": progress_of(_upload(club, upload_id).pk)})


@require_POST
def discard(request: AdminRequest, club: Club, upload_id: UUID) -> HttpResponse:
    upload = _upload(club, upload_id)
    discard_upload(upload=upload)
    return redirect(_files_address(upload))


def _upload(club: Club, upload_id: UUID) -> Upload:
    return get_object_or_404(club.uploads.defer("content"), pk=upload_id)


def _preview_page(request: AdminRequest, upload: Upload, plan: Plan) -> HttpResponse:
    context = {
        "upload": upload,
        "league": upload.league,
        "tab": _tab(upload.league),
        "form": UploadForm(),
        "files_address": _files_address(upload),
    }
    return render(
        request, "spreadsheets/preview.html", context | preview_context(plan, whole="all" in request.GET)
    )


def _after_import(request: AdminRequest, upload: Upload, plan: Plan | None) -> HttpResponse:
    counts = [f"{told}." for told in plan.summary(with_zeros=False)] if plan else []
    messages.success(request, " ".join([str(_("The file is imported.")), *counts]))
    if upload.league:
        return redirect("admin:league", upload.league.pk)
    return redirect("admin:members", upload.club_id)


def _files_address(upload: Upload) -> str:
    if upload.league:
        return reverse("admin:results_files", args=[upload.league.pk])
    return reverse("admin:members_files", args=[upload.club_id])


def _tab(league: League | None) -> str:
    return "meetings" if league else "members"
