"""Playing a game of the meeting online, and following its tables."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.admin import concerns
from games.admin.forms import valid_or_refused
from games.admin.scope import AdminRequest
from games.admin.versions import checks_version
from games.models import Meeting, Member, ScoreSheet
from games.queries.clubs.meetings import has_begun, seated_at, unlinked_at
from games.queries.play.progress import progress_of
from games.services.clubs.meetings.online import USUAL_TURN_SECONDS, deal_online

CLOCKS = [
    (30, _("30 seconds")),
    (USUAL_TURN_SECONDS, _("1 minute")),
    (180, _("3 minutes")),
    (24 * 3600, _("1 day")),
    (7 * 24 * 3600, _("1 week")),
]


class DealForm(forms.Form):
    game = forms.IntegerField()
    turn_seconds = forms.TypedChoiceField(label=_("Time for each turn"), choices=CLOCKS, coerce=int)


class OnlineTable(NamedTuple):
    sheet: ScoreSheet
    round: int
    away: list[Member]


def online_context(waiting: Sequence[ScoreSheet]) -> dict[str, Any]:
    """The tables being played online, and what could be dealt in the game in progress."""
    playing = {sheet.dealt_id: sheet for sheet in waiting if sheet.dealt_id}
    progress = progress_of(playing)
    to_start = [sheet for sheet in waiting if sheet.game == waiting[0].game and not has_begun(sheet)]
    unlinked = unlinked_at(to_start)
    seated = sum(len(seated_at(sheet)) for sheet in to_start)
    return {
        "tables": [
            OnlineTable(sheet, progress[pk].round, [seated_at(sheet)[seat] for seat in progress[pk].away])
            for pk, sheet in playing.items()
        ],
        "ready": [sheet for sheet in to_start if set(unlinked).isdisjoint(seated_at(sheet))],
        # A club that links nobody never hears of online play.
        "unlinked": unlinked if playing or len(unlinked) < seated else [],
        "form": DealForm(initial={"turn_seconds": USUAL_TURN_SECONDS}),
    }


@require_POST
@checks_version(concerns.tables)
def deal(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    asked = valid_or_refused(DealForm(request.POST))
    chosen = [int(table) for table in request.POST.getlist("table") if table.isdecimal() and len(table) < 5]
    if count := len(deal_online(meeting=meeting, actor=request.user, tables=chosen, **asked)):
        told = ngettext("%(count)d table is dealt online.", "%(count)d tables are dealt online.", count)
        messages.success(request, told % {"count": count})
    else:
        messages.warning(
            request, gettext("No table was dealt: none that was ticked is still ready to start.")
        )
    return redirect("admin:meeting", meeting.pk)
