"""A table keeps its own score, and reports it."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import Refusal, invalid
from games.models import AuditEntry, League, ScoreSheet
from games.models.clubs.audit import Agent
from games.queries.clubs.meetings import live_pad
from games.services.clubs import audit
from games.services.clubs.lines import Line, check_unfinished, in_full, lines_from, scores_from
from games.services.clubs.locks import lock_club, refuse_if_closed
from games.services.clubs.reports import count_pad
from games.services.clubs.sheets import StaleSheet
from games.services.common.limits import code_attempt, count_report

_FROM_A_PAD = Agent(AuditEntry.Via.PAD)


def sheet_with_pad(*, code: str, address: str) -> ScoreSheet:
    """The sheet of this pad code. Call it outside a transaction, since it counts wrong codes.

    A right code is never limited: a whole hall shares one address, and codes are far too long to guess.
    """
    try:
        return _sheet_of(code)
    except Refusal:
        code_attempt(address=address)
        raise


@transaction.atomic
def type_on_pad(*, sheet: ScoreSheet, lines: Sequence[Line], version: int, done: bool) -> ScoreSheet:
    """Save a pad's draft. Lines that the pad already holds are accepted again, whatever the version."""
    lock_club(sheet.league.club_id, is_seen=False)  # drafts must not invalidate the league's cached pages
    sheet = _sheet_of(sheet.pad.code)
    league, pad = sheet.league, sheet.pad
    if len(lines) != (seats := sheet.lines.count()):
        raise invalid("lines", _("This table has %(count)d players.") % {"count": seats})
    typed = lines_from(scores_from(lines)) if done else list(map(in_full, lines))
    if sheet.status != ScoreSheet.Status.WAITING:
        if done and sheet.scores and typed == lines_from(sheet.scores):
            return sheet
        raise Refusal("sheet_closed", _("This result already counts. Ask an organiser to correct it."))
    if (typed, done) == (pad.lines, pad.is_reported):
        return sheet
    refuse_if_closed(league)
    check_unfinished(typed)
    if version != sheet.version:
        raise StaleSheet(sheet)
    if done:
        count_report(sheet_id=sheet.pk)
    if done or pad.is_reported:
        lock_club(league.club_id)
    pad.lines, pad.is_reported = typed, done
    pad.save()
    if done and league.pads == League.Reports.TRUST:
        count_pad(sheet, _FROM_A_PAD)
    else:
        ScoreSheet.objects.filter(pk=sheet.pk).update(version=F("version") + 1, updated_at=timezone.now())
        if done:
            told = {"game": sheet.game, "table": sheet.table, "reported": [line["hearts"] for line in typed]}
            meeting = league.meetings.get(date=sheet.date)
            audit.at_meeting(meeting, AuditEntry.Action.TABLE_REPORTED, _FROM_A_PAD, **told)
    return _sheet_of(pad.code)


def _sheet_of(code: str) -> ScoreSheet:
    sheets = ScoreSheet.objects.select_related("pad", "league__club")
    sheet = sheets.filter(pad__code=code).first() if code.isascii() and code.isprintable() else None
    if sheet is None or not live_pad(sheet, sheet.league):
        raise Refusal(
            "not_found", _("This code is wrong or has ended. The table's players may have changed.")
        )
    return sheet
