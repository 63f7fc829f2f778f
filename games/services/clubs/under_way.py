"""Scores that are on a pad, and not yet on a sheet. Only an organiser who has seen them can drop them."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from uuid import UUID

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import AuditEntry, ScoreSheet
from games.models.clubs.audit import Actor
from games.queries.clubs.meetings import filled_cells, is_under_way, pad_of, status_of
from games.rules.sheets import Scores
from games.services.clubs import audit
from games.services.clubs.lines import lines_from

Dropping = Mapping[UUID, int]  # the sheets whose pads' scores may go, each with the version that was read
NOTHING: Dropping = MappingProxyType({})


class UnderWay(Refusal):
    def __init__(self, sheets: Sequence[ScoreSheet]) -> None:
        detail = _("This would drop the scores on a table's pad: %(tables)s.")
        super().__init__("under_way", detail % {"tables": " ; ".join(map(str, sheets))})
        self.sheets = sheets


def played_online(sheet: ScoreSheet) -> Refusal:
    detail = _("%(sheet)s is being played online. Wait for its result, or end its game first.")
    return Refusal("played_online", detail % {"sheet": sheet})


def can_reseat(sheet: ScoreSheet, dropping: Dropping) -> bool:
    is_spared = sheet.is_played_online or (is_under_way(sheet) and dropping.get(sheet.pk) != sheet.version)
    return status_of(sheet) == ScoreSheet.Status.WAITING and not is_spared


def loses_scores(
    sheet: ScoreSheet, member_ids: Sequence[UUID | None] = (), result: Scores | None = None
) -> bool:
    """Whether the sheet's pad holds a score that `result`, for those players, lacks."""
    pad = pad_of(sheet) if sheet.status == ScoreSheet.Status.WAITING else None
    if not (pad and pad.lines):
        return False
    kept = dict(zip(member_ids, map(filled_cells, lines_from(result)), strict=True)) if result else {}
    return any(
        kept.get(line.member_id, {}).get(place) != cell
        for line in sheet.lines.all()
        for place, cell in filled_cells(pad.lines[line.seat]).items()
    )


def refuse_unless_dropping(losing: Iterable[ScoreSheet], dropping: Dropping) -> None:
    losing = list(losing)
    if any(dropping.get(sheet.pk) != sheet.version for sheet in losing):
        raise UnderWay(losing)


def remove_drawn(sheets: Iterable[ScoreSheet], dropping: Dropping, actor: Actor) -> None:
    """Delete drawn sheets that have no result."""
    sheets = list(sheets)
    if online := next((sheet for sheet in sheets if sheet.is_played_online), None):
        raise played_online(online)
    prefetch_related_objects(sheets, "pad")
    losing = list(filter(loses_scores, sheets))
    refuse_unless_dropping(losing, dropping)
    keep_in_history(losing, actor)
    ScoreSheet.objects.filter(pk__in=[sheet.pk for sheet in sheets]).delete()


def keep_in_history(losing: Iterable[ScoreSheet], actor: Actor) -> None:
    for sheet in losing:
        seated = [str(line.member_id) for line in sheet.lines.all()]
        audit.at_meeting(
            sheet.league.meetings.get(date=sheet.date),
            AuditEntry.Action.PAD_DROPPED,
            actor,
            game=sheet.game,
            table=sheet.table,
            pad_scores=list(zip(seated, sheet.pad.lines, strict=True)),
        )
