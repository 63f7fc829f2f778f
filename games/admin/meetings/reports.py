"""Approving what tables have reported from their pads."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from games.admin import concerns
from games.admin.scope import AdminRequest
from games.admin.versions import checks_version
from games.errors import invalid
from games.models import AuditEntry, Meeting, ScoreSheet
from games.services.clubs.reports import approve_report
from games.services.clubs.sheets import StaleSheet


def _read_reports(request: AdminRequest, meeting: Meeting) -> dict[ScoreSheet, int]:
    """Each sheet with the version that the organiser read."""
    try:
        versions = {UUID(pk): int(version) for pk, version in map(str.split, request.POST.getlist("report"))}
    except ValueError:
        raise invalid("", _("Reload the page, then try again.")) from None
    return {sheet: versions[sheet.pk] for sheet in meeting.sheets.filter(pk__in=versions)}


def _those_sheets(request: AdminRequest, meeting: Meeting) -> Q:
    """A colleague's approval of the same report undoes nothing."""
    approval = Q(action=AuditEntry.Action.SHEET_ENTERED, via=AuditEntry.Via.PAD)
    return ~approval & Q(
        Q(pk=None),
        *(concerns.sheet(request, sheet) for sheet in _read_reports(request, meeting)),
        _connector=Q.OR,
    )


@require_POST
@checks_version(_those_sheets)
def approve(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    count = 0
    for sheet, version in _read_reports(request, meeting).items():
        try:
            approve_report(sheet=sheet, version=version, actor=request.user)
            count += 1
        except StaleSheet:
            messages.warning(
                request, _("%(sheet)s has taken its report back, to change it.") % {"sheet": sheet}
            )
    if count:
        told = ngettext("%(count)d report approved.", "%(count)d reports approved.", count)
        messages.success(request, told % {"count": count})
    return redirect("admin:meeting", meeting.pk)
