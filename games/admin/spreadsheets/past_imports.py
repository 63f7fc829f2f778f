"""The imports done so far, and undoing one."""

from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from games.admin.scope import AdminRequest
from games.models import Club, League, Upload
from games.models.clubs.uploads import FileKind, PastImport
from games.services.clubs.imports.undoing import undo_import

_SHOWN = 10
_OF_A_LEAGUE: dict[str, str] = {
    FileKind.RESULTS: "admin:results_files",
    FileKind.SIGN_UP: "admin:sign_up_files",
}


def latest_imports(club: Club, kind: FileKind, league: League | None) -> QuerySet[PastImport]:
    imports = club.imports.filter(league=league) if league else club.imports.filter(kind=kind)
    return imports.defer("changes").select_related("actor", "league")[:_SHOWN]


@require_POST
def undo(request: AdminRequest, club: Club, upload_id: UUID) -> HttpResponse:
    record = get_object_or_404(club.imports, pk=upload_id)
    told = _("The import is undone.")
    if staying := undo_import(record=record, actor=request.user):
        text = ngettext(
            "%(count)d of its new members stays, having been used or linked since.",
            "%(count)d of its new members stay, having been used or linked since.",
            staying,
        )
        told += " " + text % {"count": staying}
    messages.success(request, told)
    return redirect(files_address(record))


def files_address(file: Upload | PastImport) -> str:
    if file.kind in _OF_A_LEAGUE and file.league_id:
        return reverse(_OF_A_LEAGUE[file.kind], args=[file.league_id])
    route = "admin:ranking_files" if file.kind == FileKind.RANKING else "admin:members_files"
    return reverse(route, args=[file.club_id])
