"""A walk-in or a drop-out, in one action."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.admin import concerns
from games.admin.forms import valid_or_refused
from games.admin.scope import AdminRequest
from games.admin.versions import checks_version
from games.errors import invalid
from games.models import Meeting, Member
from games.queries.clubs.entries import withdrawn_from
from games.queries.clubs.meetings import seated_at, sheets_of
from games.services.clubs.meetings.comings_and_goings import drop_out, walk_in
from games.services.clubs.members import MemberEntry, members_called


class MoveForm(forms.Form):
    who = forms.CharField()
    newcomer = forms.CharField(required=False)
    from_game = forms.IntegerField(min_value=1)
    action = forms.ChoiceField(choices=[("arrives", ""), ("leaves", "")])


@require_POST
@checks_version(concerns.meeting_date)
@transaction.atomic
def move(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    typed = valid_or_refused(MoveForm(request.POST))
    found = members_called(typed["who"], meeting.league.club.members.filter(is_anonymous=False))
    is_new = not found and typed["newcomer"] and typed["action"] == "arrives"
    if len(found) > 1:
        raise invalid("", _("Which one? %(names)s") % {"names": ", ".join(map(str, found))})
    if not (found or is_new):
        raise invalid("", _("Nobody has this name. Correct it, or add them to the club."))
    chairs = _chairs(meeting)
    how = {"meeting": meeting, "from_game": typed["from_game"], "actor": request.user}
    if typed["action"] == "leaves":
        member = found[0]
        drop_out(member=member, **how)
    else:
        newcomer = MemberEntry(typed["who"], is_visitor=typed["newcomer"] == "visitor")
        member = walk_in(who=found[0] if found else newcomer, **how)
    seats = [str(sheet) for sheet in sheets_of(meeting).waiting if member in seated_at(sheet)]
    told = (
        _("%(name)s plays at: %(tables)s.") if seats else _("%(name)s is at no table that is still to play.")
    )
    messages.success(request, told % {"name": member, "tables": " ; ".join(seats)})
    if member.pk in withdrawn_from(meeting.league):
        messages.info(request, _("%(name)s has withdrawn, and will qualify for no stage.") % {"name": member})
    if standing := {str(other) for _game, other in chairs - _chairs(meeting) if other != member}:
        warning = _("Too few are left to make a table, so these players have lost their seat: %(names)s.")
        messages.warning(request, warning % {"names": ", ".join(sorted(standing))})
    return redirect("admin:meeting", meeting.pk)


def _chairs(meeting: Meeting) -> set[tuple[int, Member]]:
    """Who has a seat in each game."""
    return {(sheet.game, member) for sheet in sheets_of(meeting).sheets for member in seated_at(sheet)}
