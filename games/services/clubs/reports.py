"""A report is a result that players bring, from a pad or an online game. It waits to be approved."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import AuditEntry, Pad, ScoreSheet
from games.models.clubs.audit import Actor, Agent
from games.queries.clubs.meetings import REPORTED, status_of
from games.services.clubs import audit
from games.services.clubs.lines import lines_from, scores_from
from games.services.clubs.locks import lock_open_league
from games.services.clubs.reasons import clean_reason
from games.services.clubs.sheets import StaleSheet, save_change, store_sheets
from games.services.clubs.storing import SheetDraft


@transaction.atomic
def approve_report(*, sheet: ScoreSheet, version: int | None, actor: Actor, reason: str = "") -> ScoreSheet:
    """`version` is the one that the organiser read. Approving it again changes nothing.

    An online game needs no version, since its players can't change what it reports.
    """
    lock_open_league(sheet.league)
    current = ScoreSheet.objects.filter(pk=sheet.pk).select_related("pad").first()
    if current is None:
        raise Refusal("not_found", _("This table has been removed."))
    if version in (None, current.version - 1) and _counts_as_reported(current):
        return current
    if version not in (None, current.version):
        raise StaleSheet(current)
    if status_of(current) != REPORTED:
        raise Refusal("not_reported", _("This table has no report that waits."))
    author = audit.by(actor)
    via = AuditEntry.Via.ONLINE if current.online_id else AuditEntry.Via.PAD
    approver = Agent(via, author["actor"], author.get("key"))
    if not current.online_id:
        return count_pad(current, approver, reason)
    current.status, after = ScoreSheet.Status.FILLED, audit.stored_values(current)
    save_change(current, AuditEntry.Action.SHEET_ENTERED, approver, via, clean_reason(reason), after=after)
    return current


def count_pad(sheet: ScoreSheet, actor: Agent, reason: str = "") -> ScoreSheet:
    seated, scores = [line.member_id for line in sheet.lines.all()], scores_from(sheet.pad.lines)
    draft = SheetDraft(sheet.date, sheet.game, sheet.table, seated, scores, replaces=sheet, reason=reason)
    return store_sheets(league=sheet.league, drafts=[draft], actor=actor)[0]


def _counts_as_reported(sheet: ScoreSheet) -> bool:
    scores = sheet.scores if sheet.status == ScoreSheet.Status.FILLED else None
    if scores is None or sheet.online_id:
        return scores is not None
    pad = Pad.objects.filter(sheet=sheet, is_reported=True).first()
    return bool(pad and pad.lines == lines_from(scores))
