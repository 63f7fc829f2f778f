"""Approving what pads and online games have reported, and lifting a forfeit."""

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
from games.models import AuditEntry, Club, Meeting, Member, ScoreSheet
from games.services.clubs.reports import approve_report
from games.services.clubs.sheets import StaleSheet, lift_forfeit


def _read_reports(request: AdminRequest) -> dict[ScoreSheet, int]:
    """The sheets to approve, within the page's club, each with the version that the organiser read."""
    try:
        versions = {UUID(pk): int(version) for pk, version in map(str.split, request.POST.getlist("report"))}
    except ValueError:
        raise invalid("", _("Reload the page, then try again.")) from None
    sheets = ScoreSheet.objects.filter(league__club=request.scope.club, pk__in=versions)
    return {sheet: versions[sheet.pk] for sheet in sheets}


def _those_sheets(request: AdminRequest, **_route: object) -> Q:
    """Changes to the sheets being approved, but for a colleague's approval, which undoes nothing."""
    approval = Q(action=AuditEntry.Action.SHEET_ENTERED, via__in=[AuditEntry.Via.PAD, AuditEntry.Via.ONLINE])
    return ~approval & Q(
        Q(pk=None), *(concerns.sheet(request, sheet) for sheet in _read_reports(request)), _connector=Q.OR
    )


@require_POST
@checks_version(_those_sheets)
def approve(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    _approve(request)
    return redirect("admin:meeting", meeting.pk)


@require_POST
@checks_version(_those_sheets)
def approve_in_club(request: AdminRequest, club: Club) -> HttpResponse:
    _approve(request)
    return redirect("admin:club", club.pk)


def _approve(request: AdminRequest) -> None:
    count = 0
    for sheet, version in _read_reports(request).items():
        try:
            approve_report(sheet=sheet, version=None if sheet.online_id else version, actor=request.user)
            count += 1
        except StaleSheet:
            messages.warning(
                request, _("%(sheet)s has taken its report back, to change it.") % {"sheet": sheet}
            )
    if count:
        told = ngettext("%(count)d report approved.", "%(count)d reports approved.", count)
        messages.success(request, told % {"count": count})


def _that_sheet(request: AdminRequest, sheet: ScoreSheet, member: Member) -> Q:
    return concerns.sheet(request, sheet)


@require_POST
@checks_version(_that_sheet)
def lift(request: AdminRequest, sheet: ScoreSheet, member: Member) -> HttpResponse:
    lift_forfeit(sheet=sheet, member=member, actor=request.user, reason=request.POST.get("reason", ""))
    messages.success(request, _("The forfeit of %(name)s is lifted.") % {"name": member})
    return redirect("admin:sheet", sheet.pk)
