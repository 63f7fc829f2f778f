"""A walk-in or a drop-out, in one action."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.admin import concerns
from games.admin.forms import valid_or_refused
from games.admin.meetings.under_way import asks_before_dropping, dropped
from games.admin.scope import AdminRequest
from games.admin.versions import checks_version
from games.errors import invalid
from games.models import Meeting, Member
from games.queries.clubs.entries import withdrawn_from
from games.queries.clubs.meetings import MeetingSheets, seated_at, sheets_of
from games.services.clubs.locks import lock_meeting
from games.services.clubs.meetings.comings_and_goings import drop_out, walk_in
from games.services.clubs.members import MemberEntry, members_called


class MoveForm(forms.Form):
    who = forms.CharField()
    newcomer = forms.CharField(required=False)
    from_game = forms.IntegerField(min_value=1)
    next_game = forms.IntegerField(required=False)  # the game that the page first offered
    action = forms.ChoiceField(choices=[("arrives", ""), ("leaves", "")])


@require_POST
@checks_version(concerns.meeting_date)
@asks_before_dropping
@transaction.atomic
def move(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    typed = valid_or_refused(MoveForm(request.POST))
    found = members_called(typed["who"], meeting.league.club.members.filter(is_anonymous=False))
    is_new = not found and typed["newcomer"] and typed["action"] == "arrives"
    if len(found) > 1:
        raise invalid("", _("Which one? %(names)s") % {"names": ", ".join(map(str, found))})
    if not (found or is_new):
        raise invalid("", _("Nobody has this name. Correct it, or add them to the club."))
    lock_meeting(meeting)
    before, is_leaving = sheets_of(meeting), typed["action"] == "leaves"
    # A page that was left open must not reach into a game that has begun since.
    from_game = before.next_game if typed["from_game"] == typed["next_game"] else typed["from_game"]
    spared = [sheet for sheet in before.under_way if sheet.game >= from_game]
    if is_leaving:
        spared = [sheet for sheet in spared if found[0] in seated_at(sheet)]
    how: dict[str, Any] = {"meeting": meeting, "from_game": from_game, "actor": request.user}
    how["dropping"] = dropped(request, spared)
    if is_leaving:
        member = found[0]
        drop_out(member=member, **how)
    else:
        newcomer = MemberEntry(typed["who"], is_visitor=typed["newcomer"] == "visitor")
        member = walk_in(who=found[0] if found else newcomer, **how)
    after = sheets_of(meeting)
    seats = [str(sheet) for sheet in after.waiting if member in seated_at(sheet)]
    told = (
        _("%(name)s plays at: %(tables)s.") if seats else _("%(name)s is at no table that is still to play.")
    )
    messages.success(request, told % {"name": member, "tables": " ; ".join(seats)})
    if member.pk in withdrawn_from(meeting.league):
        messages.info(request, _("%(name)s has withdrawn, and will qualify for no stage.") % {"name": member})
    _tell_who_else_moves(request, member, before, after)
    return redirect("admin:meeting", meeting.pk)


def _tell_who_else_moves(
    request: AdminRequest, member: Member, before: MeetingSheets, after: MeetingSheets
) -> None:
    was, now = ({(s.game, one): s for s in drawn.sheets for one in seated_at(s)} for drawn in (before, after))
    others = [(one, sheet, now.get((game, one))) for (game, one), sheet in was.items() if one != member]
    told = []
    if broken := [str(sheet) for sheet in before.sheets if sheet not in after.sheets]:
        told.append(_("Broken up: %(tables)s.") % {"tables": " ; ".join(broken)})
    if moved := [f"{one} → {new}" for one, old, new in others if new and new != old]:
        told.append(_("These players change tables: %(moves)s.") % {"moves": " ; ".join(moved)})
    if standing := sorted({str(one) for one, _old, new in others if new is None}):
        warning = _("Too few are left to make a table, so these players have lost their seat: %(names)s.")
        told.append(warning % {"names": ", ".join(standing)})
    if told:
        messages.warning(request, " ".join(told))
