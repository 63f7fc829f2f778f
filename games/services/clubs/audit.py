"""What the audit trail keeps of each thing, as plain JSON."""

from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Model

from games.models import AuditEntry, Meeting, ScoreSheet
from games.models.clubs.audit import Actor, Agent
from games.rules.sheets import Scores

Values = dict[str, Any]


def sheet_values(
    sheet: ScoreSheet, member_ids: Sequence[UUID], scores: Scores, forfeits: Collection[int] = ()
) -> Values:
    return {
        "date": sheet.date.isoformat(),
        "game": sheet.game,
        "table": sheet.table,
        "members": [str(member_id) for member_id in member_ids],
        "totals": scores.totals,
        "hearts": scores.hearts,
        "bets": scores.bets,
        "goats": scores.goats,
        **({"forfeits": sorted(forfeits)} if forfeits else {}),
    }


def stored_values(sheet: ScoreSheet) -> Values:
    scores, seated = sheet.scores, [line.member_id for line in sheet.lines.all()]
    return sheet_values(sheet, seated, scores, sheet.forfeits) if scores else {}


def by(actor: Actor, via: AuditEntry.Via = AuditEntry.Via.ADMIN) -> Values:
    """The fields of an entry that say who made it, and by which door."""
    if isinstance(actor, Agent):
        return {"actor": actor.account, "key": actor.key, "via": actor.via}
    return {"actor": actor, "via": via}


def tables_changed(meeting: Meeting, actor: Actor, **what: object) -> None:
    """Record which drawn tables changed. They hold no result, so no old values are kept."""
    at_meeting(meeting, AuditEntry.Action.TABLES_CHANGED, actor, **what)


def at_meeting(meeting: Meeting, action: AuditEntry.Action, actor: Actor, **what: object) -> None:
    league = meeting.league
    meeting.audit.create(club_id=league.club_id, league=league, action=action, after=what, **by(actor))


def change(row: Model, values: Values, *, action: AuditEntry.Action, actor: Actor, **about: Any) -> None:
    """Set and save the fields that differ, and keep their old values."""
    changed = {name: value for name, value in values.items() if getattr(row, name) != value}
    if not changed:
        return
    told = [name for name in changed if not name.endswith("_key")]
    before = {name: _plain(getattr(row, name)) for name in told}
    after = {name: _plain(changed[name]) for name in told}
    for name, value in changed.items():
        setattr(row, name, value)
    row.save(update_fields=list(changed))
    author = by(actor, about.pop("via", AuditEntry.Via.ADMIN))
    AuditEntry.objects.create(action=action, before=before, after=after, **author, **about)


def _plain(value: object) -> object:
    return value if value is None or isinstance(value, int | str | list | dict) else str(value)
